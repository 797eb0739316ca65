import * as assert from 'uvu/assert';
import type { EventLog } from '../../src/stores/log/event-log.js';
import { CALLER, openTestLedger, resultOf } from '../support/ledger.js';
import { assertHas, convert, holdingOf, redeem, scenarios, subscribe } from '../support/scenario.js';
import { BOND, CUSTOMER, seedCustomer, seedNav, STOCK, type LotSeed } from '../support/seed.js';

const scenario = scenarios('views as of a date');

scenario('a view as of a date counts trades by trade date and opening lots by their own', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [
    [BOND, '100', '2026-01-01', '90'],
    [BOND, '50', '2026-02-01', '60'],
  ]);
  const { in_qty } = await resultOf(ledger.trade(convert('120')));
  ledger.clock.set('2026-03-03T10:00:00');
  await seedNav(ledger, BOND, '2026-03-03', '1.2');
  await ledger.trade(redeem('30'));
  const asOf = async (as_of: string) =>
    (await ledger.holdings(CUSTOMER, { as_of })).items.map((held) => [
      held.product_id,
      held.qty,
      held.cost_amount,
      held.nav,
    ]);
  assert.equal(await asOf('2025-12-31'), []);
  assert.equal(await asOf('2026-01-31'), [[BOND, '100.00', '90.00', null]]);
  assert.equal(await asOf('2026-03-01'), [[BOND, '150.00', '150.00', '1.0300']]);
  assert.equal((await asOf('2026-03-02'))[1], [BOND, '30.00', '30.00', '1.0300']);
  assert.equal(
    (await asOf('2026-03-03')).map(([id, qty]) => [id, qty]),
    [[STOCK, in_qty]],
  );
  assertHas((await ledger.lots(CUSTOMER, { as_of: '2026-03-02' })).items[1], {
    confirmed_at: '2026-02-01',
    remain_qty: '30.00',
  });
});

scenario('an opening lot that is used before its date counts from then', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '1000', '2026-03-03']]);
  await ledger.trade(redeem('400'));
  const on = async (as_of: string) => (await ledger.holdings(CUSTOMER, { as_of })).items;
  assert.equal(await on('2026-03-01'), []);
  for (const date of ['2026-03-02', '2026-03-03'])
    assertHas((await on(date))[0], { qty: '600.00', cost_amount: '600.00' });
});

/** The fund's shares at the end of a day, by everything that adds them up. */
async function sharesOn(ledger, day: string) {
  const period = { from: day, to: day };
  const file = [{ customer_id: CUSTOMER, product_id: BOND, qty: '0' }];
  return [
    (await ledger.holdings(CUSTOMER, { as_of: day })).items[0]?.qty,
    (await ledger.report(period)).funds[0]?.closing_qty,
    (await ledger.reconcile(file, { as_of: day })).differences[0]?.ledger_qty,
    (await ledger.statement(CUSTOMER, period)).closing[0]?.qty,
    (await ledger.register(BOND, { as_of: day })).total_qty,
  ].map((qty) => qty ?? '0.00');
}

const LOT = { customer_id: CUSTOMER, product_id: BOND, lot_id: 'L1', qty: '2000', cost_amount: '1000' };

/** Declares a split in two on 3 March, and moves the clock to the 5th. */
async function declareSplit(ledger) {
  await seedCustomer(ledger, CUSTOMER, []);
  await ledger.importFile({
    kind: 'splits',
    content: [{ product_id: BOND, ex_date: '2026-03-03', ratio: '2' }],
  });
  ledger.clock.set('2026-03-05T20:00:00');
  await seedNav(ledger, BOND, '2026-03-03', '0.515');
}

