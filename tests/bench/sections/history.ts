import { loadLedger, newLedger, newLedgerRate } from '../baselines.js';
import { medianOf, timed, warmLoad } from '../load.js';
import { cli, newEnv, serve, withCopy, withLibrary, withServer, type Env } from '../product.js';
import { figure, rateOf, ratio, whole } from '../report.js';
import {
  ACCOUNTS,
  conversions,
  customerId,
  fundId,
  loadAccounts,
  loadFunds,
  range,
  repeat,
} from '../workload.js';
import { timeReads } from './features.js';

const MILLION = 1_000_000;

export async function longHistory() {
  const env = await newLedger();
  const next = conversions(1);
  await withLibrary(env, (ledger) => repeat(100_000, () => ledger.trade(next())));
  await cli(env, 'status', '--wait');
  figure('First use of an account with 100,000 trades, CLI', `${(await oneTrade(env, 1)).toFixed(2)} s`);
  await besideNew('One account with 100,000 earlier trades', env, next, { accounts: 1, atLeast: 0.8 });
}

/** Long enough for every account to have pages of its own in each of the tables' indexes. */
export async function agedLedger() {
  const env = await newLedger();
  const next = conversions();
  await withLibrary(env, (ledger) => repeat(MILLION, () => ledger.trade(next())));
  await cli(env, 'status', '--wait');
  const served = await withServer(env, async (server) => {
    const seconds = await timed(async () => {
      for (let done = 0; done < ACCOUNTS; done += 100)
        await server.call('/api/simulate/trades', { trades: range(100).map(next) });
    });
    figure('First use of 5,000 accounts of 200 trades each', `${seconds.toFixed(1)} s`);
    return { ...(await warmLoad(server, next)), peakMb: server.memoryMb('VmHWM') };
  });
  const fresh = await newLedgerRate();
  figure(
    'After that',
    `${rateOf(served)}, ${whole(served.peakMb)} MB`,
    ratio(served.rate / fresh.rate, 'a new one'),
  );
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

export async function largeLedger() {
  const small = await newLedger({}, 1);
  const large = newEnv();
  await withLibrary(large, async (ledger) => {
    await loadFunds(ledger, 1000, 365);
    await loadAccounts(ledger, MILLION);
  });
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
  const busy = conversions(ACCOUNTS, { spacing: 199 });
  await besideNew('5,000 of 1,000,000 accounts', large, busy, { atLeast: 0.8 });
  await besideNew('All 1,000,000 accounts, none cached', large, conversions(MILLION));
  const slowest = Object.entries(await timeReads(large)).sort(([, a], [, b]) => b - a)[0]!;
  figure('Slowest read over HTTP', `${slowest[1].toFixed(1)} ms`, slowest[0]);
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
