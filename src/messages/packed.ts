import { verbatim } from './failure.js';
import { isMessage, type Message } from './message.js';

/** A message where only text can go, such as a column or one of Zod's issues. */
export function packed(message: Message): string {
  return JSON.stringify(message);
}

/** Nothing for any other text. */
export function packedIn(text: string): Message | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isMessage(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Earlier releases stored plain English. */
export function unpacked(text: string): Message {
  return packedIn(text) ?? verbatim(text);
}
