import * as assert from 'uvu/assert';
import type { EventLog } from '../../src/stores/log/event-log.js';
import { openTestLedger, refusal, type TestLedger } from '../support/ledger.js';
import {
  assertHas,
  convert,
  eventTypes,
  holdingOf,
  logPosition,
  redeem,
  scenarios,
  subscribe,
} from '../support/scenario.js';
import { BOND, CUSTOMER, seedCalendar, seedCustomer, seedFund, seedNav, STOCK } from '../support/seed.js';
import { confirmAsPlanned, place } from './steps.js';

const scenario = scenarios('the confirmation run');
const date = '2026-03-02';

async function evening(
  ledger: TestLedger,
  navs: Record<string, string> = { [BOND]: '1.03', [STOCK]: '0.95' },
) {
  ledger.clock.set(`${date}T20:00:00`);
  for (const [productId, nav] of Object.entries(navs)) await seedNav(ledger, productId, date, nav);
}

scenario(
  'an order gives the main example’s figures; a dry run shows them first and stores nothing',
  async (ledger) => {
    await seedCustomer(ledger, CUSTOMER, [
      [BOND, '30000', 100],
      [BOND, '20000', 3],
    ]);
    const groupId = await place(ledger, convert('50000'));
    await refusal(ledger.confirm({ date }), 'STATE_CONFLICT');
    await evening(ledger);
    const before = await logPosition(ledger);
    const dry = await ledger.confirm({ date, dry_run: true });
    assert.is(await logPosition(ledger), before);
    assertHas(await holdingOf(ledger), { qty: '50000.00', reserved_qty: '50000.00' });
    assert.equal(
      dry.funds.map((fund) => [fund.product_id, fund.net_redemption_qty, fund.redeem_fee]),
      [
        [STOCK, '-53456.95', '0.00'],
        [BOND, '50000.00', '463.50'],
      ],
    );
    assert.equal(await ledger.confirm({ date }), { ...dry, dry_run: false });
    assertHas(await ledger.group(groupId), {
      status: 'completed',
      in_qty: '53456.95',
      confirmed_at: '2026-03-03',
    });
    assert.equal(await eventTypes(ledger, groupId), [
      'ConvertRequested',
      'LotsDebited',
      'LotCredited',
      'ConvertCompleted',
    ]);
    assertHas(await ledger.confirm({ date }), {
      confirmed: 0,
      days: dry.days.map((day) => ({ ...day, ratio_source: 'fixed' })),
    });
  },
);

scenario('orders of one day are priced each alone, at that day’s NAV and not the latest', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '10', 400]]);
  const groups = [await place(ledger, redeem('1')), await place(ledger, redeem('1'))];
  await evening(ledger, { [BOND]: '1.005' });
  ledger.clock.set('2026-03-03T20:00:00');
  await seedNav(ledger, BOND, '2026-03-03', '1.2');
  assertHas((await ledger.confirm({ date: '2026-03-03' })).funds[0], { out_amount: '2.02' });
  for (const groupId of groups)
    assertHas(await ledger.group(groupId), { out_nav: '1.0050', out_amount: '1.01' });
});

scenario('an order that lacks a NAV holds back later ones out of its fund, and no others', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '100', 400]]);
  const [waiting, behind] = [await place(ledger, convert('10')), await place(ledger, redeem('10'))];
  await place(ledger, subscribe('100'));
  await evening(ledger, { [BOND]: '1.03' });
  const report = await ledger.confirm({ date });
  assert.equal(
    report.pending.map((order) => [order.group_id, order.error_code]),
    [
      [waiting, 'NAV_NOT_READY'],
      [behind, 'STATE_CONFLICT'],
    ],
  );
  assert.is(report.confirmed, 1);
  await evening(ledger);
  assertHas(await ledger.confirm({ date }), { confirmed: 2, pending: [] });
});

scenario('a dry run and a run over two days list the orders that wait in the same order', async (ledger) => {
  for (const id of ['A', 'B']) await seedCustomer(ledger, id);
  const buy = (customer_id: string) => place(ledger, subscribe('100', { customer_id }));
  const groups = [await buy('A'), await buy('B')];
  ledger.clock.set('2026-03-03T10:00:00');
  groups.push(await buy('A'));
  ledger.clock.set('2026-03-03T20:00:00');
  const { pending } = await confirmAsPlanned(ledger, { date: '2026-03-03' });
  assert.equal(
    pending.map((order) => order.group_id),
    groups,
  );
});

