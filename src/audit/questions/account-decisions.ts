import type { AccountDecision } from '../../domain/decision.js';
import type { EventLog } from '../../log/event-log.js';
import { lastDecided } from '../../log/read.js';
import { decisionIn, framesOf, logHistory } from '../history.js';
import type { Progress } from '../progress.js';

/** Visits every account's decisions that the log holds now, in log order. */
export async function eachAccountDecision(
  log: EventLog,
  { onProgress }: Progress,
  visit: (decision: AccountDecision) => void,
): Promise<void> {
  const pages = logHistory(log, await lastDecided(log)).all((done, total) =>
    onProgress?.(done, total, 'log'),
  );
  for await (const frames of framesOf(pages)) {
    for (const frame of frames) {
      const decision = decisionIn(frame);
      if (decision?.kind === 'account') visit(decision);
    }
  }
}
