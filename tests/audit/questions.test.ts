import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { sharesText, sum } from '../../src/domain/decimal.js';
import { eventPageSchema } from '../../src/features/audit/schemas.js';
import { CALLER, openTestLedger, refusal } from '../support/ledger.js';
import {
  BOND,
  CUSTOMER,
  EXAMPLE,
  seedCustomer,
  seedExample,
  seedFunds,
  seedNav,
  STOCK,
} from '../support/seed.js';
import { busyLedger } from './busy-ledger.js';
import { eventsOf, ledgerOf } from './forgery.js';

const busy = await busyLedger(10);

// 2 March: the main example. 4 March: 1,008.00 buys 1,000 STOCK at 1.0000, and an adjustment takes 6.95.
// 20 March: 3,000 STOCK are redeemed at 1.0000 and 1%.
const small = await openTestLedger();
await seedExample(small);
await seedCustomer(small, 'CUST-2', [[BOND, '700', 50]]);
await small.trade({ ...EXAMPLE, client_request_id: 'first' });
small.clock.set('2026-03-04T10:00:00');
await seedNav(small, STOCK, '2026-03-03', '1');
await small.trade(
  { customer_id: CUSTOMER, trade_type: 'subscribe', product_id: STOCK, amount: '1008' },
  CALLER,
);
const adjustment = {
  adjustment_id: 'A1',
  product_id: STOCK,
  distributor_id: 'direct',
  qty: '-6.95',
  date: '2026-03-04',
  reason: 'Error',
};
await small.parts.core.execute(CUSTOMER, { type: 'AdjustShares', adjustment }, CALLER);
small.clock.set('2026-03-20T10:00:00');
await small.trade({ customer_id: CUSTOMER, trade_type: 'redeem', product_id: STOCK, qty: '3000' });

test.after(async () => void (await Promise.all([busy.close(), small.close()])));

const withoutZeros = (fund: object) =>
  Object.fromEntries(Object.entries(fund).filter(([, it]) => Number(it) !== 0));

test('pages of events hold whole decisions, with no gap or repeat', async () => {
  const all = (await eventsOf(busy)).map(({ id }) => id);
  for (const limit of [1, 3, 7, 100, 1000]) {
    const ids: string[] = [];
    for (let cursor: string | null | undefined; cursor !== null;) {
      const { items, next } = eventPageSchema.parse(await busy.events({ cursor, limit }));
      const [first, last] = [items[0]!.metadata, items.at(-1)!.metadata];
      assert.equal([first.index, last.index], [0, last.count - 1]);
      assert.ok(items.length <= Math.max(limit, first.count));
      ids.push(...items.map(({ id }) => id));
      cursor = next;
    }
    assert.equal(ids, all);
  }
});

test("the last page's cursor leads to what comes later, past a void decision", async () => {
  const events = await eventsOf(small);
  const ledger = await ledgerOf(
    events.slice(
      0,
      events.findIndex(({ type }) => type === 'LotCredited'),
    ),
  );
  const { cursor, next } = await ledger.events();
  const idle = await ledger.events({ cursor: cursor! });
  await ledger.trade(EXAMPLE);
  const later = await ledger.events({ cursor: idle.cursor! });
  await ledger.close();
  assert.equal([next, idle], [null, { items: [], next: null, cursor }]);
  assert.is(
    later.items.map(({ type }) => type).join(),
    'ConvertRequested,LotsDebited,LotCredited,ConvertCompleted',
  );
});

test("nonsense, and another ledger's cursor, are refused", async () => {
  await refusal(busy.events({ cursor: 'abc' }), 'VALIDATION_FAILED');
  await refusal(busy.events({ cursor: (await small.events({ limit: 1 })).next! }), 'VALIDATION_FAILED');
  await refusal(busy.events({ limit: 0 }), 'VALIDATION_FAILED');
});

test('holdings and lots as of a date', async () => {
  const on = async (as_of: string) =>
    (await small.holdings(CUSTOMER, { as_of })).items.map((it) => [it.product_id, it.qty, it.market_value]);
  assert.equal(await on('2025-01-01'), []);
  assert.equal(await on('2026-02-01'), [[BOND, '30000.00', null]]);
  assert.equal(await on('2026-03-01'), [[BOND, '50000.00', '51500.00']]);
  assert.equal(await on('2026-03-02'), [[STOCK, '53456.95', '50784.10']]);
  assert.equal(await on('2026-03-19'), [[STOCK, '54450.00', '54450.00']]);
  const { items } = await small.lots(CUSTOMER, { as_of: '2026-03-19' });
  assert.equal(
    items.map(({ remain_qty }) => remain_qty),
    ['53450.00', '1000.00'],
  );
});