scenario('so does one that is split before its date, in every book', async (ledger) => {
  await declareSplit(ledger);
  await ledger.importFile({
    kind: 'lots',
    content: [{ ...LOT, confirmed_at: '2026-03-04', as_of: '2026-03-02' }],
  });
  await ledger.confirm({ date: '2026-03-03' });
  assert.equal(await sharesOn(ledger, '2026-03-02'), Array(5).fill('0.00'));
  assert.equal(await sharesOn(ledger, '2026-03-03'), Array(5).fill('4000.00'));
});

scenario(
  'a balance in new shares counts from its as_of, or its first use, and never before the split',
  async (ledger) => {
    await declareSplit(ledger);
    await ledger.confirm({ date: '2026-03-03' });
    await ledger.importFile({
      kind: 'lots',
      content: [{ ...LOT, confirmed_at: '2025-01-02', as_of: '2026-03-05' }],
    });
    assert.equal(await sharesOn(ledger, '2026-03-02'), Array(5).fill('0.00'));
    assert.equal(await sharesOn(ledger, '2026-03-05'), Array(5).fill('2000.00'));
    await seedNav(ledger, BOND, '2026-03-04', '0.515');
    await ledger.submitOrder({ ...redeem('400'), applied_at: '2026-03-04T10:00:00+08:00' });
    await ledger.confirm({ date: '2026-03-04' });
    assert.equal(await sharesOn(ledger, '2026-03-04'), Array(5).fill('1600.00'));
    assert.ok((await ledger.verify()).ok);
  },
);

const costOn = async (ledger, as_of) => (await ledger.holdings(CUSTOMER, { as_of })).items[0];

scenario('an order takes its part of the cost that the holding had on its trade date', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '1000', 400, '200']]);
  await ledger.placeOrder(redeem('300'));
  ledger.clock.set('2026-03-03T10:00:00');
  await ledger.trade(subscribe('10030'));
  await seedNav(ledger, BOND, '2026-03-02', '1.03');
  await ledger.confirm({ date: '2026-03-02' });
  assertHas(await costOn(ledger, '2026-03-02'), { qty: '700.00', cost_amount: '140.00' });
  assert.equal(await costOn(ledger, '2026-03-03'), await holdingOf(ledger));
});

scenario('so does a backdated adjustment, unless it states a cost', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '1000', 400, '200']]);
  await ledger.trade(subscribe('10030'));
  const adjust = (adjustment_id, date, qty, cost_amount?) => {
    const adjustment = {
      adjustment_id,
      product_id: BOND,
      distributor_id: 'direct',
      qty,
      date,
      reason: 'mistake',
      cost_amount,
    };
    return ledger.parts.core.execute(CUSTOMER, { type: 'AdjustShares', adjustment }, CALLER);
  };
  await adjust('A1', '2026-02-10', '-300.00');
  await adjust('A2', '2026-02-20', '-100.00', '15.00');
  assertHas(await costOn(ledger, '2026-02-10'), { qty: '700.00', cost_amount: '140.00' });
  assertHas(await costOn(ledger, '2026-02-20'), { qty: '600.00', cost_amount: '125.00' });
});

scenario('the pages of a list share one reading of the stream, until it changes', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, Array<LotSeed>(3).fill([BOND, '10', 400]));
  let eventsRead = 0;
  const readStream: EventLog['readStream'] = async (...call) => {
    const events = await ledger.parts.log.readStream(...call);
    // The log's guard reads one event at a time.
    if (call[2] > 1) eventsRead += events.length;
    return events;
  };
  const log = { ...ledger.parts.log, readStream, close: async () => {} };
  const node = await openTestLedger({ settings: ledger.env, log });
  const page = (cursor?: string) => node.lots(CUSTOMER, { as_of: '2026-03-02', limit: 2, cursor });
  const { next } = await page();
  eventsRead = 0;
  assertHas((await page(next!)).items[0], { lot_id: 'L3', remain_qty: '10.00' });
  assert.is(eventsRead, 0);
  await ledger.trade(redeem('25'));
  assertHas((await page(next!)).items[0], { lot_id: 'L3', remain_qty: '5.00' });
  await node.close();
});

scenario.run();
