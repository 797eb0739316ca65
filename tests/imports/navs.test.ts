import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { recordedNav } from '../../src/domain/catalog/nav-history.js';
import { DEMO_REQUEST } from '../../src/features/imports/demo.js';
import { resultOf } from '../support/ledger.js';
import { complaint, withDemo, type ImportingLedger } from './support.js';

// The demo is loaded on 2026-03-02, so its newest NAVs are dated 03-01.
const navs = (...rows: string[]) => `product_id,nav_date,nav\n${rows.join('\n')}`;
const navOn = (ledger: ImportingLedger, date: string) =>
  ledger.parts.core.inspectNavs('PROD-003095', (history) => recordedNav(history, date));
const correct = (ledger: ImportingLedger, row: string, dryRun = false) =>
  ledger.load('navs', navs(row), { correct: true, dryRun });

const LAYOUTS = {
  Eastmoney:
    ',净值日期,单位净值,累计净值,日增长率,申购状态,赎回状态,分红送配\n1,2020-01-03,1.132,1.374,0.09,限制大额申购,开放赎回,nan',
  akshare: '净值日期,单位净值,日增长率\n2020-01-03,1.132,0.09',
  tushare: 'ts_code,ann_date,nav_date,unit_nav,accum_nav,accum_div\n003095.OF,20200104,20200103,1.132,1.374,',
  Wind: 'F_INFO_WINDCODE,PRICE_DATE,ANN_DATE,F_NAV_UNIT,F_NAV_ACCUMULATED\n003095.OF,20200103,20200104,1.132,1.374',
};
for (const [vendor, text] of Object.entries(LAYOUTS)) {
  test(`reads the ${vendor} layout, and old NAVs leave the latest alone`, () =>
    withDemo(async (ledger) => {
      const report = await ledger.load('navs', text, { product: '3095' });
      assert.equal([report.changed, report.warnings, await navOn(ledger, '2020-01-03')], [1, [], '1.1320']);
      assert.is((await ledger.parts.core.catalog()).products.get('PROD-003095')?.latestNav?.nav, '0.9500');
    }));
}

test('a future date, a jump and a change are refused unless allowed', () =>
  withDemo(async (ledger) => {
    assert.match(
      await complaint(ledger.load('navs', navs('3095,2026-03-03,0.95'), { force: true })),
      'in the future',
    );
    assert.match(await complaint(ledger.load('navs', LAYOUTS.akshare)), '--product');
    for (const code of ['003095', '999999']) {
      const otherFund = LAYOUTS.Wind.replace('003095', code);
      assert.match(
        await complaint(ledger.load('navs', otherFund, { product: 'PROD-110022' })),
        'but --product says',
      );
    }
    assert.match(
      await complaint(ledger.load('navs', navs('3095,2026-03-01,0.96'))),
      /row 2, .*0\.9500.*--correct/,
    );
    assert.match(await complaint(ledger.load('navs', navs('3095,2026-03-02,1.1876'))), /row 2, .*--force/);
    assert.is(await navOn(ledger, '2026-03-02'), undefined);
    await ledger.load('navs', navs('3095,2026-03-02,1.1876'), { force: true });
    assert.is(await navOn(ledger, '2026-03-02'), '1.1876');
  }));

test('a correction lists the same trades on a dry run, for real and again, and its adjustments apply once', () =>
  withDemo(async (ledger) => {
    const { group_id } = await resultOf(ledger.trade(DEMO_REQUEST));
    const held = () =>
      ledger.parts.core.inspect(
        'CUST-1001',
        ({ portfolio }) => portfolio.positions.get('PROD-003095')?.holding,
      );
    const preview = await correct(ledger, '3095,2026-03-01,0.96', true);
    assert.is(await navOn(ledger, '2026-03-01'), '0.9500');
    // 50784.10 / 0.96 = 52900.10, against 53456.95.
    assert.equal(preview.affected_trades, [
      {
        group_id,
        customer_id: 'CUST-1001',
        trade_date: '2026-03-02',
        trade_type: 'convert',
        shares_difference: '-556.85',
        cash_difference: '0.00',
        shares_as_cash: '0.00',
        shares_waiting: '0.00',
      },
    ]);
    for (const changed of [1, 0]) {
      const report = await correct(ledger, '3095,2026-03-01,0.96');
      assert.equal([report.changed, report.adjustments], [changed, preview.adjustments]);
    }
    for (const changed of [1, 0]) {
      assert.is(
        (await ledger.importFile({ kind: 'adjustments', content: preview.adjustments })).changed,
        changed,
      );
    }
    assert.equal([(await held())?.qty, (await held())?.cost_amount], ['52900.10', '50784.10']);
    const settled = await correct(ledger, '3095,2026-03-01,0.96');
    assert.equal([settled.affected_trades.length, settled.adjustments], [1, []]);

    const undone = await correct(ledger, '3095,2026-03-01,0.95');
    await ledger.importFile({ kind: 'adjustments', content: undone.adjustments });
    assert.is((await held())?.qty, '53456.95');
  }));

test('a corrected out NAV changes the shares of a conversion and the cash of a redemption', () =>
  withDemo(async (ledger) => {
    await ledger.trade(DEMO_REQUEST);
    await ledger.trade({
      customer_id: 'CUST-1004',
      trade_type: 'redeem',
      product_id: 'PROD-110022',
      qty: '10000',
    });
    const { affected_trades, adjustments } = await correct(ledger, '110022,2026-03-01,1.04');
    // Conversion: 52000 − 156 − 312 = 51532, less a top-up of 254.85, buys 53975.95. Redemption: 10374 against 10274.25.
    assert.equal(
      affected_trades
        .map((trade) => [trade.customer_id, trade.shares_difference, trade.cash_difference])
        .sort(),
      [
        ['CUST-1001', '519.00', '0.00'],
        ['CUST-1004', '0.00', '99.75'],
      ],
    );
    assert.equal(
      adjustments.map(({ qty, cost_amount }) => [qty, cost_amount]),
      [['519.00', '493.05']],
    );
  }));

test.run();
