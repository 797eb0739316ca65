import { parse } from 'csv-parse/sync';
import * as assert from 'uvu/assert';
import type { TestApi } from '../support/http.js';
import { assertHas, logPosition, redeem, subscribe } from '../support/scenario.js';
import { BOND, CUSTOMER, seedNav } from '../support/seed.js';
import { apiSuite, assertRefused } from './fixture.js';

const test = apiSuite('distributors over HTTP');
const AT_BANK = { distributor_id: 'BANK' };
const ORDER = 'POST /api/orders';

const addBank = ({ ops }: TestApi) => ops('POST /api/import/distributors', [{ ...AT_BANK, name: '某银行' }]);
const rowsOf = ({ text }: { text: string }) =>
  parse<Record<string, string>>(text, { bom: true, columns: true });

test('staff list the distributors, and an unknown one is 404', async (api) => {
  await addBank(api);
  const { items } = (await api.auditor('GET /api/distributors')).body;
  assert.equal(
    items.map(({ distributor_id }: any) => distributor_id),
    ['BANK', 'direct'],
  );
  assertHas((await api.trader('GET /api/distributors/BANK')).body, { name: '某银行', active: true });
  assertRefused(await api.trader('GET /api/distributors/NONE'), 404, 'DISTRIBUTOR_NOT_FOUND');
});

test('a customer orders, quotes and cancels only at direct, and never says when', async (api) => {
  await addBank(api);
  const { group_id } = (await api.trader(ORDER, subscribe('100', AT_BANK))).body;
  const before = await logPosition(api.ledger);
  for (const route of [ORDER, 'POST /api/quotes', 'POST /api/tools/quote_trade']) {
    for (const more of [AT_BANK, { distributor_id: 'NONE' }, { applied_at: '2026-03-02T09:30:00' }]) {
      const answer = await api.customer(route, subscribe('100', more), { 'x-agent-type': 'customer' });
      assertRefused(answer, 403, 'AUTH_FORBIDDEN', route);
    }
  }
  assertRefused(await api.customer(`POST /api/groups/${group_id}/cancel`), 403, 'AUTH_FORBIDDEN');
  assert.is(await logPosition(api.ledger), before);
  assertHas((await api.customer(`GET /api/groups/${group_id}`)).body, { ...AT_BANK, status: 'pending' });
  assert.is((await api.customer(ORDER, subscribe('100', { distributor_id: 'direct' }))).status, 201);
  assert.is((await api.trader(`POST /api/groups/${group_id}/cancel`)).body.status, 'cancelled');
});

test("a trader gives an order's time only before that day's cut-off", async ({ trader, ledger }) => {
  const early = redeem('100', { applied_at: '2026-03-02 09:30:00' });
  const dated = { applied_at: '2026-03-02T01:30:00.000Z', trade_date: '2026-03-02' };
  const quote = await trader(
    'POST /api/tools/quote_trade',
    { ...early, dealing: 'order' },
    { 'x-agent-type': 'advisor' },
  );
  assertHas(quote.body, dated);
  assertHas((await trader(ORDER, early)).body, dated);
  ledger.clock.set('2026-03-02T15:00:00');
  assertRefused(await trader(ORDER, early), 409, 'DAY_CLOSED');
});

test("the holdings' CSV keeps one row for a fund, and its new columns come last", async (api) => {
  await addBank(api);
  // 1,033.09 / 1.003 / 1.03 = 1,000 shares, which are too new for an order.
  await api.trader('POST /api/simulate/trade', subscribe('1033.09', AT_BANK));
  const rows = rowsOf(await api.customer(`GET /api/customers/${CUSTOMER}/holdings?format=csv`));
  assert.is(rows.length, 1);
  assert.is(
    Object.keys(rows[0]).join(),
    'product_id,product_name,qty,free_qty,reserved_qty,frozen_qty,cost_amount,nav,nav_date,market_value,pnl_pct,sellable_qty,by_distributor,unpaid_income',
  );
  assertHas(rows[0], {
    qty: '51000.00',
    sellable_qty: '50000.00',
    by_distributor: 'BANK=1000.00; direct=50000.00',
  });
});

test("a day's CSV shows what a ratio deferred and what lapsed", async ({ customer, ops, ledger }) => {
  await customer(ORDER, redeem('10000'));
  await customer(ORDER, redeem('5000', { on_large_redemption: 'cancel' }));
  ledger.clock.set('2026-03-02T21:00:00');
  await seedNav(ledger, BOND, '2026-03-02', '1.03');
  await ops('POST /api/confirmations', { date: '2026-03-02', ratios: { [BOND]: '0.6' } });
  const day = async (date: string) => rowsOf(await ops(`GET /api/confirmations?date=${date}&format=csv`));
  const [[deferred, lapsed], [rest]] = [await day('2026-03-02'), await day('2026-03-03')];
  assertHas(deferred, { deferred_qty: '4000.00', deferred_to: rest.group_id, lapsed_qty: '' });
  assertHas(lapsed, { deferred_qty: '', lapsed_qty: '2000.00', on_large_redemption: 'cancel' });
  assertHas(rest, { deferred_from: deferred.group_id, requested_qty: '4000.00', distributor_id: 'direct' });
});

test.run();
