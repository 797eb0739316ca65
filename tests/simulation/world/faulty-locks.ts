import type { RedisConnection } from '../../../src/stores/redis/connection.js';
import type { Coordination } from '../../../src/stores/redis/coordination.js';
import { exclusiveLock, processWideLock } from '../../../src/stores/redis/locks.js';
import type { Process, World } from './world.js';

const TTL_SECONDS = 1;

/** Gives each process the real locks, over a Redis that forgets keys early and sometimes does not answer. */
export function faultyLocks({ scheduler, strikes }: World) {
  const keys = new Map<string, { token: string; expiresAt: number }>();

  function claim(key: string, token: string, seconds: number) {
    const isHeld = scheduler.now < (keys.get(key)?.expiresAt ?? 0);
    if (isHeld && !strikes('lock expires early', 'redis')) return 0;
    keys.set(key, { token, expiresAt: scheduler.now + seconds * 1000 });
    return 1;
  }

  const client = {
    /** The two scripts of `src/stores/redis/claims.ts`. */
    eval(script: string, keyCount: number, ...given: any[]) {
      const [names, values] = [given.slice(0, keyCount), given.slice(keyCount)];
      if (script.includes("call('set'")) return names.map((key) => claim(key, values[0], values[1]));
      if (!script.includes("call('del'"))
        throw new Error(`The simulator's Redis has no such script: ${script}`);
      for (const [index, key] of names.entries())
        if (keys.get(key)?.token === values[index]) keys.delete(key);
      return null;
    },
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
