import type { RedisConnection } from '../../../src/stores/redis/connection.js';
import type { Coordination } from '../../../src/stores/redis/coordination.js';
import { exclusiveLock, processWideLock } from '../../../src/stores/redis/locks.js';
import type { Process, World } from './world.js';

const TTL_SECONDS = 1;

/** Gives each process the real locks, over a Redis that forgets keys early and sometimes does not answer. */
export function faultyLocks({ scheduler, strikes }: World) {
  const keys = new Map<string, { token: string; expiresAt: number }>();

  const client = {
    set(key: string, token: string, _unit: 'EX', seconds: number) {
      const isHeld = scheduler.now < (keys.get(key)?.expiresAt ?? 0);
      if (isHeld && !strikes('lock expires early', 'redis')) return null;
      keys.set(key, { token, expiresAt: scheduler.now + seconds * 1000 });
      return 'OK';
    },
    eval: (_releaseIfOwned: string, _keyCount: number, key: string, token: string) =>
      keys.get(key)?.token === token && keys.delete(key),
  };

  return ({ name, survives, travel }: Process): Coordination => {
    async function attempt(command: (redis: typeof client) => unknown) {
      if (!survives()) return undefined;
      await travel();
      const reply = command(client);
      return strikes('redis is silent', name) ? undefined : reply;
    }
    const redis = { attempt, insist: attempt } as unknown as RedisConnection;

    return {
      withExecutionRight: processWideLock(redis, 'execution:', TTL_SECONDS),
      withRepairLock: exclusiveLock(redis, 'repair:', TTL_SECONDS),
      publishAlert: () => undefined,
      consumeRateLimit: async () => 0,
      status: async () => 'up',
      close: async () => undefined,
    };
  };
}
