import type { Message } from '../../messages/message.js';
import { say } from './wording.js';

/** A warning for totals that a day-end run has yet to complete. */
export function describePending(count: number): Message | false {
  return count > 0 && say.pendingLeftOut({ count });
}
