import { claimsOn, type Claim } from './claims.js';
import type { RedisConnection } from './connection.js';

/** Gives the result of `work`, or undefined without running it if the lock is held elsewhere. */
export type WithLock = <T>(groupId: string, work: () => Promise<T>) => Promise<T | undefined>;

/** One holder at a time, wherever it runs. */
export function exclusiveLock(redis: RedisConnection, prefix: string, ttlSeconds: number): WithLock {
  const claimKey = claimsOn(redis, ttlSeconds);
  return async (groupId, work) => {
    const claim = claimKey(prefix + groupId);
    try {
      return (await claim.granted) ? await work() : undefined;
    } finally {
      await claim.release();
    }
  };
}

/** One process at a time. Its calls share the lock, and start their work in the order in which they came. */
export function processWideLock(redis: RedisConnection, prefix: string, ttlSeconds: number): WithLock {
  const claimKey = claimsOn(redis, ttlSeconds);
  const held = new Map<string, { readonly claim: Claim; users: number }>();
  let lastTurn: Promise<unknown> = Promise.resolve();

  return async (groupId, work) => {
    const entry = held.get(groupId) ?? { claim: claimKey(prefix + groupId), users: 0 };
    held.set(groupId, entry);
    entry.users += 1;
    // Without turns, a call that shares a claim would overtake those still waiting for theirs.
    const turn = lastTurn.then(() => entry.claim.granted);
    lastTurn = turn;
    try {
      return (await turn) ? await work() : undefined;
    } finally {
      entry.users -= 1;
      if (entry.users === 0) {
        held.delete(groupId);
        // Awaited, so that a caller who has the answer can repeat the request on any node.
        await entry.claim.release();
      }
    }
  };
}
