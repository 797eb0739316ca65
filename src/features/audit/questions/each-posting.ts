import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { Posting } from '../../../domain/account/postings.js';
import { streamKind } from '../../../domain/streams.js';
import { DatedPostings } from '../../../domain/views/early-lots.js';
import { decisionIn } from '../../../ledger/decisions.js';
import { deletedStreams } from '../../../ledger/stream-damage.js';
import { LOG_START, StreamDeletedError, type EventLog } from '../../../stores/log/event-log.js';
import { logFrames } from '../../../stores/log/read.js';
import type { Progress } from '../progress.js';

/**
 * Visits every posting that the log holds now. One damaged account refuses the whole,
 * since a total without it would be short.
 */
export async function eachPosting(
  log: EventLog,
  { onProgress }: Progress,
  visit: (posting: Posting) => void,
): Promise<void> {
  const end = (await log.head())?.position ?? LOG_START;
  const postings = new DatedPostings(visit);
  const foreign = new Set<string>();
  for await (const frames of logFrames(log, LOG_START)) {
    for (const frame of frames) {
      if (frame.last.position > end || isInNoTotal(frame.stream)) continue;
      if (frame.status === 'foreign') foreign.add(frame.stream);
      const decision = decisionIn(frame);
      if (decision?.kind === 'account') postings.add(decision);
    }
    const position = Math.min(frames.at(-1)?.last.position ?? end, end);
    onProgress?.(position, end, 'log');
    if (position === end) break;
    await letOthersRun();
  }
  postings.finish();
  const deleted = (await deletedStreams(log, foreign)).find(({ stream }) => !isInNoTotal(stream));
  if (deleted) throw new StreamDeletedError(deleted.stream);
}

/** An altered name may be of no kind, and have been an account's. */
function isInNoTotal(stream: string): boolean {
  return (streamKind(stream) ?? 'account') !== 'account';
}