test("a report has each fund's shares, cash, fees and rounding", async () => {
  const { funds } = await small.report({ from: '2026-03-02', to: '2026-03-20' });
  assert.equal(funds.map(withoutZeros), [
    {
      product_id: STOCK,
      ...{ in_qty: '54456.95', out_qty: '3006.95', closing_qty: '51450.00' },
      ...{
        subscribed_qty: '1000.00',
        converted_in_qty: '53456.95',
        redeemed_qty: '3000.00',
        adjusted_out_qty: '6.95',
      },
      ...{
        subscribe_amount: '1008.00',
        convert_in_amount: '50784.10',
        redeem_amount: '3000.00',
        net_cash: '48814.10',
      },
      ...{
        subscribe_fee: '8.00',
        diff_fee: '252.40',
        redeem_fee: '30.00',
        fee_to_fund: '30.00',
        rounding_diff: '-0.0026',
      },
    },
    {
      product_id: BOND,
      ...{
        opening_qty: '50700.00',
        out_qty: '50000.00',
        closing_qty: '700.00',
        converted_out_qty: '50000.00',
      },
      ...{
        convert_out_amount: '51500.00',
        net_cash: '-51036.50',
        redeem_fee: '463.50',
        fee_to_fund: '463.50',
      },
    },
  ]);
  await refusal(small.report({ from: '2026-03-02', to: '2026-03-01' }), 'VALIDATION_FAILED');
});

test('one period closes where the next opens, and the last with what customers hold', async () => {
  const first = await busy.report({ from: '2020-01-01', to: '2026-03-09' });
  const second = await busy.report({ from: '2026-03-10', to: '2026-12-31' });
  assert.equal(
    first.funds.map((it) => it.closing_qty),
    second.funds.map((it) => it.opening_qty),
  );
  const pages = await Promise.all(['CUST-1', 'CUST-2', 'CUST-3', 'CUST-LOW'].map((id) => busy.holdings(id)));
  for (const { product_id, closing_qty } of second.funds) {
    const held = pages.flatMap(({ items }) => items).filter((it) => it.product_id === product_id);
    assert.is(closing_qty, sharesText(sum(held.map(({ qty }) => qty))));
  }
  for (const it of first.funds) {
    assert.is(
      it.in_qty,
      sharesText(sum([it.subscribed_qty, it.converted_in_qty, it.loaded_qty, it.adjusted_in_qty])),
    );
    assert.is(it.out_qty, sharesText(sum([it.redeemed_qty, it.converted_out_qty, it.adjusted_out_qty])));
  }
});

test('holdings, reports and reconcile all count an opening lot from its first use, if that is earlier', async () => {
  const ledger = await openTestLedger();
  await seedFunds(ledger);
  await seedCustomer(ledger, CUSTOMER, [[BOND, '1000', '2026-03-09']]);
  await seedCustomer(ledger, 'CUST-2', [[BOND, '70', '2026-03-09']]);
  await ledger.trade({ customer_id: CUSTOMER, trade_type: 'redeem', product_id: BOND, qty: '400' });
  const shares = async (from: string, to: string) =>
    (await ledger.report({ from, to })).funds.flatMap((it) => [
      it.opening_qty,
      it.loaded_qty,
      it.out_qty,
      it.closing_qty,
    ]);
  assert.equal(await shares('2026-03-01', '2026-03-01'), []);
  assert.equal(await shares('2026-03-02', '2026-03-02'), ['0.00', '1000.00', '400.00', '600.00']);
  assert.equal(await shares('2026-03-03', '2026-03-09'), ['600.00', '70.00', '0.00', '670.00']);
  assert.equal(await shares('2026-03-01', '2026-03-31'), ['0.00', '1070.00', '400.00', '670.00']);
  const as_of = '2026-03-02';
  assert.is((await ledger.holdings(CUSTOMER, { as_of })).items[0]?.qty, '600.00');
  const csv = Buffer.from(`customer_id,product_id,qty\n${CUSTOMER},${BOND},600`);
  assert.equal((await ledger.reconcile(csv, { as_of })).differences, []);
  await ledger.close();
});

test('reconcile finds what differs, and what either side lacks', async () => {
  const csv = `客户号,基金代码,持有份额\n${CUSTOMER},3095,51450.01\n${CUSTOMER},110022,0\nCUST-9,110022,5\n`;
  const { ok, matched, differences } = await small.reconcile(Buffer.from(csv));
  assert.equal([ok, matched], [false, 1]);
  assert.equal(
    differences.map((it) => Object.values(it)),
    [
      [CUSTOMER, STOCK, '51450.00', '51450.01', '-0.01', 2],
      ['CUST-2', BOND, '700.00', null, '700.00', null],
      ['CUST-9', BOND, '0.00', '5.00', '-5.00', 4],
    ],
  );
});

test('reconcile adds up rows of one holding, takes a date, and refuses a bad file', async () => {
  const csv = `customer_id,product_id,qty\n${CUSTOMER},${BOND},30000\n${CUSTOMER},${BOND},20000\nCUST-2,${BOND},700`;
  const result = await small.reconcile(Buffer.from(csv), { as_of: '2026-03-01' });
  assert.equal([result.ok, result.matched, result.warnings.length], [true, 2, 1]);
  await refusal(small.reconcile(Buffer.from(csv.replace('700', 'many'))), 'VALIDATION_FAILED');
});

test('groups and the audit log see every write', async () => {
  const { items } = await small.groups({ product_id: STOCK, to: '2026-03-04' });
  assert.equal(
    items.map(({ trade_type }) => trade_type),
    ['subscribe', 'convert'],
  );
  const entries = await small.auditLog({ group_id: items[0]!.group_id });
  assert.equal(
    entries.items.map(({ actor, trace_id }) => [actor, trace_id]),
    [['test', 'trace-1']],
  );
});

test.run();
