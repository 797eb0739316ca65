import type { Ledger } from '../../../src/index.js';
import { inBatches } from '../baselines.js';
import { SCALE } from '../load.js';
import { cli, newEnv, withLibrary } from '../product.js';
import { bulkFigure } from '../report.js';
import { customerId, customerOf, fundId, fundOf, range } from '../workload.js';

const [PAYING, SPLITTING, MONEY] = [fundId(0), fundId(1), fundId(2)];
const [MONDAY, TUESDAY, WEDNESDAY] = ['2024-03-04', '2024-03-05', '2024-03-06'];

/** Each command, and the number of holdings that its report says it reached. */
const RUNS: [name: string, args: string[], reached: (report: any) => number][] = [
  ['A reinvested dividend', ['confirm', '--date', TUESDAY], ({ actions }) => actions[0].holdings],
  ['A split', ['confirm', '--date', WEDNESDAY], ({ actions }) => actions[0].holdings],
  ['A carry', ['carry', '--date', WEDNESDAY], ({ funds }) => funds[0].holdings],
];

export async function everyHolder() {
  const holders = 1_000_000 * SCALE;
  const env = newEnv();
  await withLibrary(env, (ledger) => loadBook(ledger, holders), {
    now: () => Date.parse(`${WEDNESDAY}T20:00:00+08:00`),
  });
  for (const [name, args, reached] of RUNS) {
    // The run must not pay for the tables' work on what came before it.
    await cli(env, 'status', '--wait');
    const run = await cli(env, ...args, '--json');
    if (reached(JSON.parse(run.stdout)) !== holders)
      throw new Error(`${name} missed some holders: ${run.stdout}`);
    bulkFigure(name, holders, run, await inBatches());
  }
}

async function loadBook(ledger: Ledger, holders: number) {
  const load = (kind: Parameters<Ledger['importFile']>[0]['kind'], content: Record<string, string>[]) =>
    ledger.importFile({ kind, content });
  await load('calendar', [{ date: '2024-01-01' }]);
  await load('products', [
    { ...fundOf(0), dividend_method: 'reinvest' },
    fundOf(1),
    { ...fundOf(2), product_type: 'money', income_from: TUESDAY },
  ]);
  await load('dividends', [{ product_id: PAYING, ex_date: TUESDAY, per_share: '0.019' }]);
  await load('splits', [{ product_id: SPLITTING, ex_date: WEDNESDAY, ratio: '1.3359' }]);
  await load('navs', [
    { product_id: PAYING, nav_date: TUESDAY, nav: '1.1290' },
    { product_id: SPLITTING, nav_date: WEDNESDAY, nav: '1.0000' },
  ]);
  await load(
    'income',
    [TUESDAY, WEDNESDAY].map((date) => ({ product_id: MONEY, date, income_per_10000: '0.6123' })),
  );
  for (let from = 0; from < holders; from += 10_000) {
    const some = range(10_000, from);
    await load('customers', some.map(customerOf));
    await load('lots', some.flatMap(lotsOf));
  }
}

const lotsOf = (account: number) =>
  [PAYING, SPLITTING, MONEY].map((product_id) => ({
    customer_id: customerId(account),
    product_id,
    lot_id: product_id,
    qty: `${1000 + account}.37`,
    cost_amount: '1000.00',
    confirmed_at: '2023-01-03',
    as_of: MONDAY,
  }));
