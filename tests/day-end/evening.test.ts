import * as assert from 'uvu/assert';
import { EVENING_STEPS } from '../../src/features/evening/schemas.js';
import { onBothEngines } from '../operations/support.js';
import { dividendOf, MONEY_FUND } from '../support/example.js';
import { refusal, type TestLedger } from '../support/ledger.js';
import { logPosition } from '../support/scenario.js';
import {
  BOND,
  CUSTOMER,
  seedAction,
  seedCustomer,
  seedDistributors,
  seedExample,
  seedFund,
  seedIncome,
  STOCK,
} from '../support/seed.js';
import { findMysql } from '../support/services.js';
import { assertVerifies, evening, place } from './steps.js';

const MONDAY = '2026-03-02';
const AMY = { actor: 'amy' };

const test = onBothEngines('the evening', await findMysql());

/** A test that is about what the tables give runs on MySQL too. */
function on(title: string, body: (ledger: TestLedger) => Promise<void>, { onMysqlToo = false } = {}) {
  for (const engine of onMysqlToo ? (['SQLite', 'MySQL'] as const) : (['SQLite'] as const))
    test.on(engine, title, async (open) => {
      const { ledger } = await open();
      await seedExample(ledger);
      await body(ledger);
    });
}

const redeem = (product_id: string, qty: string, customer_id = CUSTOMER) =>
  ({ customer_id, trade_type: 'redeem', product_id, qty }) as const;
const subscribe = (product_id: string, amount: string, distributor_id = 'direct') =>
  ({ customer_id: CUSTOMER, trade_type: 'subscribe', product_id, amount, distributor_id }) as const;

/** In the order files in, NAVs, what goes ex, the run, the carry, settlement, files out. */
async function statesOf(ledger: TestLedger, date = MONDAY) {
  const found = await ledger.evening({ date });
  return EVENING_STEPS.map((step) => found[step].state).join(' ');
}

const correct = (ledger: TestLedger, nav: string) =>
  ledger.importFile({ kind: 'navs', correct: true, content: [{ product_id: BOND, nav_date: MONDAY, nav }] });

on(
  'an evening goes from waiting to done, and what happens outside only on somebody’s word',
  async (ledger) => {
    await seedDistributors(ledger, 'BANK', 'SHOP');
    await seedAction(ledger, BOND, dividendOf(MONDAY, '0.01'));
    await place(ledger, subscribe(STOCK, '1000', 'BANK'));
    assert.is((await ledger.evening()).date, '2026-02-27');
    assert.is(await statesOf(ledger), 'waiting waiting waiting waiting none waiting waiting');

    await evening(ledger, MONDAY, { [BOND]: '1.0200' });
    const early = await ledger.evening();
    assert.equal(early.navs.missing, [{ product_id: STOCK, orders: 1, due_on: MONDAY }]);
    assert.equal(
      early.files_in.distributors.map((it) => `${it.distributor_id} ${it.orders}`),
      ['BANK 1', 'SHOP 0'],
    );
    assert.is(await statesOf(ledger), 'owed owed owed owed none waiting waiting');
    const both = { date: MONDAY, distributor_ids: ['BANK', 'SHOP'] };
    await refusal(ledger.signOff({ ...both, step: 'files_out' }), 'STATE_CONFLICT');
    await refusal(ledger.signOff({ ...both, step: 'settlement' }), 'VALIDATION_FAILED');
    await refusal(ledger.signOff({ ...both, step: 'files_in', date: '2026-03-03' }), 'VALIDATION_FAILED');
    await refusal(
      ledger.signOff({ ...both, step: 'files_in', distributor_ids: ['X'] }),
      'DISTRIBUTOR_NOT_FOUND',
    );
    await ledger.signOff({ ...both, step: 'files_in' }, AMY);
    await ledger.confirm({ date: MONDAY });
    await ledger.signOff({ date: MONDAY, step: 'settlement' }, AMY);
    assert.is(await statesOf(ledger), 'done owed done owed none done owed');

    // The settlement went out before this fund was fixed.
    await evening(ledger, MONDAY, { [STOCK]: '0.9500' });
    await ledger.confirm({ date: MONDAY });
    assert.is(await statesOf(ledger), 'done done done done none owed owed');
    assert.ok((await ledger.evening({ date: '2026-03-03' })).previous_is_unsigned);
    await ledger.signOff({ date: MONDAY, step: 'settlement', note: 'Sent again' }, AMY);
    const done = await ledger.signOff({ ...both, step: 'files_out' }, AMY);
    assert.ok(done.is_done);
    assert.equal([done.settlement.signed_off?.actor, done.run.orders], ['amy', { completed: 1 }]);

    const position = await logPosition(ledger);
    await ledger.signOff({ ...both, step: 'files_out' });
    assert.is(await logPosition(ledger), position);
    await ledger.signOff({ date: MONDAY, step: 'files_out', distributor_ids: ['SHOP'], withdraw: true });
    assert.is(await statesOf(ledger), 'done done done done none done owed');
    assert.is((await ledger.auditLog({ actor: 'amy' })).items.length, 4);
    await assertVerifies(ledger);
  },
  { onMysqlToo: true },
);

