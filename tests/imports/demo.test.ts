import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { DEMO_REQUEST, loadDemo } from '../../src/features/imports/demo.js';
import { refusal, resultOf } from '../support/ledger.js';
import { openImporting, withDemo, type ImportingLedger } from './support.js';

const DAY_MS = 86_400_000;
const convert = (ledger: ImportingLedger, customer_id: string, from: string, qty: string) =>
  resultOf(
    ledger.trade({
      customer_id,
      trade_type: 'convert',
      from_product_id: from,
      to_product_id: 'PROD-000198',
      qty,
    }),
  );

for (const time of [
  '2026-03-02T00:00:00',
  '2026-12-31T23:59:59',
  '2028-01-02T12:00:00',
  '2026-10-21T12:00:00',
  '2028-02-29T12:00:00',
  '2031-10-04T09:00:00',
]) {
  test(`gives the main example, and takes an order, when loaded at ${time}`, async () => {
    const ledger = await openImporting();
    ledger.clock.set(time);
    await loadDemo(ledger);
    const order = await resultOf(
      ledger.placeOrder({
        customer_id: 'CUST-1001',
        trade_type: 'redeem',
        product_id: 'PROD-000198',
        qty: '1000',
      }),
    );
    const { in_qty, nav_stale } = await resultOf(ledger.trade(DEMO_REQUEST));
    assert.equal([in_qty, nav_stale], ['53456.95', false]);
    // 20,000 × 0.05 buys 800 shares at 1.25, and 10,000 shares are split in two. The income is worked out apart, in cents.
    const { items } = await ledger.holdings('CUST-1009');
    assert.equal(items.map(({ product_id, qty }) => [product_id, qty]).sort(), [
      ['PROD-160120', '20000.00'],
      ['PROD-202108', '20800.00'],
      ['PROD-202305', '100000.00'],
    ]);
    assert.is(items.find(({ product_id }) => product_id === 'PROD-202305')?.unpaid_income, '124.09');
    assert.is(order.status, 'pending');
    if (time.startsWith('2026-03')) assert.is(order.trade_date, '2026-03-02');
    await ledger.close();
  });
}

test('reaches every fee tier, both minimum-holding actions, a block and alerts', () =>
  withDemo(async (ledger) => {
    const { lot_breakdown } = await convert(ledger, 'CUST-1002', 'PROD-110022', '50000');
    assert.equal(
      lot_breakdown?.map(({ fee_rate }) => fee_rate),
      ['0.0000', '0.0025', '0.0050', '0.0100', '0.0150'],
    );
    assert.is((await convert(ledger, 'CUST-1003', 'PROD-005827', '4500')).actual_qty, '5000.00');
    assert.is((await convert(ledger, 'CUST-1003', 'PROD-510300', '4500')).forced_redeem?.qty, '500.00');
    for (const customer_id of ['CUST-1004', 'CUST-1006']) {
      await refusal(
        ledger.trade({ customer_id, trade_type: 'subscribe', product_id: 'PROD-003095', amount: '100' }),
        'SUITABILITY_BLOCKED',
      );
    }
    await convert(ledger, 'CUST-1005', 'PROD-110022', '600000');
    const alerted = (await ledger.alerts()).items.map(({ customer_id }) => customer_id);
    assert.equal(alerted.sort(), ['CUST-1004', 'CUST-1005', 'CUST-1006', 'CUST-1007']);
  }));

test('shows one family at three distributors', () =>
  withDemo(async (ledger) => {
    const { items } = await ledger.holdings('CUST-1008');
    const shown = items.map(async ({ product_id, by_distributor }) => {
      const { family_id, share_class } = await ledger.product(product_id);
      return [family_id, share_class, by_distributor.map((it) => it.distributor_id).sort()];
    });
    assert.equal(await Promise.all(shown), [
      ['PROD-012001', 'A', ['002', 'direct']],
      ['PROD-012001', 'C', ['303']],
    ]);
  }));

test('is a no-op on a demo that has been used, also days later', () =>
  withDemo(async (ledger) => {
    await ledger.trade(DEMO_REQUEST);
    const before = (await ledger.logged()).length;
    ledger.clock.advance(40 * DAY_MS);
    await loadDemo(ledger);
    assert.is((await ledger.logged()).length, before);
  }));

test('resumes days later with the dates that it began with', async () => {
  const ledger = await openImporting();
  const { importFile } = ledger;
  ledger.importFile = (request, caller) =>
    request.kind === 'holdings' ? Promise.reject(new Error('power cut')) : importFile(request, caller);
  assert.match((await loadDemo(ledger).catch(String)) as string, 'power cut');
  ledger.importFile = importFile;
  ledger.clock.advance(2 * DAY_MS);
  await loadDemo(ledger);
  assert.is(await ledger.parts.core.inspect('CUST-1007', ({ portfolio }) => portfolio.positions.size), 1);
  assert.is(
    (await ledger.parts.core.catalog()).products.get('PROD-110022')?.latestNav?.nav_date,
    '2026-03-01',
  );
  await ledger.close();
});

test('resumes between its dividend and its split, and then verifies', async () => {
  const ledger = await openImporting();
  const { core } = ledger.parts;
  const { execute } = core;
  core.execute = (...args) =>
    args[1].type === 'SplitShares' ? Promise.reject(new Error('power cut')) : execute(...args);
  assert.match((await loadDemo(ledger).catch(String)) as string, 'power cut');
  core.execute = execute;
  ledger.clock.advance(400 * DAY_MS);
  await loadDemo(ledger);
  const { items } = await ledger.holdings('CUST-1009');
  assert.equal(items.map(({ qty }) => qty).sort(), ['100000.00', '20000.00', '20800.00']);
  assert.equal((await ledger.verify()).discrepancies, []);
  await ledger.close();
});

test('a demo from before there were dividends is left as it is', async () => {
  const ledger = await openImporting();
  const { importFile } = ledger;
  const isNewer = /PROD-202305|PROD-202108|PROD-160120|CUST-1009/;
  ledger.importFile = (request, caller) => {
    const lines = String(request.content)
      .split('\n')
      .filter((line) => !isNewer.test(line));
    return importFile({ ...request, content: Buffer.from(lines.join('\n')) }, caller);
  };
  await loadDemo(ledger);
  ledger.importFile = importFile;
  const before = (await ledger.logged()).length;
  await loadDemo(ledger);
  assert.equal(
    [(await ledger.logged()).length, (await ledger.parts.core.catalog()).products.size],
    [before, 16],
  );
  await ledger.close();
});

test('refuses a ledger that holds other data, and any log but the embedded one', async () => {
  const ledger = await openImporting();
  await ledger.load('customers', 'customer_id,name\nREAL,Somebody');
  const before = (await ledger.logged()).length;
  assert.match((await refusal(loadDemo(ledger), 'STATE_CONFLICT')).message, 'holds other data');
  Object.assign(ledger.parts.log, { kind: 'eventstore' });
  assert.match((await refusal(loadDemo(ledger), 'STATE_CONFLICT')).message, 'only into the embedded log');
  assert.is((await ledger.logged()).length, before);
  await ledger.close();
});

test.run();
