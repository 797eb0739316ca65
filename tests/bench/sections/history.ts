import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { loadLedger, newLedger, newLedgerRate, onProductionStack } from '../baselines.js';
import { load, medianOf, SCALE, timed, warmLoad } from '../load.js';
import { cli, newEnv, serve, withCopy, withLibrary, withServer, type Env } from '../product.js';
import { figure, rateOf, ratio, whole } from '../report.js';
import {
  ACCOUNTS,
  conversions,
  customerId,
  daysAgo,
  fundId,
  loadAccounts,
  loadFunds,
  navOf,
  range,
  repeat,
} from '../workload.js';
import { NEEDS_SERVER } from './eventstore.js';
import { timeReads } from './features.js';

const MILLION = 1_000_000;

/** Long enough to load every account's snapshot. */
const WARM = { warmUpSeconds: 10 };

export async function longHistory() {
  const env = await newLedger();
  const [long, short] = [conversions(1), conversions(1, { first: 1 })];
  const trades = 100_000 * SCALE;
  await withLibrary(env, async (ledger) => {
    await repeat(trades, () => ledger.trade(long()));
    await repeat(100, () => ledger.trade(short()));
  });
  await cli(env, 'status', '--wait');
  const times = [];
  for (let start = 0; start < 5; start++) times.push(await firstTrades(env, [short, long]));
  const [shortMs, longMs] = [0, 1].map((side) => times.map((each) => each[side]!).sort((a, b) => a - b)[2]!);
  figure(
    `The first trade of an account with ${whole(trades)}`,
    `${longMs!.toFixed(1)} ms, and ${shortMs!.toFixed(1)} ms with 100`,
    ratio(longMs! / shortMs!, 'one with 100', { atMost: 10 }),
  );
  await besideNew(`One account with ${whole(trades)} earlier trades`, env, long, {
    accounts: 1,
    atLeast: 0.8,
  });
}

/** In milliseconds, on a server that has started and has traded on other accounts. */
function firstTrades(env: Env, accounts: (() => unknown)[]) {
  return withServer(env, async (server) => {
    const others = conversions(100, { first: 2 });
    for (const _ of range(100)) await server.call('/api/simulate/trade', others());
    const times = [];
    for (const next of accounts)
      times.push(1000 * (await timed(() => server.call('/api/simulate/trade', next()))));
    return times;
  });
}

/** Long enough for every account to have pages of its own in each of the tables' indexes. */
export async function agedLedger() {
  const { env, next, heapsMb } = await withHistory({});
  const [early, late] = heapsMb as [number, number];
  figure(
    'The heap after half of the trades, and after all',
    `${whole(early)} MB and ${whole(late)} MB`,
    ratio(late / early, 'the first', { atMost: 1.2 }),
  );
  const warm = await afterRestart('The first 10 s after kill -9', env, next, 'SIGKILL');
  const fresh = await loadLedger(await newLedger(), conversions(), WARM);
  figure(
    'Warm',
    `${rateOf(warm)}, ${whole(warm.peakMb)} MB`,
    ratio(warm.rate / fresh.rate, 'a new one', { atLeast: 0.9 }),
  );
}

export async function restartOnEventStore() {
  const settings = await onProductionStack();
  if (!settings) return figure('EventStoreDB, MySQL and Redis', NEEDS_SERVER);
  const { env, next } = await withHistory(settings);
  await afterRestart('The first 10 s after a restart', env, next, 'SIGTERM');
}

/** 5,000 accounts of 200 trades each, made by one process. */
async function withHistory(settings: Env) {
  const env = await newLedger(settings);
  const next = conversions();
  const heapsMb: number[] = [];
  await withLibrary(env, async (ledger) => {
    for (const _ of range(2)) {
      await repeat((MILLION * SCALE) / 2, () => ledger.trade(next()));
      heapsMb.push(liveHeapMb());
    }
  });
  await cli(env, 'status', '--wait');
  return { env, next, heapsMb };
}

function liveHeapMb() {
  setFlagsFromString('--expose-gc');
  (runInNewContext('gc') as () => void)();
  return process.memoryUsage().heapUsed / 2 ** 20;
}