on('a fund that confirms a day later is not owed until the next evening', async (ledger) => {
  await seedFund(ledger, 'ABROAD', { confirm_days: 2 });
  await place(ledger, subscribe('ABROAD', '1000'));
  await evening(ledger, MONDAY, { [BOND]: '1.0300' });
  await ledger.confirm({ date: MONDAY });
  assert.is(await statesOf(ledger), 'none waiting none waiting none owed none');
  await evening(ledger, '2026-03-03', {});
  assert.is(await statesOf(ledger), 'none owed none owed none owed none');
  assert.equal((await ledger.evening()).run.earlier_days, [{ date: MONDAY, orders: 1 }]);

  // Tuesday's settlement went out before Monday's order in that fund was priced.
  const tuesday = { date: '2026-03-03' };
  await evening(ledger, tuesday.date, { [BOND]: '1.0300' });
  await ledger.confirm(tuesday);
  assert.is((await ledger.signOff({ ...tuesday, step: 'settlement' })).settlement.state, 'done');
  await ledger.importFile({ kind: 'navs', content: [{ product_id: 'ABROAD', nav_date: MONDAY, nav: '1' }] });
  await ledger.confirm(tuesday);
  assert.is((await ledger.evening(tuesday)).settlement.state, 'owed');
});

on('what went out is not signed off while an order of a fixed fund is missing from it', async (ledger) => {
  await seedDistributors(ledger, 'BANK');
  await seedFund(ledger, 'FEELESS', { fees: null });
  await seedCustomer(ledger, 'A', [['FEELESS', '1000', 30]]);
  await place(ledger, redeem('FEELESS', '100', 'A'));
  await evening(ledger, MONDAY, { [BOND]: '1.0300', FEELESS: '1.0000' });
  assert.is((await ledger.confirm({ date: MONDAY })).pending[0]?.error_code, 'FEE_RULE_MISSING');
  const { message } = await refusal(ledger.signOff({ date: MONDAY, step: 'settlement' }), 'STATE_CONFLICT');
  assert.match(message, 'lacks 1 pending order');
  const sent = await ledger.signOff({ date: MONDAY, step: 'files_out', distributor_ids: ['BANK'] });
  assert.is(sent.files_out.state, 'done');
});

