import { verbatim } from '../messages/failure.js';
import { isMessage, type Message } from '../messages/message.js';
import { canRender, render } from '../messages/render.js';
import { recorded } from './wording.js';

/** A reason as an event stores it. Both fields are prose, which no audit compares. */
export interface Explained {
  readonly message: string;
  /** Releases before 0.3.0 stored only the English. */
  readonly explanation?: Message | undefined;
}

export function explained(explanation: Message): Explained {
  return { message: render(explanation), explanation };
}

/** Where only the English is of use, the refusal's code still gives the gist in Chinese. */
export function explanationOf({
  message,
  explanation,
  error_code = '',
}: Explained & { error_code?: string }): Message {
  if (isMessage(explanation) && canRender(explanation)) return explanation;
  return Object.hasOwn(recorded, error_code)
    ? recorded[error_code as keyof typeof recorded]({ message })
    : verbatim(message);
}
