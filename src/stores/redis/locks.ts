import { randomUUID } from 'node:crypto';
import type { RedisConnection } from './connection.js';

/** After its time has run out, the key may belong to someone else. */
const RELEASE_IF_OWNED = `if redis.call('get', KEYS[1]) == ARGV[1] then redis.call('del', KEYS[1]) end`;

/** Gives the result of `work`, or undefined without running it if the lock is held elsewhere. */
export type WithLock = <T>(groupId: string, work: () => Promise<T>) => Promise<T | undefined>;

interface Claim {
  /** False only if Redis says that someone else holds the key. Silence lets the work go ahead. */
  readonly granted: Promise<boolean>;
  release(): Promise<void>;
}

/** One holder at a time, wherever it runs. */
export function exclusiveLock(redis: RedisConnection, prefix: string, ttlSeconds: number): WithLock {
  return async (groupId, work) => {
    const claim = claimKey(redis, prefix + groupId, ttlSeconds);
    try {
      return (await claim.granted) ? await work() : undefined;
    } finally {
      await claim.release();
    }
  };
}

/** One process at a time. Its calls share the lock, and start their work in the order in which they came. */
export function processWideLock(redis: RedisConnection, prefix: string, ttlSeconds: number): WithLock {
  const held = new Map<string, { readonly claim: Claim; users: number }>();
  let lastTurn: Promise<unknown> = Promise.resolve();

  return async (groupId, work) => {
    const entry = held.get(groupId) ?? { claim: claimKey(redis, prefix + groupId, ttlSeconds), users: 0 };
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

function claimKey(redis: RedisConnection, key: string, ttlSeconds: number): Claim {
  const token = randomUUID();
  let wasSent = false;
  const reply = redis.attempt((client) => {
    wasSent = true;
    return client.set(key, token, 'EX', ttlSeconds, 'NX');
  });
  return {
    granted: reply.then((answer) => answer !== null),
    async release() {
      // A server that was frozen sets the key when it thaws, however long ago we gave up on it.
      if (wasSent) await redis.insist((client) => client.eval(RELEASE_IF_OWNED, 1, key, token));
    },
  };
}
