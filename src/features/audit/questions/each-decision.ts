import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { AccountDecision } from '../../../domain/kinds/registry.js';
import { streamKind } from '../../../domain/streams.js';
import { decisionIn } from '../../../ledger/decisions.js';
import { deletedStreams } from '../../../ledger/stream-damage.js';
import { LOG_START, StreamDeletedError, type EventLog } from '../../../stores/log/event-log.js';
import { logFrames } from '../../../stores/log/read.js';
import type { Progress } from '../../../ledger/background/job.js';

export async function endOf(log: EventLog): Promise<number> {
  return (await log.head())?.position ?? LOG_START;
}

/**
 * Visits every account's decisions up to a position, by default the log's end. One damaged account refuses the whole,
 * since a total without it would be short.
 */
export async function eachDecision(
  log: EventLog,
  { onProgress }: Progress,
  visit: (decision: AccountDecision) => void,
  through?: number,
): Promise<void> {
  const end = through ?? (await endOf(log));
  const foreign = new Set<string>();
  for await (const frames of logFrames(log, LOG_START)) {
    for (const frame of frames) {
      if (frame.last.position > end || isInNoTotal(frame.stream)) continue;
      if (frame.status === 'foreign') foreign.add(frame.stream);
      const decision = decisionIn(frame);
      if (decision?.kind === 'account') visit(decision);
    }
    const position = Math.min(frames.at(-1)?.last.position ?? end, end);
    onProgress?.(position, end, 'log');
    if (position === end) break;
    await letOthersRun();
  }
  const deleted = (await deletedStreams(log, foreign)).find(({ stream }) => !isInNoTotal(stream));
  if (deleted) throw new StreamDeletedError(deleted.stream);
}

/** An altered name may be of no kind, and have been an account's. */
export function isInNoTotal(stream: string): boolean {
  return (streamKind(stream) ?? 'account') !== 'account';
}
