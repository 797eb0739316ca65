import { randomUUID } from 'node:crypto';
import { slices } from '../../domain/slices.js';
import type { RedisConnection } from './connection.js';

const CLAIM = `local granted = {}
  for index, key in ipairs(KEYS) do
    granted[index] = redis.call('set', key, ARGV[1], 'EX', ARGV[2], 'NX') and 1 or 0
  end
  return granted`;

/** After its time has run out, a key may belong to someone else. */
const RELEASE_IF_OWNED = `for index, key in ipairs(KEYS) do
    if redis.call('get', key) == ARGV[index] then redis.call('del', key) end
  end`;

/** A script keeps Redis from its other clients, and a call cannot take any number of arguments. */
const KEYS_PER_COMMAND = 1000;

export interface Claim {
  /** False only if Redis says that someone else holds the key. Silence lets the work go ahead. */
  readonly granted: Promise<boolean>;
  release(): Promise<void>;
}

interface Step {
  readonly claims: string[];
  readonly releases: { readonly key: string; readonly token: string }[];
  readonly token: string;
  /** For each claim, 1 or 0. */
  readonly granted: Promise<number[]>;
  readonly released: Promise<unknown>;
  wasSent: boolean;
}

/** The claims of one turn of the event loop share a command, and so do its releases. */
export function claimsOn(redis: RedisConnection, ttlSeconds: number): (key: string) => Claim {
  let next: Step | undefined;

  function nextStep(): Step {
    const due = new Promise((resolve) => setImmediate(resolve)).then(() => (next = undefined));
    // The releases go first, since a key may be claimed again in the turn that let it go.
    const released = due.then(() => release(step.releases));
    const granted = due.then(() => claim(step));
    const step: Step = { claims: [], releases: [], token: randomUUID(), granted, released, wasSent: false };
    return step;
  }

  async function claim(step: Step): Step['granted'] {
    const answers = slices(step.claims, KEYS_PER_COMMAND).map(async (keys) => {
      const answer = await redis.attempt((client) => {
        step.wasSent = true;
        return client.eval(CLAIM, keys.length, ...keys, step.token, ttlSeconds) as Promise<number[]>;
      });
      return answer ?? keys.map(() => 1);
    });
    return (await Promise.all(answers)).flat();
  }

  function release(releases: Step['releases']): Step['released'] {
    const sent = slices(releases, KEYS_PER_COMMAND).map((some) => {
      const [keys, tokens] = [some.map(({ key }) => key), some.map(({ token }) => token)];
      return redis.insist((client) => client.eval(RELEASE_IF_OWNED, keys.length, ...keys, ...tokens));
    });
    return Promise.all(sent);
  }

  return (key) => {
    const step = (next ??= nextStep());
    const index = step.claims.push(key) - 1;
    const granted = step.granted.then((answers) => answers[index] !== 0);
    return {
      granted,
      async release() {
        // A server that was frozen sets the key when it thaws, however long ago we gave up on it.
        if (!step.wasSent || !(await granted)) return;
        (next ??= nextStep()).releases.push({ key, token: step.token });
        await next.released;
      },
    };
  };
}
