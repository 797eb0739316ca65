import { loadLedger, newLedger, newLedgerRate } from '../baselines.js';
import { medianOf } from '../load.js';
import { cli, newEnv, serve, withLibrary, type Env } from '../product.js';
import { figure, rateOf, ratio, whole } from '../report.js';
import { ACCOUNTS, conversions, customerId, fundId, loadAccounts, loadFunds, repeat } from '../workload.js';
import { timeReads } from './features.js';

const MILLION = 1_000_000;

export async function longHistory() {
  const env = await newLedger();
  const next = conversions(1);
  await withLibrary(env, (ledger) => repeat(100_000, () => ledger.trade(next())));
  figure('First use of an account with 100,000 trades, CLI', `${(await oneTrade(env, 1)).toFixed(2)} s`);
  const fresh = await newLedgerRate(1);
  const old = await loadLedger(env, next);
  figure(
    'One account with 100,000 earlier trades',
    `${rateOf(old)}, ${whole(old.peakMb)} MB`,
    ratio(old.rate / fresh.rate, 'a new one', { atLeast: 0.8 }),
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
  const fresh = await newLedgerRate();
  for (const [work, next, goal] of [
    ['5,000 of 1,000,000 accounts', conversions(ACCOUNTS, { spacing: 199 }), { atLeast: 0.8 }],
    ['All 1,000,000 accounts, none cached', conversions(MILLION), undefined],
  ] as const) {
    const served = await loadLedger(large, next);
    figure(
      work,
      `${rateOf(served)}, ${whole(served.peakMb)} MB`,
      ratio(served.rate / fresh.rate, 'a new ledger', goal),
    );
  }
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
