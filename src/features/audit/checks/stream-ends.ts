import { setImmediate as letOthersRun } from 'node:timers/promises';
import { slices } from '../../../domain/slices.js';
import { expectedHash, NO_HASH, recordedHash } from '../../../stores/log/envelope.js';
import type { Findings } from '../findings.js';
import type { History } from '../history.js';
import { say } from './wording.js';

/** Hides the round trips to EventStoreDB. */
const STREAMS_AT_ONCE = 32;

/** Checks that each stream ends on an event of its own, which was written at that revision. */
export async function checkEnds(
  history: History,
  heads: ReadonlyMap<string, number>,
  findings: Findings,
  onProgress: (done: number, total: number) => void,
): Promise<void> {
  async function check([stream, revision]: [string, number]): Promise<void> {
    const [last, before] = (await history.ending(stream, revision)).toReversed();
    const expected = last && expectedHash(before ? recordedHash(before) : NO_HASH, last);
    const recorded = last && recordedHash(last);
    if (last?.revision !== revision || recorded !== expected)
      findings.report(
        'chain',
        { stream, revision },
        { field: 'hash', recorded, expected, message: say.altered() },
      );
  }

  let done = 0;
  for (const some of slices([...heads], STREAMS_AT_ONCE)) {
    await Promise.all(some.map(check));
    onProgress((done += some.length), heads.size);
    await letOthersRun();
  }
}