scenario('an order that lacks a fee rule waits for one', async (ledger) => {
  await seedFund(ledger, 'NEW', { fees: null });
  await seedCustomer(ledger, CUSTOMER, [['NEW', '100', 10]]);
  const groupId = await place(ledger, redeem('100', { product_id: 'NEW' }));
  await evening(ledger, { NEW: '1' });
  assertHas((await ledger.confirm({ date })).pending[0], { error_code: 'FEE_RULE_MISSING' });
  await seedFund(ledger, 'NEW', { nav: null });
  await ledger.confirm({ date });
  assertHas(await ledger.group(groupId), { redeem_fee: '1.00' });
});

scenario(
  'terms are those of the cut-off: a suspension before it fails an order, a fee change after it is too late',
  async (ledger) => {
    await seedCustomer(ledger, CUSTOMER, [[BOND, '200', 400]]);
    const [suspended, kept] = [await place(ledger, convert('100')), await place(ledger, redeem('100'))];
    ledger.clock.set(`${date}T14:00:00`);
    await seedFund(ledger, STOCK, { nav: null, can_subscribe: false });
    await evening(ledger);
    await seedFund(ledger, BOND, {
      nav: null,
      fees: [{ min_hold_days: 0, max_hold_days: null, rate: '0.0500' }],
    });
    assert.equal(
      (await ledger.confirm({ date })).failed.map((order) => order.group_id),
      [suspended],
    );
    assertHas(await ledger.group(suspended), { status: 'failed', error_code: 'PRODUCT_NOT_SUBSCRIBABLE' });
    assertHas(await ledger.group(kept), { redeem_fee: '0.00' });
    assertHas(await holdingOf(ledger), { qty: '100.00', reserved_qty: '0.00' });
  },
);

scenario(
  'once a day is fixed, neither a corrected NAV nor back-dated fees reach its remaining orders',
  async (ledger) => {
    await seedCustomer(ledger, CUSTOMER, [[BOND, '100', 400]]);
    const groupId = await place(ledger, convert('100'));
    await evening(ledger, { [BOND]: '1.03' });
    await ledger.confirm({ date });
    await seedFund(ledger, BOND, {
      nav: null,
      effectiveFrom: date,
      fees: [{ min_hold_days: 0, max_hold_days: null, rate: '0.0500' }],
    });
    await evening(ledger, { [BOND]: '1.04', [STOCK]: '0.95' });
    await ledger.confirm({ date });
    assertHas(await ledger.group(groupId), { out_nav: '1.0300', redeem_fee: '0.00' });
  },
);

scenario(
  'once a day is fixed, a new closure still moves the confirmation of its remaining orders',
  async (ledger) => {
    await seedCustomer(ledger, CUSTOMER, [[BOND, '100', '2026-02-25']]);
    const groupId = await place(ledger, convert('100'));
    await evening(ledger, { [BOND]: '1.03' });
    await ledger.confirm({ date });
    await seedCalendar(ledger, ['2026-01-01', '2026-03-03']);
    await evening(ledger);
    await ledger.confirm({ date });
    // Seven days at 1.0%. Confirmed a day sooner, it would be six at 1.5%.
    assertHas(await ledger.group(groupId), { confirmed_at: '2026-03-04', redeem_fee: '1.03' });
    assert.equal((await ledger.verify()).discrepancies, []);
  },
);

scenario('the minimum holding applies at confirmation', async (ledger) => {
  await seedFund(ledger, BOND, { nav: null, min_hold_qty: '50.00' });
  await seedCustomer(ledger, CUSTOMER, [[BOND, '100', 400]]);
  const groupId = await place(ledger, redeem('60'));
  assertHas(await holdingOf(ledger), { reserved_qty: '60.00' });
  await evening(ledger);
  await ledger.confirm({ date });
  assertHas(await ledger.group(groupId), { actual_qty: '100.00', forced_full_transfer: true });
});

scenario(
  'a large redemption cuts each order, defers only a redemption’s rest, and is fixed once',
  async (ledger) => {
    await seedFund(ledger, BOND, { nav: null, min_hold_qty: '90.00', min_redeem_qty: '99.00' });
    await seedCustomer(ledger, CUSTOMER, [[BOND, '200', 400]]);
    const groups = [await place(ledger, redeem('99.99')), await place(ledger, convert('100'))];
    await evening(ledger, { [STOCK]: '0.95' });
    await refusal(ledger.confirm({ date, ratios: { [BOND]: '0.8' } }), 'NAV_NOT_READY');
    await evening(ledger);
    await ledger.confirm({ date, ratios: { [BOND]: '0.8' } });
    assertHas(await ledger.group(groups[0]!), {
      requested_qty: '99.99',
      actual_qty: '79.99',
      ratio: '0.8000',
    });
    assertHas(await ledger.group(groups[1]!), { actual_qty: '80.00', forced_full_transfer: false });
    assertHas(await holdingOf(ledger), { qty: '40.01', free_qty: '20.01' });
    await refusal(ledger.confirm({ date, ratios: { [BOND]: '0.9' } }), 'STATE_CONFLICT');
    await ledger.confirm({ date, ratios: { [BOND]: 0.8 } });
  },
);

