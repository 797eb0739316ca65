import { parse } from 'csv-parse/sync';
import * as assert from 'uvu/assert';
import { LedgerError } from '../../src/domain/errors.js';
import { verbatim } from '../../src/messages/failure.js';
import type { Answer } from '../support/http.js';
import { CALLER } from '../support/ledger.js';
import { assertHas, redeem } from '../support/scenario.js';
import { BOND, CUSTOMER, EXAMPLE, seedFund, seedNav, STOCK } from '../support/seed.js';
import { apiSuite, assertRefused, raiseAlert } from './fixture.js';

const test = apiSuite('lists as CSV');

function rowsOf({ headers, text }: Answer) {
  assert.is(headers.get('content-type'), 'text/csv; charset=utf-8', text);
  assert.ok(text.startsWith('\uFEFF'));
  return parse<Record<string, string>>(text, { bom: true, columns: true });
}

test('holdings and lots, by format or by Accept, with Chinese and no formula', async ({
  customer,
  ledger,
}) => {
  await seedFund(ledger, BOND, { name: '=易方达,债券', nav: '1.0300' });
  const [holding] = rowsOf(await customer(`GET /api/customers/${CUSTOMER}/holdings?format=csv`));
  assertHas(holding, { product_name: "'=易方达,债券", qty: '50000.00', market_value: '51500.00' });
  const lots = await customer(`GET /api/customers/${CUSTOMER}/lots`, undefined, { accept: 'text/csv' });
  assert.equal(
    rowsOf(lots).map((lot) => lot.remain_qty),
    ['30000.00', '20000.00'],
  );
  assert.is(lots.headers.get('content-disposition'), 'attachment; filename="lots.csv"');
});

test('a list longer than a page comes whole, and a failure halfway breaks the download', async ({
  auditor,
  ledger,
}) => {
  await Promise.all(Array.from({ length: 1005 }, () => ledger.trade(redeem('1'), CALLER)));
  await ledger.parts.tables.catchUp();
  for (const path of [`/api/customers/${CUSTOMER}/trades`, '/api/groups']) {
    const rows = rowsOf(await auditor(`GET ${path}?format=csv`));
    assert.equal([rows.length, new Set(rows.map((row) => row.group_id)).size], [1005, 1005]);
  }
  const { groups } = ledger;
  ledger.groups = (filter) =>
    filter?.cursor ? Promise.reject(new LedgerError('BUSY', verbatim('x'))) : groups(filter);
  assert.instance(await auditor('GET /api/groups?format=csv').catch((error) => error), Error);
});

test('alerts, filtered', async (api) => {
  const group = await raiseAlert(api);
  const [alert] = rowsOf(await api.risk_officer('GET /api/risk/alerts?format=csv&rule=RISK-001'));
  assertHas(alert, { group_id: group, status: 'open' });
  assert.equal(rowsOf(await api.risk_officer('GET /api/risk/alerts?format=csv&status=dismissed')), []);
});

test("a day's confirmations are its orders, with their figures", async (api) => {
  await api.customer('POST /api/orders', EXAMPLE);
  await raiseAlert(api);
  api.ledger.clock.set('2026-03-02T21:00:00');
  await seedNav(api.ledger, BOND, '2026-03-02', '1.03');
  await seedNav(api.ledger, STOCK, '2026-03-02', '0.95');
  assert.is((await api.ops('POST /api/confirmations', { date: '2026-03-02' })).body.confirmed, 1);
  const rows = rowsOf(await api.ops('GET /api/confirmations?date=2026-03-02&format=csv'));
  assert.equal(
    rows.map(({ status, in_qty }) => [status, in_qty]),
    [['completed', '53456.95']],
  );
});

test('a refusal is still JSON', async ({ trader }) => {
  assertRefused(await trader('GET /api/customers/NONE/lots?format=csv'), 404, 'CUSTOMER_NOT_FOUND');
});

test.run();
