import { isDeepStrictEqual } from 'node:util';
import type { Message } from '../../messages/message.js';
import { say } from './wording.js';

/** The first flaw that is known in a stream. */
export interface Damage {
  readonly stream: string;
  readonly revision: number;
  /** Follows "Event 3 of account-C1" in a sentence. */
  readonly problem: Message;
}

/** The damage that a process has seen, by stream. An entry stays until its stream has been read again and is sound. */
export class DamageList extends Map<string, Damage> {
  note({ stream, revision, problem }: Damage): void {
    const known = this.get(stream);
    if (
      !known ||
      revision < known.revision ||
      (revision === known.revision && !isDeepStrictEqual(problem, known.problem))
    )
      this.set(stream, { stream, revision, problem });
  }
}

export function deletionOf(stream: string): Damage {
  return { stream, revision: 0, problem: say.deleted() };
}
