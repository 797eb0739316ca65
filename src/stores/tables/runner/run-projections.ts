import { setTimeout as sleep } from 'node:timers/promises';
import type { ProjectionName } from '../../../../projections/projection.js';
import { LedgerError } from '../../../domain/errors.js';
import type { Message } from '../../../messages/message.js';
import { LOG_START } from '../../log/event-log.js';
import { lastDecided } from '../../log/read.js';
import { driverReasonOf } from '../sql/database.js';
import { say } from '../wording.js';
import { createRunner, type Follower, type RunnerOptions } from './runner.js';

/** In log positions, which rise with the events but need not count them. */
export type OnProgress = (done: number, total: number) => void;

/**
 * Brings projections up to the last decision that the log holds now. If one fails, the others still
 * finish before this rejects with `PROJECTION_BEHIND`.
 */
export async function runProjections(options: RunnerOptions & { onProgress?: OnProgress }): Promise<void> {
  const target = (await lastDecided(options.log))?.position ?? LOG_START;
  const runner = createRunner(options);
  const isUnderWay = ({ position, failure, work, start }: Follower): boolean =>
    !failure && (position < target || work !== undefined || start !== undefined);
  try {
    do {
      options.signal?.throwIfAborted();
      if ((await runner.step()) === 'idle' && runner.followers.some(isUnderWay)) await sleep(10);
      const positions = runner.followers.map(({ position }) => position);
      options.onProgress?.(...progressTo(target, positions));
    } while (runner.followers.some(isUnderWay));
  } finally {
    await runner.settled();
  }
  for (const { projection, position, failure } of runner.followers) {
    const stoppedShort = failure && (position < target || position === LOG_START);
    if (stoppedShort) throw projectionStopped(projection.name, failure.error);
  }
}

export function progressTo(target: number, positions: number[]): Parameters<OnProgress> {
  return [Math.max(0, Math.min(target, ...positions)), Math.max(0, target)];
}

export function projectionStopped(name: ProjectionName, cause: unknown): LedgerError {
  const message = say.stopped({ name, cause: driverReasonOf(cause) });
  return new LedgerError('PROJECTION_BEHIND', message, { projection: name }, { cause });
}

export function tablesBehind(name: ProjectionName, problem: Message, cause?: unknown): LedgerError {
  const message = say.notNow({ name, problem });
  return new LedgerError('PROJECTION_BEHIND', message, { projection: name }, { cause });
}