on(
  'a dividend or a carry that comes after a sign-off makes it owed again, until a later day is fixed',
  async (ledger) => {
    await seedFund(ledger, 'CASH', MONEY_FUND);
    await seedCustomer(ledger, 'A', [['CASH', '10000', 30]]);
    await evening(ledger, MONDAY, { [BOND]: '1.0300', [STOCK]: '1', CASH: '1' });
    await seedIncome(ledger, 'CASH', { [MONDAY]: '0.5' });
    await ledger.confirm({ date: MONDAY });
    const payLate = (productId: string, date: string) =>
      seedAction(ledger, productId, dividendOf(MONDAY, '0.01'), true).then(() => ledger.confirm({ date }));
    const sign = async () => (await ledger.signOff({ date: MONDAY, step: 'settlement' })).settlement.state;
    const state = async () => (await ledger.evening({ date: MONDAY })).settlement.state;
    for (const change of [() => payLate(BOND, MONDAY), () => ledger.carry({ date: MONDAY })]) {
      assert.is(await sign(), 'done');
      await change();
      assert.is(await state(), 'owed');
    }
    await sign();
    await evening(ledger, '2026-03-03', { [BOND]: '1.0300', [STOCK]: '1' });
    await ledger.confirm({ date: '2026-03-03' });
    assert.is((await payLate(STOCK, '2026-03-03')).actions[0]?.status, 'finished');
    assert.is(await state(), 'done');
  },
);

on('a day with nothing to run owes its settlement only if that has a payment', async (ledger) => {
  await place(ledger, redeem(BOND, '50000'));
  await evening(ledger, MONDAY, { [BOND]: '1' });
  await ledger.confirm({ date: MONDAY });
  // The last shares are paid for on Thursday, three trading days later.
  const [tuesday, wednesday] = ['2026-03-03', '2026-03-04'];
  await evening(ledger, wednesday, {});
  assert.is(await statesOf(ledger, tuesday), 'none none none none none none none');
  await refusal(ledger.signOff({ date: tuesday, step: 'settlement' }), 'STATE_CONFLICT');
  assert.is(await statesOf(ledger, wednesday), 'none none none none none owed none');
  assert.ok((await ledger.signOff({ date: wednesday, step: 'settlement' })).is_done);
});

on('the evening does not list the days that were ever fixed', async (ledger) => {
  await evening(ledger, MONDAY, { [BOND]: '1.0300' });
  await ledger.confirm({ date: MONDAY });
  const { fixedDays } = await ledger.parts.core.catalog();
  Object.assign(fixedDays, { keys: () => assert.unreachable('That reads every page of the history.') });
  try {
    assert.is((await ledger.evening({ date: MONDAY })).run.fixed_funds, 1);
  } finally {
    Reflect.deleteProperty(fixedDays, 'keys');
  }
});

on(
  'a correction is owed until it is closed, and only as it was seen',
  async (ledger) => {
    await place(ledger, redeem(BOND, '1000'));
    await place(ledger, subscribe(BOND, '1003'));
    await evening(ledger, MONDAY, { [BOND]: '1.0000' });
    await ledger.confirm({ date: MONDAY });
    await correct(ledger, '1.0100');
    assert.equal(
      (await ledger.evening()).corrections.map((it) => it.product_id),
      [BOND],
    );
    const open = await ledger.correction(BOND);
    assert.equal(open.navs, [{ nav_date: MONDAY, previous_nav: '1.0000', nav: '1.0100' }]);
    // The seller's 1,000 shares were worth 10.00 more, less a fee of 0.5%. The buyer's 1,000.00 buys 990.10 shares.
    assert.equal([open.cash_to_pay, open.adjustments.map((it) => it.qty)], ['9.95', ['-9.90']]);
    assert.match(
      (await refusal(ledger.closeCorrection(BOND, { plan: open.plan }), 'STATE_CONFLICT')).message,
      'to adjust',
    );

    await ledger.importFile({ kind: 'adjustments', content: open.adjustments });
    assert.match(
      (await refusal(ledger.closeCorrection(BOND, { plan: open.plan }), 'STATE_CONFLICT')).message,
      'changed',
    );
    const { plan, adjustments, cash_to_pay } = await ledger.correction(BOND);
    assert.equal([adjustments, cash_to_pay], [[], '9.95']);
    assert.equal(await ledger.closeCorrection(BOND, { plan }), { closed: true });
    assert.equal(await ledger.closeCorrection(BOND, { plan }), { closed: false });
    assert.equal((await ledger.evening()).corrections, []);

    await correct(ledger, '1.0200');
    assert.equal((await ledger.correction(BOND)).navs, [
      { nav_date: MONDAY, previous_nav: '1.0100', nav: '1.0200' },
    ]);
    await assertVerifies(ledger);
  },
  { onMysqlToo: true },
);

