import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { AccountDecision } from '../../domain/decision.js';
import { streamKind } from '../../domain/streams.js';
import { decisionIn } from '../../ledger/decisions.js';
import { LOG_START, type EventLog } from '../../log/event-log.js';
import { logFrames } from '../../log/read.js';
import type { Progress } from '../progress.js';

/**
 * Visits every account's decisions that the log holds now, in log order. One damaged account refuses the whole,
 * since a total without it would be short.
 */
export async function eachAccountDecision(
  log: EventLog,
  { onProgress }: Progress,
  visit: (decision: AccountDecision) => void,
): Promise<void> {
  const end = (await log.head())?.position ?? LOG_START;
  for await (const frames of logFrames(log, LOG_START)) {
    for (const frame of frames) {
      if (frame.last.position > end) return onProgress?.(end, end, 'log');
      // An account's event may have been given any other name, so only what is whole is passed over by its name.
      if (frame.status === 'whole' && streamKind(frame.stream) !== 'account') continue;
      const decision = decisionIn(frame);
      if (decision?.kind === 'account') visit(decision);
    }
    onProgress?.(frames.at(-1)?.last.position ?? end, end, 'log');
    await letOthersRun();
  }
}
