import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { eventsOf, ledgerOf, withText } from '../audit/forgery.js';
import { MONEY_FUND } from '../support/example.js';
import { resultOf } from '../support/ledger.js';
import { seedCalendar, seedCustomer, seedFund, seedNav } from '../support/seed.js';
import { seededOnce } from '../support/seeded.js';
import { openImporting } from './support.js';

// With no fees, 9,600.00 buys 10,000 shares at the wrong NAV of 0.96. At the right one, 1.20, it buys 8,000.
const FUND = 'F';
const NO_FEES = [{ min_hold_days: 0, max_hold_days: null, rate: '0.0000' }];

async function withBuyers(
  buyers: string[],
  run: (fixture: Awaited<ReturnType<typeof open>>) => Promise<void>,
) {
  const fixture = await open(buyers);
  await run(fixture).finally(() => fixture.ledger.close());
}

const withFund = seededOnce(async (ledger) => {
  await ledger.parts.tables.catchUp();
  await seedFund(ledger, FUND, { nav: '0.96', subscribe_fee_rate: '0.0000', fees: NO_FEES });
  await seedCalendar(ledger);
});

async function open(buyers: string[]) {
  const ledger = await openImporting({ settings: await withFund() });
  const trade = (customer_id: string) => ({ customer_id, product_id: FUND });
  const buy = (id: string) =>
    resultOf(ledger.trade({ ...trade(id), trade_type: 'subscribe', amount: '9600' }));
  for (const id of new Set(buyers)) await seedCustomer(ledger, id);
  for (const id of buyers) await buy(id);
  ledger.clock.set('2026-03-05T10:00:00');
  await seedNav(ledger, FUND, '2026-03-04', '1.25');
  const correct = (nav = '1.20', dryRun = false) =>
    ledger.load('navs', `product_id,nav_date,nav\n${FUND},2026-03-01,${nav}`, { correct: true, dryRun });
  return {
    ledger,
    buy,
    correct,
    sell: (id: string, qty: string) => ledger.trade({ ...trade(id), trade_type: 'redeem', qty }),
    reserve: (id: string, qty: string) => ledger.placeOrder({ ...trade(id), trade_type: 'redeem', qty }),
    freeze: (id: string, qty: string) =>
      ledger.freeze(id, { product_id: FUND, qty, reason: 'A court order' }),
    adjust: (content: unknown[]) => ledger.importFile({ kind: 'adjustments', content }),
    held: async (id: string) => (await ledger.holdings(id)).items[0]?.qty ?? '0.00',
  };
}

const owed = ({ affected_trades }) =>
  affected_trades
    .map((it) => [it.customer_id, it.shares_difference, it.shares_as_cash, it.cash_difference])
    .sort();

const waiting = ({ affected_trades }) =>
  affected_trades
    .flatMap((it) => (it.shares_waiting === '0.00' ? [] : `${it.customer_id} ${it.shares_waiting}`))
    .sort();

const HOLDERS = ['FROZEN', 'KEPT', 'PART', 'RESERVED', 'SOLD'];

test('sold shares are listed as cash, reserved and frozen ones wait, and the rest are put right', () =>
  withBuyers(HOLDERS, async ({ ledger, correct, sell, reserve, freeze, adjust, held }) => {
    const { freeze_id } = await freeze('FROZEN', '9900');
    await sell('PART', '9500');
    await reserve('RESERVED', '9999.99');
    await sell('SOLD', '10000');
    const expected = [
      ['FROZEN', '-2000.00', '0.00', '0.00'],
      ['KEPT', '-2000.00', '0.00', '0.00'],
      ['PART', '-500.00', '-1500.00', '-1800.00'],
      ['RESERVED', '-2000.00', '0.00', '0.00'],
      ['SOLD', '0.00', '-2000.00', '-2400.00'],
    ];
    assert.equal(owed(await correct('1.20', true)), expected);
    const report = await correct();
    assert.equal(owed(report), expected);
    assert.is((await adjust(report.adjustments)).changed, 4);
    assert.equal(await Promise.all(HOLDERS.map(held)), ['9900.00', '8000.00', '0.00', '9999.99', '0.00']);
    const again = await correct();
    assert.equal([owed(again), again.adjustments], [expected, []]);
    assert.equal(waiting(again), ['FROZEN -1900.00', 'RESERVED -1999.99']);
    await ledger.release('FROZEN', freeze_id);
    await adjust((await correct()).adjustments);
    assert.is(await held('FROZEN'), '8000.00');
    assert.equal((await ledger.verify()).discrepancies, []);
  }));

