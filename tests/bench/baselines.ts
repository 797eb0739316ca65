import { randomBytes } from 'node:crypto';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { REAL_EVENTSTORE, startEventStore } from '../support/eventstore/index.js';
import { findMysql, findRedis } from '../support/services.js';
import { load, warmLoad, type LoadOptions } from './load.js';
import { newEnv, withLibrary, withServer, type Env } from './product.js';
import { ACCOUNTS, conversions, loadAccounts, loadFunds, range } from './workload.js';
import { startDirectSql, startDoNothing } from './yardsticks/index.js';

// What several sections compare with. Each is measured once in a run, when it is first needed.

function once<Value>(make: () => Promise<Value>) {
  let made: Promise<Value> | undefined;
  return () => (made ??= make());
}

const started: { stop(): Promise<unknown> }[] = [];

export async function stopServices() {
  for (const service of started.reverse()) await service.stop();
}

/** Undefined where MySQL or Redis is not to be had. */
export const services = once(async () => {
  const [mysql, redis] = [await findMysql({ durable: true }), await findRedis()];
  started.push(...[mysql, redis].filter((service) => service !== undefined));
  return mysql && redis && { mysql, redis };
});

/** Only a real server: the double's speed says nothing. */
export const eventStore = once(async () => {
  const server = REAL_EVENTSTORE ? await startEventStore() : undefined;
  if (server) started.push(server);
  return server;
});

/** The settings of a new ledger on EventStoreDB, MySQL and Redis. */
export async function onProductionStack(): Promise<Env | undefined> {
  const [server, found] = [await eventStore(), await services()];
  if (!server || !found) return undefined;
  return {
    ...(await found.mysql.newSettings({ migrated: true })),
    ...found.redis.newSettings(),
    EVENTSTORE_URL: server.url,
    EVENTSTORE_STREAM_PREFIX: `${randomBytes(4).toString('hex')}.`,
  };
}

export async function newLedger(more: Env = {}, accounts = ACCOUNTS) {
  const env = newEnv(more);
  await withLibrary(env, async (ledger) => {
    await loadFunds(ledger);
    await loadAccounts(ledger, accounts);
  });
  return env;
}

export function loadLedger(env: Env, nextBody: () => unknown, options?: LoadOptions) {
  return withServer(env, async (server) => ({
    ...(await warmLoad(server, nextBody, options)),
    peakMb: server.memoryMb('VmHWM'),
  }));
}

export const doNothing = once(async () => {
  const server = await startDoNothing();
  return warmLoad(server, conversions()).finally(server.stop);
});

export const directSql = once(async () => {
  const found = await services();
  if (!found) return undefined;
  const server = await startDirectSql(found.mysql, found.redis);
  try {
    return {
      many: await warmLoad(server, conversions()),
      oneCaller: await warmLoad(server, conversions(), { connections: 1, seconds: 5 }),
      oneAccount: await warmLoad(server, conversions(1)),
    };
  } finally {
    await server.stop();
  }
});

/** The machine's speed drifts over a run, so a close comparison measures this again beside its other side. */
export const newLedgerRate = async (accounts = ACCOUNTS) =>
  loadLedger(await newLedger(), conversions(accounts));

export const manyAccounts = once(newLedgerRate);
export const oneAccount = once(() => newLedgerRate(1));

/** The rate counts conversions, and the times are a whole batch's. */
export const inBatches = once(async () => {
  const next = conversions();
  const nextBatch = () => ({ trades: range(100).map(next) });
  const options = { path: '/api/simulate/trades', connections: 16 };
  return withServer(await newLedger(), async (server) => {
    const alone = await warmLoad(server, nextBatch, options);
    const [lone] = await Promise.all([
      load(server, next, { connections: 1, seconds: 3 }),
      load(server, nextBatch, { ...options, seconds: 3 }),
    ]);
    return { ...alone, rate: alone.rate * 100, loneMedianMs: lone.medianMs };
  });
});

export function bytesIn({ LEDGER_DATA_DIR: folder }: Env, prefix: RegExp) {
  return readdirSync(folder!)
    .filter((name) => prefix.test(name))
    .reduce((bytes, name) => bytes + statSync(join(folder!, name)).size, 0);
}