on(
  'a carry is due at a month’s end, until it has reached every holding, and is held to its plan',
  async (ledger) => {
    await seedFund(ledger, 'CASH', MONEY_FUND);
    for (const id of ['A', 'B']) await seedCustomer(ledger, id, [['CASH', '10000', 30]]);
    const publish = async (from: number, to: number) => {
      const days = Array.from(
        { length: to - from + 1 },
        (_, index) => `2026-03-${String(from + index).padStart(2, '0')}`,
      );
      await evening(ledger, days.at(-1)!, {});
      await seedIncome(ledger, 'CASH', Object.fromEntries(days.map((day) => [day, '0.5'])));
    };
    const due = async () => (await ledger.evening({ date: '2026-03-31' })).carry.funds[0]?.due_through;
    await publish(2, 30);
    assert.is(await due(), null);
    const { missing_income } = (await ledger.evening({ date: '2026-03-31' })).navs;
    assert.equal(missing_income, [{ product_id: 'CASH', published_through: '2026-03-30' }]);
    await place(ledger, redeem('CASH', '100', 'B'));
    await publish(31, 31);
    assert.is(await due(), '2026-03-31');

    const carry = { date: '2026-03-31' };
    const { plan, funds } = await ledger.carry({ ...carry, dry_run: true });
    assert.equal([funds[0]?.holdings, funds[0]?.passed_over_count], [1, 1]);
    await ledger.carry({ ...carry, plan });
    assert.is(await due(), '2026-03-31');
    const stale = await ledger.carry({ ...carry, dry_run: true });
    await evening(ledger, '2026-03-31', { CASH: '1' });
    await ledger.confirm(carry);
    const position = await logPosition(ledger);
    await refusal(ledger.carry({ ...carry, plan: stale.plan }), 'STATE_CONFLICT');
    assert.is(await logPosition(ledger), position);
    await ledger.carry(carry);
    assert.is(await due(), null);
  },
);

on('an expiry ends the orders that its dry run listed, or none', async (ledger) => {
  const first = await place(ledger, redeem(BOND, '100'));
  ledger.clock.set('2026-03-05T10:00:00');
  await place(ledger, subscribe(STOCK, '1000'));
  const { plan, expired } = await ledger.expire({ dry_run: true });
  assert.equal(
    expired.map(({ group_id }) => group_id),
    [first],
  );
  ledger.clock.set('2026-03-12T10:00:00');
  await refusal(ledger.expire({ plan }), 'STATE_CONFLICT');
  assert.is((await ledger.group(first)).status, 'pending');
});

on('a run refuses its plan if an order came in while it was planning', async (ledger) => {
  await seedCustomer(ledger, 'LATE', [[BOND, '1000', 30]]);
  const first = await place(ledger, redeem(BOND, '100'));
  await evening(ledger, MONDAY, { [BOND]: '1.0000' });
  const { plan } = await ledger.confirm({ date: MONDAY, dry_run: true });
  const { tables } = ledger.parts;
  const { pendingOrders } = tables;
  const late = {
    ...redeem(BOND, '100', 'LATE'),
    applied_at: `${MONDAY}T14:00:00+08:00`,
    client_request_id: 'late',
  };
  Object.assign(tables, {
    pendingOrders: (through?: string) =>
      pendingOrders(through).finally(
        () => (Object.assign(tables, { pendingOrders }), ledger.submitOrder(late)),
      ),
  });
  await refusal(ledger.confirm({ date: MONDAY, plan }), 'STATE_CONFLICT');
  assert.is((await ledger.group(first)).status, 'pending');
});

test.run();
