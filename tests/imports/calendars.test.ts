import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { isOpenOn } from '../../src/domain/catalog/calendar.js';
import { refusal, resultOf } from '../support/ledger.js';
import { BOND, CUSTOMER, seedNav } from '../support/seed.js';
import { assertRefused, withExample, type ImportingLedger } from './support.js';

const PURCHASE = {
  customer_id: CUSTOMER,
  trade_type: 'subscribe',
  product_id: BOND,
  amount: '1000',
} as const;

async function openOn(ledger: ImportingLedger, ...dates: string[]) {
  const catalog = await ledger.parts.core.catalog();
  return dates.map((date) => isOpenOn(catalog, date));
}

// 4 March 2030 is a Monday.
const WEEK = ['2030-03-01', '2030-03-04', '2030-03-05', '2030-03-06', '2030-03-07'];
const FORMS = {
  tushare:
    'exchange,cal_date,is_open,pretrade_date\nSSE,20300306,1,20300304\nSSE,20300305,0,20300304\nSSE,20300304,1,20300301',
  uqer: 'exchangeCD,calendarDate,isOpen,isWeekEnd\nXSHG,2030-03-04,1,0\nXSHG,2030-03-05,0,0\nXSHG,2030-03-06,1,0',
  Chinese: '日期,是否休市\n2030/3/4,否\n2030/3/5,是\n2030/3/6,否',
  'trading days': ',trade_date\n0,2030-03-04\n1,2030-03-06',
};
for (const [form, text] of Object.entries(FORMS)) {
  test(`a calendar in the form of ${form} covers its own days and no others`, () =>
    withExample(async (ledger) => {
      const options = { tradingDays: form === 'trading days' };
      assert.match(
        (await ledger.load('calendar', text, options)).warnings.join(),
        'does not cover 2030-01-01',
      );
      assert.equal(await openOn(ledger, ...WEEK), [undefined, true, false, true, undefined]);
      assert.is((await ledger.load('calendar', text, options)).changed, 0);
    }));
}

test('a part of a year leaves the rest as it is', () =>
  withExample(async (ledger) => {
    await ledger.load('calendar', 'date\n2030-01-01\n2030-03-04\n2030-10-01');
    await ledger.load('calendar', FORMS.tushare);
    await ledger.load('calendar', 'date\n2030-10-02');
    const dates = ['2030-01-01', '2030-03-04', '2030-03-05', '2030-06-03', '2030-10-01', '2030-10-02'];
    assert.equal(await openOn(ledger, ...dates), [false, true, false, true, false, false]);
  }));

test('an order waits for the days that it needs, and the history verifies once more are known', () =>
  withExample(async (ledger) => {
    ledger.clock.set('2030-03-04T10:00:00');
    await ledger.load(
      'customers',
      `customer_id,name,risk_level,risk_expires_at\n${CUSTOMER},张三,C5,2031-01-01`,
    );
    await ledger.load('calendar', 'date,is_open\n2030-03-04,1\n2030-03-05,0');
    assert.match((await refusal(ledger.placeOrder(PURCHASE), 'CALENDAR_NOT_COVERED')).message, '2030-03-06');
    await ledger.load('calendar', 'date,is_open\n2030-03-06,1');
    const { group_id } = await resultOf(ledger.placeOrder(PURCHASE));
    ledger.clock.set('2030-03-04T20:00:00');
    await seedNav(ledger, BOND, '2030-03-04', '1');
    await ledger.confirm({ date: '2030-03-04' });
    assert.is((await ledger.load('calendar', 'date,is_open\n2030-03-07,0\n2030-03-08,1')).moved_orders, 0);
    const { trade_date, status } = await ledger.group(group_id);
    assert.equal([trade_date, status, (await ledger.verify()).ok], ['2030-03-04', 'completed', true]);
  }));

test('trading days are never taken for closures, nor closures for trading days', () =>
  withExample(async (ledger) => {
    const fortnight = [4, 5, 6, 7, 8, 11, 12, 13, 14, 15].map((day) => `2030/3/${day}`).join('\n');
    await assertRefused(ledger, [
      ['calendar', FORMS['trading days'], 'give --trading-days', { force: true }],
      ['calendar', '[{"交易日期":"2030-03-04"}]', 'give --trading-days'],
      ['calendar', `date\n${fortnight}`, 'give --trading-days'],
      ['calendar', 'date\n2030-01-01\n2030-05-01', 'leave out --trading-days', { tradingDays: true }],
      ['calendar', 'date,kind\n2030-03-04,1\n2030-03-05,0', 'may say whether the market is open'],
      ['calendar', 'date,is_open\n2030-03-04,1\n2030-03-05,', 'row 3, column is_open: has no value'],
      ['calendar', 'date,is_open\n2030-03-04,1\n2030-03-04,0', 'is already in row 2'],
      ['calendar', 'date,is_open\n2030-03-04,', 'row 2, column is_open: has no value'],
      ['calendar', 'date,is_open\n2030-03-09,1', 'is on a weekend'],
      ['calendar', 'exchange,cal_date,is_open\nHKEX,20300304,1', "another market's"],
      ['calendar', '日期,结束日期\n2030-10-01,2030-10-07', 'stands for several days'],
    ]);
  }));

test.run();
