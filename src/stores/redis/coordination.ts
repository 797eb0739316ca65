import type { Logger } from '../../process/logger.js';
import type { Settings } from '../../process/settings.js';
import { exclusiveLock, processWideLock, type WithLock } from './locks.js';
import { createRateLimit } from './rate-limit.js';

/** What nodes share through Redis. No result depends on it: while it is down, each node goes on alone. */
export interface Coordination {
  /**
   * Runs `work` unless another process is running that group. Requests in this process share the right,
   * and start in the order of their calls.
   */
  readonly withExecutionRight: WithLock;
  /** Runs `work` unless that group is being repaired already. */
  readonly withRepairLock: WithLock;
  /** Best effort: the log has the alert whether or not anyone hears of it. */
  publishAlert(message: object): void;
  /** Counts one request. Gives 0 if it is allowed, else the seconds to wait. */
  consumeRateLimit(actor: string): Promise<number>;
  status(): Promise<'none' | 'up' | 'down'>;
  close(): Promise<void>;
}

export async function openCoordination(settings: Settings, logger: Logger): Promise<Coordination> {
  if (settings.REDIS_URL === undefined) return alone(settings);
  const { connectToRedis } = await import('./connection.js');
  // Two ledgers give one customer and key the same group id, so they must not share its lock.
  const redis = connectToRedis(settings.REDIS_URL, settings.EVENTSTORE_STREAM_PREFIX, logger);
  const ttlSeconds = settings.CONVERT_LOCK_TTL_SECONDS;
  // ioredis puts the prefix before keys, but not before channels.
  const alertChannel = `${redis.client.options.keyPrefix ?? ''}risk:alerts`;

  return {
    withExecutionRight: processWideLock(redis, 'convert:idem:', ttlSeconds),
    withRepairLock: exclusiveLock(redis, 'convert:rerun:', ttlSeconds),
    publishAlert: (message) =>
      void redis.attempt((client) => client.publish(alertChannel, JSON.stringify(message))),
    consumeRateLimit: createRateLimit(settings, redis),
    status: async () => ((await redis.attempt((client) => client.ping())) === undefined ? 'down' : 'up'),
    close: () => redis.close(),
  };
}

function alone(settings: Settings): Coordination {
  const justWork: WithLock = (_groupId, work) => work();
  return {
    withExecutionRight: justWork,
    withRepairLock: justWork,
    publishAlert: () => undefined,
    consumeRateLimit: createRateLimit(settings),
    status: () => Promise.resolve('none'),
    close: () => Promise.resolve(),
  };
}
