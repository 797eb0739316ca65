import * as assert from 'uvu/assert';
import { eventually } from '../support/eventually.js';
import { assertHas, logPosition } from '../support/scenario.js';
import { BOND, CUSTOMER, STOCK } from '../support/seed.js';
import { apiSuite, assertRefused } from './fixture.js';

const test = apiSuite('imports over HTTP');
const CUSTOMERS = 'POST /api/import/customers';
const CSV = { 'content-type': 'text/csv' };

test('a file arrives as its bytes, whatever type it claims, and a dry run stores nothing', async (api) => {
  const zhangSanInGbk = Buffer.from('d5c5c8fd', 'hex');
  const file = Buffer.concat([Buffer.from('customer_id,name\nC-1,'), zhangSanInGbk]);
  const asCurlSends = { 'content-type': 'application/x-www-form-urlencoded' };
  const before = await logPosition(api.ledger);
  assertHas((await api.ops(`${CUSTOMERS}?dry_run=true`, file, CSV)).body, { dry_run: true, changed: 1 });
  assert.is(await logPosition(api.ledger), before);
  await api.ops(`${CUSTOMERS}?encoding=gb18030&file_name=a.csv&dry_run=false`, file, asCurlSends);
  assert.is((await api.ledger.customer('C-1')).name, '张三');
  await api.ledger.parts.tables.catchUp();
  assert.match((await api.auditor('GET /api/audit')).text, 'a.csv');
});

test('own headers and trading days go in the query', async ({ ops }) => {
  const path = 'POST /api/import/calendar?trading_days=true&column=date=Day&column=ignore=Market';
  const { body } = await ops(path, 'Day,Market\n2030-03-04,x\n2030-03-06,x', CSV);
  assertHas(body, { rows: 2, changed: 2 });
});

test('changing a NAV needs consent', async ({ ops, ledger }) => {
  const rows = [{ nav_date: '2026-03-01', nav: '1.0400' }];
  assertRefused(await ops(`POST /api/import/navs?product=${BOND}`, rows), 422, 'VALIDATION_FAILED');
  await ops(`POST /api/import/navs?product=${BOND}&correct=true`, rows);
  assert.is((await ledger.product(BOND)).nav, '1.0400');
});

test('a bad row, kind, flag or body stores nothing', async ({ ops, ledger }) => {
  const good = 'customer_id,name\nC-1,Amy\n';
  const before = await logPosition(ledger);
  const badRow = await ops(CUSTOMERS, `${good}not an id,Bob\n`, CSV);
  assert.match(badRow.body.message, /row 3.*customer_id/i);
  for (const answer of [
    badRow,
    await ops('POST /api/import/pets', good, CSV),
    await ops(`${CUSTOMERS}?dry_run=perhaps`, good, CSV),
    await ops(`${CUSTOMERS}?dryrun=true`, good, CSV),
    await ops(CUSTOMERS, good, { 'content-type': 'multipart/form-data; boundary=x' }),
    await ops(CUSTOMERS),
    await ops(CUSTOMERS, '[{"customer_id": '),
    await ops(CUSTOMERS, `[{"customer_id":"C-1","name":${'['.repeat(100_000)}${']'.repeat(100_000)}}]`),
  ]) {
    assertRefused(answer, 422, 'VALIDATION_FAILED');
  }
  assert.is(await logPosition(ledger), before);
});

test("a distributor's balances and its late orders arrive as files", async ({ ops, trader, ledger }) => {
  await ops('POST /api/import/distributors', [{ distributor_id: '002', name: 'A bank' }]);
  const balances = [
    { customer_id: CUSTOMER, product_id: STOCK, qty: 50, cost_amount: 50, as_of: '2026-03-01' },
  ];
  assertRefused(await ops('POST /api/import/holdings?distributor=002', balances), 422, 'VALIDATION_FAILED');
  await ops('POST /api/import/holdings?distributor=002&held_since=2020-01-02', balances);

  ledger.clock.set('2026-03-02T16:30:00');
  const route = 'POST /api/submissions?distributor=002';
  const row = `${CUSTOMER},赎回,${STOCK},30,20260302`;
  const file = `客户编号,交易类型,基金代码,申请份额,申请日期\n${row}\n${row}`;
  assertRefused(await trader(route, file, CSV), 403, 'AUTH_FORBIDDEN');
  assertRefused(await ops(`${route}&dealing=immediate`, file, CSV), 422, 'VALIDATION_FAILED');
  const { status, body } = await ops(route, file, CSV);
  assert.equal([status, body.accepted, body.refused], [200, 1, 1]);
  assertHas(body.results[0], { row: 2, status: 'pending', trade_date: '2026-03-02' });
  assertHas(body.results[1], { row: 3, error_code: 'INSUFFICIENT_SHARES' });
});

test('a fifth import at once is BUSY', async ({ ops, ledger }) => {
  const { importFile } = ledger;
  const held: (() => void)[] = [];
  ledger.importFile = (...args) => new Promise<void>((go) => held.push(go)).then(() => importFile(...args));
  const send = (id: string) => ops(CUSTOMERS, [{ customer_id: id, name: id }]);
  const four = Promise.all(['A', 'B', 'C', 'D'].map(send));
  await eventually(() => assert.is(held.length, 4));
  assertRefused(await send('E'), 503, 'BUSY');
  ledger.importFile = importFile;
  held.forEach((go) => go());
  assert.equal(
    [...(await four), await send('E')].map(({ status }) => status),
    Array(5).fill(200),
  );
});

test.run();