test("one holder's trades share the shares that are free", () =>
  withBuyers(['TWICE', 'TWICE'], async ({ correct, freeze, adjust, held }) => {
    await freeze('TWICE', '17000');
    const report = await correct();
    assert.equal(waiting(report), ['TWICE -1000.00']);
    await adjust(report.adjustments);
    assert.is(await held('TWICE'), '17000.00');
  }));

test('a later purchase does not turn a cash difference into an adjustment as well', () =>
  withBuyers(['SOLD'], async ({ correct, sell, buy }) => {
    await sell('SOLD', '10000');
    await correct();
    await buy('SOLD');
    const again = await correct();
    assert.equal([owed(again), again.adjustments], [[['SOLD', '0.00', '-2000.00', '-2400.00']], []]);
  }));

test('a holder who got too few shares is given them, sold or not, and gives them back in cash if need be', () =>
  withBuyers(['SOLD'], async ({ correct, sell, adjust, held }) => {
    await sell('SOLD', '10000');
    // 9,600 ÷ 0.80 = 12,000.
    await adjust((await correct('0.80')).adjustments);
    assert.is(await held('SOLD'), '2000.00');
    await sell('SOLD', '2000');
    assert.equal(owed(await correct('0.96')), [['SOLD', '2000.00', '-2000.00', '-1920.00']]);
  }));

test('adjustments stay at their distributor and out of closed books, and a credit keeps its age', () =>
  withBuyers([], async ({ ledger, adjust }) => {
    await seedCustomer(ledger, 'C');
    await ledger.load('distributors', 'distributor_id,name\n002,A bank');
    await ledger.placeOrder({
      customer_id: 'C',
      distributor_id: '002',
      trade_type: 'subscribe',
      product_id: FUND,
      amount: '1250',
    });
    ledger.clock.set('2026-03-10T20:00:00');
    for (const date of ['2026-03-05', '2026-03-09']) {
      await seedNav(ledger, FUND, date, '1.25');
      await ledger.confirm({ date });
    }
    const lotsAt = async (nav: string) => {
      const { adjustments } = await ledger.load(
        'navs',
        `product_id,nav_date,nav\n${FUND},2026-03-05,${nav}`,
        { correct: true },
      );
      assert.equal(
        adjustments.map(({ date }) => date),
        ['2026-03-10'],
      );
      await adjust(adjustments);
      return (await ledger.lots('C')).items.map((it) => [it.distributor_id, it.confirmed_at, it.remain_qty]);
    };
    // 1,250 buys 1,000 shares at 1.25, 1,250 at 1.00, and 625 at 2.00.
    assert.equal(await lotsAt('1.00'), [
      ['002', '2026-03-06', '1000.00'],
      ['002', '2026-03-06', '250.00'],
    ]);
    assert.equal(await lotsAt('2.00'), [
      ['002', '2026-03-06', '375.00'],
      ['002', '2026-03-06', '250.00'],
    ]);
    assert.equal((await ledger.verify()).discrepancies, []);
  }));

