import type { Settings } from '../../process/settings.js';
import type { RedisConnection } from './connection.js';

type Consume = (actor: string) => Promise<number>;

/** Counts in Redis, and in this process's memory when there is none or it is down. */
export function createRateLimit(settings: Settings, redis?: RedisConnection): Consume {
  let loading: Promise<Consume> | undefined;
  // Most commands never count a request, so the library loads on first use.
  return async (actor) => (await (loading ??= loadRateLimit(settings, redis)))(actor);
}

async function loadRateLimit(settings: Settings, redis?: RedisConnection): Promise<Consume> {
  const { RateLimiterMemory, RateLimiterRedis, RateLimiterRes } = await import('rate-limiter-flexible');
  const limit = {
    keyPrefix: 'guard:rate',
    points: settings.GUARD_RATE_LIMIT_MAX,
    duration: settings.GUARD_RATE_LIMIT_WINDOW_SECONDS,
  };
  const inMemory = new RateLimiterMemory(limit);
  await redis?.started;
  const limiter = redis
    ? new RateLimiterRedis({
        ...limit,
        storeClient: redis.client,
        rejectIfRedisNotReady: true,
        insuranceLimiter: inMemory,
      })
    : inMemory;

  return async (actor) => {
    try {
      await limiter.consume(actor);
      return 0;
    } catch (refusal) {
      if (!(refusal instanceof RateLimiterRes)) throw refusal;
      return Math.max(1, Math.ceil(refusal.msBeforeNext / 1000));
    }
  };
}
