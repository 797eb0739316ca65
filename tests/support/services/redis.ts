import { randomUUID } from 'node:crypto';
import { startContainer } from './container.js';
import { startProgram, versionOf, type Killable } from './program.js';

const READY = /Ready to accept connections/;

export interface RedisService {
  /** Settings for one ledger. Its keys get a prefix of their own, which ioredis reads from the URL. */
  newSettings(): { REDIS_URL: string };
  stop(): Promise<void>;
}

export async function findRedis(): Promise<RedisService | undefined> {
  if (process.env.TEST_REDIS_URL) return redisAt(process.env.TEST_REDIS_URL, async () => {});
  const program = await startRedis();
  if (program) return program;
  const container = await startContainer('redis:8', 6379, READY);
  return container && redisAt(`redis://${container.host}:${container.port}`, container.stop);
}

export async function startRedis(): Promise<(RedisService & Killable) | undefined> {
  if (versionOf('redis-server') === undefined) return undefined;
  const { port, controls, stop } = await startProgram({
    name: 'redis-server',
    prepare: ({ port, logFile }) => [
      '--bind',
      '127.0.0.1',
      '--port',
      `${port}`,
      '--save',
      '',
      '--logfile',
      logFile,
    ],
    ready: READY,
  });
  return { ...redisAt(`redis://127.0.0.1:${port}`, stop), ...controls };
}

function redisAt(address: string, stop: () => Promise<void>): RedisService {
  return {
    newSettings() {
      const url = new URL(address);
      url.searchParams.set('keyPrefix', `test-${randomUUID()}:`);
      return { REDIS_URL: url.href };
    },
    stop,
  };
}
