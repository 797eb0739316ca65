import * as assert from 'uvu/assert';
import { apiSuite, assertRefused, OTHER } from '../http/fixture.js';
import { runCli } from '../support/cli.js';
import type { Answer } from '../support/http.js';
import { openTestLedger, resultOf } from '../support/ledger.js';
import { redeem, subscribe } from '../support/scenario.js';
import { BOND, CUSTOMER, STOCK } from '../support/seed.js';
import { sendOnly } from './steps.js';

const test = apiSuite('books: interfaces');

const MARCH = 'from=2026-03-01&to=2026-03-31';
const REGISTER = `GET /api/products/${BOND}/register`;
const linesOf = ({ text }: Pick<Answer, 'text'>) => text.slice(1).trimEnd().split('\r\n');

test('each book and the report come as CSV, the same from the API and the command line', async (api) => {
  const { ledger, ops, customer } = api;
  const { group_id } = await resultOf(ledger.trade(subscribe('10030')));
  await ledger.placeOrder(redeem('1'));
  const gift = {
    from_customer_id: OTHER,
    to_customer_id: CUSTOMER,
    product_id: BOND,
    reason: 'gift',
  } as const;
  await sendOnly(ledger, { ...gift, qty: '400', client_request_id: 'gift' });

  const statement = await customer(`GET /api/customers/${CUSTOMER}/statement?${MARCH}&format=csv`);
  assert.equal(linesOf(statement), [
    'date,kind,product_id,distributor_id,qty,cash,fee,group_id,nav,amount,balance_qty',
    `2026-03-02,subscribe,${BOND},direct,9708.74,-10030.00,30.00,${group_id},1.0300,10000.00,59708.74`,
  ]);
  const register = await ops(REGISTER, undefined, { accept: 'text/csv' });
  assert.equal(linesOf(register), [
    'customer_id,distributor_id,qty,holder_type',
    `${CUSTOMER},direct,59708.74,individual`,
    `${OTHER},direct,600.00,individual`,
    ',,400.00,in_transit',
  ]);
  const settlement = await ops('GET /api/settlement?date=2026-03-04&format=csv');
  assert.equal(linesOf(settlement), [
    'date,product_id,distributor_id,kind,receivable,payable,net',
    `2026-03-04,${BOND},direct,subscribe,10000.00,0.00,10000.00`,
  ]);
  const report = await ops(`GET /api/report?${MARCH}&format=csv`);
  assert.match(linesOf(report)[1], `${BOND},51000.00,9708.74,0.00,60708.74,`);

  const march = ['--from', '2026-03-01', '--to', '2026-03-31'];
  const commands = [
    ['statement', CUSTOMER, ...march],
    ['register', BOND],
    ['settlement', '--date', '2026-03-04'],
    ['report', ...march],
  ];
  const printed = await Promise.all(commands.map((args) => runCli([...args, '--csv'], ledger.env)));
  assert.equal(
    printed.map(({ stdout }) => stdout),
    [statement, register, settlement, report].map(({ text }) => text),
  );
  assert.equal(
    printed.map(({ stderr }) => stderr.includes('leave out 1 pending order')),
    [false, false, true, true],
  );
  assert.match(
    (await runCli(['register', BOND], ledger.env)).stdout,
    /Shares +60708\.74\nOf them in transit +400\.00/,
  );
});

test("a register's pages read the log once, and show one moment on any node", async ({ ledger, ops }) => {
  const ids = Array.from({ length: 1100 }, (_, index) => `H${1000 + index}`);
  await ledger.importFile({
    kind: 'customers',
    content: ids.map((customer_id) => ({ customer_id, name: 'Holder' })),
  });
  const lot = { product_id: BOND, lot_id: 'L1', qty: '1', cost_amount: '1', confirmed_at: '2026-01-05' };
  await ledger.importFile({ kind: 'lots', content: ids.map((customer_id) => ({ customer_id, ...lot })) });
  const { body: first } = await ops(`${REGISTER}?limit=1`);
  await ledger.trade(redeem('1000', { customer_id: OTHER }));

  let reads = 0;
  const counting = { onProgress: () => reads++ };
  const second = await ledger.register(BOND, { cursor: first.next, limit: 1 }, counting);
  assert.equal([reads, second.total_qty, second.items[0].customer_id], [0, '52100.00', OTHER]);
  const node = await openTestLedger({ settings: ledger.env });
  const again = await node
    .register(BOND, { cursor: first.next, limit: 1 }, counting)
    .finally(() => node.close());
  assert.equal(again, second);
  assert.ok(reads > 0);

  const holders = linesOf(await ops(`${REGISTER}?format=csv`)).map((line) => line.split(',')[0]);
  assert.equal(holders, ['customer_id', CUSTOMER, ...ids]);
  assertRefused(
    await ops(`GET /api/products/${STOCK}/register?cursor=${first.next}`),
    422,
    'VALIDATION_FAILED',
  );
  assertRefused(await ops(`${REGISTER}?as_of=2026-03-01&cursor=${first.next}`), 422, 'VALIDATION_FAILED');
});

test('what names nobody, or is no period, is refused', async ({ ops }) => {
  assertRefused(
    await ops(`GET /api/customers/NOBODY/statement?${MARCH}&format=csv`),
    404,
    'CUSTOMER_NOT_FOUND',
  );
  assertRefused(await ops('GET /api/products/NOTHING/register'), 404, 'PRODUCT_NOT_FOUND');
  for (const route of [
    `GET /api/customers/${CUSTOMER}/statement?from=2026-03-02&to=2026-03-01`,
    `GET /api/customers/${CUSTOMER}/statement`,
    `${REGISTER}?as_of=2026-02-30`,
    'GET /api/settlement',
  ])
    assertRefused(await ops(route), 422, 'VALIDATION_FAILED', route);
});

test('the tools give what the routes give', async ({ ledger, ops, customer }) => {
  await ledger.trade(redeem('100'));
  const agent = { 'x-agent-type': 'advisor' };
  const period = { customer_id: CUSTOMER, from: '2026-03-01', to: '2026-03-31' };
  const { body: statement } = await customer('POST /api/tools/query_statement', period, agent);
  assert.equal(statement, (await customer(`GET /api/customers/${CUSTOMER}/statement?${MARCH}`)).body);
  assert.equal(statement.closing, [{ product_id: BOND, qty: '49900.00' }]);
  const { body: register } = await ops('POST /api/tools/query_register', { product_id: BOND }, agent);
  assert.equal(register, (await ops(REGISTER)).body);
  assert.is(register.total_qty, '50900.00');
});

test.run();
