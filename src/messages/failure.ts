import { isMessage, type Message } from './message.js';
import { render } from './render.js';
import { say } from './wording.js';

/** An error that a user may be shown. `message` is its `reason` in English. */
export class Failure extends Error {
  constructor(
    readonly reason: Message,
    options?: ErrorOptions,
  ) {
    super(render(reason), options);
  }
}

/** Text that is not ours to translate, such as a driver's error. */
export function verbatim(text: string): Message {
  return say.verbatim({ text });
}

/** An error that has crossed a thread keeps its `reason`, though not its class. */
export function reasonOf(error: unknown): Message {
  const { reason } = (error ?? {}) as Partial<Failure>;
  return isMessage(reason) ? reason : verbatim(error instanceof Error ? error.message : String(error));
}
