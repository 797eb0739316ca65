import { isIP } from 'node:net';
import { Redis } from 'ioredis';
import type { Logger } from '../../process/logger.js';

const TIMEOUT_MS = 1000;
const RECONNECT_MS = 500;
const MAX_POSTPONED = 10_000;

type Command<Reply> = (client: Redis) => Promise<Reply>;

export interface RedisConnection {
  readonly client: Redis;
  /** Settles when the first attempt to connect has succeeded or failed. */
  readonly started: Promise<void>;
  /** The command's reply, or undefined if Redis gave none. Commands are sent in the order of the calls. */
  attempt<T>(command: Command<T>): Promise<T | undefined>;
  /** Makes one attempt now. If that gets no reply, the command is sent again once Redis is back. */
  insist(command: Command<unknown>): Promise<void>;
  close(): Promise<void>;
}

/** Returns at once, and keeps reconnecting in the background until it is closed. */
export function connectToRedis(url: string, defaultKeyPrefix: string, logger: Logger): RedisConnection {
  const client = new Redis(url, {
    // A `keyPrefix` in the URL comes first.
    keyPrefix: defaultKeyPrefix,
    tls: tlsOptionsOf(url),
    lazyConnect: true,
    enableAutoPipelining: true,
    // A command that is queued or resent would take a lock long after its request was answered.
    enableOfflineQueue: false,
    autoResendUnfulfilledCommands: false,
    maxRetriesPerRequest: 0,
    connectTimeout: TIMEOUT_MS,
    commandTimeout: TIMEOUT_MS,
    // Drops a server that has gone silent, so that only the first requests wait for it.
    socketTimeout: TIMEOUT_MS,
    disconnectTimeout: 0,
    retryStrategy: () => RECONNECT_MS,
  });
  const reportFailure = logOutages(client, logger);
  const started = client.connect().catch(reportFailure);

  const postponed: Command<unknown>[] = [];
  client.on('ready', () => postponed.splice(0).forEach((command) => void insist(command)));

  async function insist(command: Command<unknown>): Promise<void> {
    if ((await attempt(command)) === undefined && postponed.length < MAX_POSTPONED) postponed.push(command);
  }

  async function attempt<T>(command: Command<T>): Promise<T | undefined> {
    await started;
    if (client.status !== 'ready') return undefined;
    return command(client).catch(reportFailure);
  }

  return {
    client,
    started,
    attempt,
    insist,
    async close() {
      // Replies come in order, so this one shows that the last alerts have gone out.
      await attempt(() => client.ping());
      client.disconnect();
    },
  };
}

/** ioredis sends no server name by itself, and a proxy in front of several servers chooses by it. */
function tlsOptionsOf(url: string): { servername: string } | undefined {
  const { protocol, hostname } = new URL(url);
  const isAddress = hostname.startsWith('[') || isIP(hostname) !== 0;
  return protocol === 'rediss:' && !isAddress ? { servername: hostname } : undefined;
}

/** Logs an outage once, however many commands and reconnections fail during it. */
function logOutages(client: Redis, logger: Logger): (error: Error) => undefined {
  let failing = false;
  function reportFailure(error: Error): undefined {
    // The message alone: the error carries the command's arguments, which can include the password.
    if (!failing) logger.warn({ cause: error.message }, 'Redis is unavailable. Trading goes on without it.');
    failing = true;
  }
  client.on('error', reportFailure);
  client.on('ready', () => {
    if (failing) logger.info({}, 'Redis is available again.');
    failing = false;
  });
  return reportFailure;
}