/** Measures a warm server, ends it with the signal, and loads the next one from its first moment. */
async function afterRestart(work: string, env: Env, next: () => unknown, signal: NodeJS.Signals) {
  const warm = await withServer(env, async (server) => {
    const served = { ...(await warmLoad(server, next, WARM)), peakMb: server.memoryMb('VmHWM') };
    await server.stop(signal);
    return served;
  });
  const first = await withServer(env, (server) => load(server, next, { seconds: 10 }));
  figure(work, rateOf(first), ratio(first.rate / warm.rate, 'warm', { atLeast: 0.5 }));
  return warm;
}

/** The machine's speed drifts by as much as this goal allows, so the two sides take turns and the middle pair counts. */
async function besideNew(
  work: string,
  env: Env,
  next: () => unknown,
  { accounts = ACCOUNTS, atLeast }: { accounts?: number; atLeast?: number } = {},
) {
  const pairs = [];
  for (let pair = 0; pair < 3; pair++) {
    const fresh = await newLedgerRate(accounts);
    const served = await withCopy(env, (copy) => loadLedger(copy, next));
    pairs.push({ ...served, share: served.rate / fresh.rate });
  }
  const shares = pairs.map(({ share }) => share.toFixed(2)).join(', ');
  const peakMb = Math.max(...pairs.map((pair) => pair.peakMb));
  const middle = pairs.toSorted((a, b) => a.share - b.share)[1]!;
  figure(
    work,
    `${rateOf(middle)}, ${whole(peakMb)} MB`,
    `${ratio(middle.share, 'a new one', atLeast === undefined ? undefined : { atLeast })}, of ${shares}`,
  );
}

/** With a year of daily NAVs, and a fund for each thousand accounts. */
export async function newLargeLedger(accounts = MILLION) {
  const env = newEnv();
  await withLibrary(env, async (ledger) => {
    await loadFunds(ledger, Math.max(10, Math.ceil(accounts / 1000)), 365);
    await loadAccounts(ledger, accounts);
  });
  return env;
}

export async function largeLedger() {
  const large = await newLargeLedger();
  await startsBesideEmpty(large);
  const busy = conversions(ACCOUNTS, { spacing: 199 });
  await besideNew('5,000 of 1,000,000 accounts', large, busy, { atLeast: 0.8 });
  await besideNew('All 1,000,000 accounts, none cached', large, conversions(MILLION), { atLeast: 0.85 });
  const slowest = Object.entries(await timeReads(large)).sort(([, a], [, b]) => b - a)[0]!;
  figure('Slowest read over HTTP', `${slowest[1].toFixed(1)} ms`, slowest[0]);
}

/** The days are written straight to the catalog, since 2,500 runs would take hours. */
export async function decadeOfDays() {
  const env = await newLedger({}, 1);
  const count = 1000 * SCALE;
  await withLibrary(env, async (ledger) => {
    await loadFunds(ledger, count, 1);
    const figures = { outstanding_qty: '123456789.01', net_redemption_qty: '23456.78', is_large: false };
    for (let day = 2500; day > 0; day--) {
      const funds = range(count).map((fund) => ({
        product_id: fundId(fund),
        nav: navOf(fund, day),
        ratio: '1.0000',
        ...figures,
      }));
      const data = { date: daysAgo(day + 1), funds, fixes_calendar: true };
      await (ledger as any).services.core.changeCatalog({ actor: 'bench', traceId: 'bench' }, () => [
        { type: 'DealingDayFixed', data },
      ]);
    }
  });
  await startsBesideEmpty(env);
}

async function startsBesideEmpty(large: Env) {
  const small = await newLedger({}, 1);
  for (const env of [small, large]) await cli(env, 'status', '--wait');
  for (const [work, measure] of [
    ['Start-up', startUp],
    ['One trade from the CLI', oneTrade],
  ] as const) {
    const [before, after] = [await measure(small), await measure(large)];
    figure(
      work,
      `${after.toFixed(2)} s, and ${before.toFixed(2)} s when empty`,
      ratio(after / before, 'empty', { atMost: 2 }),
    );
  }
}

/** Until it has answered a request that needs the catalog. */
function startUp(env: Env) {
  return medianOf(3, async () => {
    const server = await serve(env);
    const started = performance.now();
    await server.call(`/api/products/${fundId(0)}`);
    const seconds = server.startSeconds + (performance.now() - started) / 1000;
    await server.stop();
    return seconds;
  });
}

function oneTrade(env: Env, times = 5) {
  const args = [
    'convert',
    '--customer',
    customerId(0),
    '--from',
    fundId(0),
    '--to',
    fundId(1),
    '--qty',
    '100',
  ];
  return medianOf(times, async () => (await cli(env, ...args)).seconds);
}