scenario(
  'a run that dies, and then two at once, confirm each order once at the first run’s ratio',
  async (ledger) => {
    const customers = Array.from({ length: 30 }, (_, index) => `C${index}`);
    for (const customer_id of [...customers, 'IDLE'])
      await seedCustomer(ledger, customer_id, [[BOND, '100', 400]]);
    for (const customer_id of customers) await place(ledger, redeem('50', { customer_id }));
    await evening(ledger);
    const { log } = ledger.parts;
    const node = (overrides: Partial<EventLog>) =>
      openTestLedger({
        settings: ledger.env,
        now: ledger.clock.now,
        tables: ledger.parts.tables,
        log: { ...log, ...overrides },
      });
    let appendsLeft = 11;
    const dying = await node({
      append: async (...call) =>
        appendsLeft-- > 0 ? log.append(...call) : { status: 'refused', cause: 'killed' },
    });
    await refusal(dying.confirm({ date, ratios: { [BOND]: '0.5' } }), 'LEDGER_UNAVAILABLE');

    const streamsRead = new Set<string>();
    const other = await node({
      readStream: (...call) => (streamsRead.add(call[0]), log.readStream(...call)),
    });
    const [first, second] = await Promise.all([other.confirm({ date }), ledger.confirm({ date })]);
    assert.is(first.confirmed + second.confirmed, 20);
    assert.not(streamsRead.has('account-IDLE'));
    for (const id of customers)
      assertHas(await holdingOf(ledger, BOND, id), { qty: '75.00', reserved_qty: '25.00' });
  },
);

scenario(
  'an order is overdue 24 hours after its confirmation day, and expires unless a run could confirm it',
  async (ledger) => {
    await seedCustomer(ledger, CUSTOMER, [[BOND, '100', 400]]);
    const [stuck, behind] = [await place(ledger, convert('10')), await place(ledger, redeem('20'))];
    await evening(ledger, { [BOND]: '1.03' });
    ledger.clock.set('2026-03-04T23:59:59');
    assertHas(await ledger.expire(), { expired: [], confirmable: [] });
    assertHas(await ledger.status({ wait: true }), { pending_orders: 2, overdue_orders: 0 });
    ledger.clock.set('2026-03-05T00:00:00');
    assertHas(await ledger.status({ wait: true }), { overdue_orders: 2 });
    const dry = await ledger.expire({ dry_run: true });
    assert.equal(
      [dry.expired, dry.confirmable].map((orders) => orders.map((order) => order.group_id)),
      [[stuck], [behind]],
    );
    assertHas(await ledger.group(stuck), { status: 'pending' });
    assert.equal(await ledger.expire(), { ...dry, dry_run: false });
    assertHas(await ledger.group(stuck), { status: 'expired' });
    assertHas(await holdingOf(ledger), { reserved_qty: '20.00' });
    assertHas(await ledger.confirm({ date }), { confirmed: 1 });
  },
);

scenario('correcting the NAV of a fixed day says what becomes of its pending orders', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '100', 400]]);
  await place(ledger, convert('100'));
  await evening(ledger, { [BOND]: '1.2' });
  await ledger.confirm({ date });
  const content = [{ product_id: BOND, nav_date: date, nav: '1.02' }];
  assert.match(
    (await ledger.importFile({ kind: 'navs', content, correct: true })).warnings.join(),
    'fixed at 1.2000',
  );
});

scenario('a day’s confirmations fill their pages with its orders, and with nothing else', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '100', 400]]);
  const orders = [];
  for (const qty of ['1', '2', '3']) {
    orders.push(await place(ledger, redeem(qty)));
    await Promise.all([ledger.trade(redeem('1')), ledger.trade(redeem('1'))]);
  }
  await ledger.cancel(orders[1]);
  await evening(ledger);
  await place(ledger, redeem('4'));
  await ledger.confirm({ date });
  const first = await ledger.confirmations({ date, limit: 2 });
  const last = await ledger.confirmations({ date, limit: 2, cursor: first.next! });
  assert.equal(
    [first, last].map(({ items }) => items.map(({ group_id, status }) => `${group_id} ${status}`)),
    [[`${orders[0]} completed`, `${orders[1]} cancelled`], [`${orders[2]} completed`]],
  );
  assert.is(last.next, null);
});

scenario.run();
