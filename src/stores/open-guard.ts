import { RESTORE_STREAM, streamKind } from '../domain/streams.js';
import type { EventLog } from './log/event-log.js';
import { guardLog, LogLostError, type LogGuard } from './log/guard.js';
import type { Logger } from '../process/logger.js';
import type { CheckpointWatch } from './tables/checkpoint-watch.js';

/** The log under its guard, and whatever tells the guard of the tables' checkpoints. */
export interface Guard extends LogGuard, CheckpointWatch {
  /** Looks afresh. A log that does not answer has not been seen to have lost anything. */
  findLoss(): Promise<LogLostError | undefined>;
}

export type WatchCheckpoints = (guard: LogGuard) => Promise<CheckpointWatch>;

const UNWATCHED: CheckpointWatch = { refresh: () => Promise.resolve(), close: () => undefined };

export async function openGuard(log: EventLog, logger: Logger, watch?: WatchCheckpoints): Promise<Guard> {
  const guard = guardLog(log, {
    // A turn reads its accounts first, and then the catalog.
    isCheckedByTurn: (stream) => streamKind(stream) === 'account',
    async isExcused({ stream }) {
      const marks = await log.readStream(RESTORE_STREAM, 0, 2);
      // An unfinished restore stops everything anyway. A finished one has marks of its own, which no export holds.
      return marks.length === 1 || (marks.length === 2 && stream === RESTORE_STREAM);
    },
    onChange(loss) {
      if (!loss) return logger.info({}, 'event log is whole again');
      const { stream, revision } = loss.witness;
      logger.error({ stream, revision, known_to: loss.knownTo }, 'event log has lost events');
    },
  });
  const checkpoints = (await watch?.(guard)) ?? UNWATCHED;
  return {
    ...guard,
    ...checkpoints,
    async findLoss() {
      await checkpoints.refresh();
      const outcome = await guard.log.head().catch((error: unknown) => error);
      return outcome instanceof LogLostError ? outcome : undefined;
    },
  };
}