test('after a split the difference is in new shares, and what was adjusted before it is not adjusted again', () =>
  withBuyers(['EARLY', 'LATE', 'SOLD'], async ({ ledger, correct, sell, adjust, held }) => {
    await adjust((await correct()).adjustments.filter(({ customer_id }) => customer_id === 'EARLY'));
    await sell('SOLD', '10000');
    await ledger.load('splits', `product_id,ex_date,ratio\n${FUND},2026-03-06,2`);
    ledger.clock.set('2026-03-06T20:00:00');
    await seedNav(ledger, FUND, '2026-03-06', '0.625');
    await ledger.confirm({ date: '2026-03-06' });
    const report = await correct();
    assert.equal(owed(report), [
      ['EARLY', '-4000.00', '0.00', '0.00'],
      ['LATE', '-4000.00', '0.00', '0.00'],
      ['SOLD', '0.00', '-4000.00', '-2400.00'],
    ]);
    assert.is((await adjust(report.adjustments)).changed, 1);
    assert.equal(
      [await held('EARLY'), await held('LATE'), (await correct()).adjustments],
      ['16000.00', '16000.00', []],
    );
  }));

test('after a carry the adjustment is dated where it can be imported', () =>
  withBuyers(['C'], async ({ ledger, correct, adjust, held }) => {
    await seedNav(ledger, FUND, '2026-03-04', '1');
    await seedFund(ledger, FUND, { ...MONEY_FUND, nav: '', income_from: '2026-03-04' });
    await ledger.load('income', 'date,income_per_10000\n2026-03-04,0.5', { product: FUND });
    await ledger.carry({ date: '2026-03-04' });
    // 9,600 buys 9,600 shares at 1, and the carry of 0.50 stays.
    await adjust((await correct('1')).adjustments);
    assert.is(await held('C'), '9600.50');
  }));

test('a reinvestment is listed, and a cash dividend and a reversed trade are not', () =>
  withBuyers(['CASH', 'REINVESTS'], async ({ ledger, buy, adjust, held }) => {
    await ledger.reverse((await buy('CASH')).group_id, { reason: 'A slip' });
    const correct = (row: string) =>
      ledger.load('navs', `nav_date,nav\n${row}`, { product: FUND, correct: true });
    assert.equal((await correct('2026-03-04,1.15')).affected_trades, []);
    await ledger.load('dividend-methods', `customer_id,product_id,method\nREINVESTS,${FUND},reinvest`);
    await ledger.load('dividends', `product_id,ex_date,per_share\n${FUND},2026-03-06,0.05`);
    ledger.clock.set('2026-03-06T20:00:00');
    await seedNav(ledger, FUND, '2026-03-06', '1.25');
    await ledger.confirm({ date: '2026-03-06' });
    // 500.00 bought 400 shares at 1.25, and buys 416.67 at 1.20.
    const report = await correct('2026-03-06,1.20');
    assert.equal(owed(report), [['REINVESTS', '16.67', '0.00', '0.00']]);
    assert.match(report.warnings.join(), 'The dividend of F on 2026-03-06 keeps the NAV of 1.2500');
    await adjust(report.adjustments);
    assert.equal([await held('REINVESTS'), (await correct('2026-03-06,1.20')).adjustments], ['10416.67', []]);
    assert.equal((await ledger.verify()).discrepancies, []);
  }));

test('a damaged account is listed, and the others are put right', () =>
  withBuyers(['DAMAGED', 'KEPT'], async ({ ledger: sound }) => {
    const ledger = await ledgerOf(withText(await eventsOf(sound), 'LotCredited', '10000.00', '10001.00'));
    ledger.clock.set('2026-03-05T10:00:00');
    const content = [{ product_id: FUND, nav_date: '2026-03-01', nav: '1.20' }];
    const report = await ledger
      .importFile({ kind: 'navs', content, correct: true })
      .finally(() => ledger.close());
    assert.equal(owed(report), [['KEPT', '-2000.00', '0.00', '0.00']]);
    assert.equal(
      report.stopped_accounts.map((it) => [it.customer_id, it.error_code]),
      [['DAMAGED', 'STREAM_UNREADABLE']],
    );
  }));

test.run();
