import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { jsonEvent, NO_STREAM, type EventStoreDBClient } from '@eventstore/db-client';
import { tempFolder } from '../../support/ledger.js';
import {
  directSql,
  eventStore,
  loadLedger,
  manyAccounts,
  newLedger,
  onProductionStack,
} from '../baselines.js';
import { SECONDS } from '../load.js';
import { cli, newEnv, withLibrary } from '../product.js';
import { figure, rateOf, ratio, whole } from '../report.js';
import { ACCOUNTS, conversions, range, repeat } from '../workload.js';

/** The server compiles its own code as it runs, and at these rates every account's first use takes this long. */
const WARM_UP_SECONDS = 20;

export const NEEDS_SERVER = 'skipped: needs TEST_EVENTSTORE_BIN, mysqld and redis-server';

export async function productionStack() {
  const [server, settings, sql] = [await eventStore(), await onProductionStack(), await directSql()];
  if (!server || !settings || !sql) return figure('EventStoreDB, MySQL and Redis', NEEDS_SERVER);
  const ours = await loadLedger(await newLedger(settings), conversions(), { warmUpSeconds: WARM_UP_SECONDS });
  const events = await eventsOfConversion();
  const stock = await server.withClient(async (client) => {
    await appendRate(client, events, WARM_UP_SECONDS / 2);
    return appendRate(client, events, SECONDS);
  });
  figure('The stock client, appending the same four events', `${whole(stock)}/s`);
  figure('5,000 accounts', rateOf(ours), ratio(ours.rate / stock, 'the stock client', { atLeast: 0.6 }));
  figure('', '', ratio(ours.rate / sql.many.rate, 'direct SQL', { atLeast: 5 }));
  const embedded = (await manyAccounts()).cpuMicros;
  figure(
    "The ledger's own CPU for each",
    `${whole(ours.cpuMicros)} µs, and ${whole(embedded)} µs embedded`,
    ratio(ours.cpuMicros / embedded, 'embedded', { atMost: 1.5 }),
  );
}

export async function restoreIntoEventStore() {
  const server = await eventStore();
  if (!server) return figure('Restore into EventStoreDB', NEEDS_SERVER);
  const count = 100_000;
  const [env, next, file] = [await newLedger(), conversions(), join(tempFolder(), 'export.jsonl')];
  await withLibrary(env, (ledger) => repeat(count, () => ledger.trade(next())));
  await cli(env, 'export', file);
  const embedded = await cli(newEnv(), 'restore', file);
  const settings = { EVENTSTORE_URL: server.url, EVENTSTORE_STREAM_PREFIX: 'restored.' };
  const { seconds, peakMb } = await cli(newEnv(settings), 'restore', file);
  figure(
    `Restore of ${whole(count)} conversions`,
    `${seconds.toFixed(1)} s, ${whole(peakMb)} MB`,
    ratio(seconds / embedded.seconds, `the embedded log's ${embedded.seconds.toFixed(1)} s`, { atMost: 2 }),
  );
}

async function eventsOfConversion() {
  return withLibrary(await newLedger({}, 1), async (ledger) => {
    const next = conversions(1);
    // The first few use up small lots, and one raises an alert.
    for (const _ of range(20)) await ledger.trade(next());
    const stored = await (ledger as any).services.log.readAll(-1, 1000);
    return stored.slice(-4).map(({ type, data, metadata }: Record<string, string>) => ({
      type,
      data: JSON.parse(data!),
      metadata: JSON.parse(metadata!),
    })) as Parameters<typeof jsonEvent>[0][];
  });
}

/** 64 callers, each with its share of 5,000 streams, which append at the expected revision. */
async function appendRate(
  client: EventStoreDBClient,
  events: Parameters<typeof jsonEvent>[0][],
  seconds: number,
) {
  const run = randomUUID();
  const end = performance.now() + seconds * 1000;
  let count = 0;
  async function caller(number: number) {
    const revisions = Array<bigint | typeof NO_STREAM>(Math.ceil(ACCOUNTS / 64)).fill(NO_STREAM);
    for (let index = 0; performance.now() < end; index = (index + 1) % revisions.length, count++) {
      const stream = `stock-${run}-${number}-${index}`;
      const options = { expectedRevision: revisions[index] };
      revisions[index] = (
        await client.appendToStream(stream, events.map(jsonEvent), options)
      ).nextExpectedRevision;
    }
  }
  await Promise.all(range(64).map(caller));
  return count / seconds;
}
