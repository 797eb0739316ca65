import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { assertHas } from '../support/assert-has.js';
import { CALLER, resultOf } from '../support/ledger.js';
import { BOND, CUSTOMER, seedFund, seedNav, STOCK } from '../support/seed.js';
import { complaint, withExample, type ImportingLedger } from './support.js';

// Today is Monday 2026-03-02, at 10:00. Both funds charge 1.5% under 7 days, and nothing from 365.
const HOLDINGS = '客户编号,基金代码,持有份额,持仓成本,持仓日期';
const PRODUCT = [
  '基金代码,基金名称,基金类型,风险等级,基金公司,TA代码,申购费率',
  'P,某基金,货币型,R1,某公司,TA,0',
];
const PURCHASE = {
  customer_id: CUSTOMER,
  trade_type: 'subscribe',
  product_id: BOND,
  amount: '1000',
} as const;

const stockLots = async (ledger: ImportingLedger) =>
  (await ledger.lots(CUSTOMER)).items.filter(({ product_id }) => product_id === STOCK);

test('distributors keep what a file leaves out, and direct stays active', () =>
  withExample(async (ledger) => {
    await ledger.load('distributors', '销售商代码,销售商名称,接口版本,自行评估适当性\n002,东湖银行,2.2,是');
    await ledger.load('distributors', 'distributor_id,name,active\n002,东湖,停用');
    assert.equal(await ledger.distributor('002'), {
      distributor_id: '002',
      name: '东湖',
      active: false,
      exchange_version: '22',
      assesses_customers: true,
    });
    const refused = (row: string) =>
      complaint(ledger.load('distributors', `distributor_id,name,active\n${row}`));
    assert.match(await refused('direct,直销,no'), 'row 2, column active: must be yes for direct');
    assert.match(await refused('2,东湖,yes'), 'row 2, column distributor_id: could be 002');
  }));

test('a product takes every term, in the words of a prospectus', () =>
  withExample(async (ledger) => {
    const load = (cells: Record<string, string>) =>
      ledger.load('products', `${PRODUCT[0]},${Object.keys(cells)}\n${PRODUCT[1]},${Object.values(cells)}`);
    await load({
      主基金代码: '012001',
      份额类别: 'C类',
      '最低申购金额(元)': '10',
      单日申购限额: '50000',
      锁定月数: '1年',
      净值有效天数: '7',
      巨额赎回比例: '20%',
      默认分红方式: '红利再投资',
      收益起始日: '2026/4/1',
      收益复利: '否',
      申购交收天数: 'T+1',
      赎回交收天数: 'T+7',
      转换交收天数: '4',
    });
    assertHas(await ledger.product('P'), {
      family_id: '012001',
      share_class: 'C',
      min_purchase_amount: '10.00',
      daily_purchase_limit: '50000.00',
      lock_months: 12,
      nav_stale_days: 7,
      large_redemption_threshold: '0.2000',
      dividend_method: 'reinvest',
      income_from: '2026-04-01',
      income_compounds: false,
      settle_purchase_days: 1,
      settle_redeem_days: 7,
      settle_convert_days: 4,
    });
    await load({ family_id: 'nan', 单日申购限额: '不限', 锁定天数: '30天' });
    assertHas(await ledger.product('P'), {
      family_id: '012001',
      daily_purchase_limit: '0.00',
      lock_months: 0,
      lock_days: 30,
    });
    assert.match(await complaint(load({ lock_months: '6', lock_days: '30' })), 'cannot go with lock_months');
    const bond = `${PRODUCT[0]},income_from\n${PRODUCT[1]?.replace('货币型', '债券型')},2026-04-01`;
    assert.match(await complaint(ledger.load('products', bond)), 'income_from: is only for a money fund');
  }));

test("an institution gets its own schedule, from the same file as everybody's", () =>
  withExample(async (ledger) => {
    await ledger.load('fees', `基金代码,持有天数下限,赎回费率,持有人类型\n${BOND},0,1%,\n${BOND},0,2%,机构`);
    const sale = { customer_id: CUSTOMER, trade_type: 'redeem', product_id: BOND, qty: '1000' } as const;
    // 1,000 shares at 1.03.
    assert.is((await ledger.quote(sale)).redeem_fee, '10.30');
    await ledger.load('customers', `客户编号,客户名称,客户类型\n${CUSTOMER},某公司,机构`);
    assert.is((await ledger.quote(sale)).redeem_fee, '20.60');
  }));

test('one fund is held, adjusted and reconciled at each distributor', () =>
  withExample(async (ledger) => {
    const rows = ['100,100,2026-03-01,', '20,20,2026-03-01,2', '3,3,2026-03-01,303'];
    const file = [`${HOLDINGS},销售商代码`, ...rows.map((row) => `${CUSTOMER},${STOCK},${row}`)].join('\n');
    await ledger.load('holdings', file, { force: true });
    assert.equal(Object.fromEntries((await stockLots(ledger)).map((it) => [it.lot_id, it.distributor_id])), {
      [`OPEN-${STOCK}`]: 'direct',
      [`OPEN.${STOCK}.002`]: '002',
      [`OPEN.${STOCK}.303`]: '303',
    });
    const debit = `调整编号,客户编号,基金代码,调整份额,调整日期,调整原因\nA1,${CUSTOMER},${STOCK},-5,2026-03-02,差错`;
    assert.match(
      await complaint(ledger.load('adjustments', debit, { distributor: '303' })),
      'row 2, column qty',
    );
    await ledger.load('adjustments', debit, { distributor: '002' });

    const theirs = [
      [BOND, 50_000, 'direct'],
      [STOCK, 100, null],
      [STOCK, 18, '2'],
    ].map(([product_id, qty, distributor_id]) => ({
      customer_id: CUSTOMER,
      product_id,
      qty,
      distributor_id,
    }));
    assert.ok((await ledger.reconcile(theirs.map(({ distributor_id, ...total }) => total))).ok);
    assert.equal(
      (await ledger.reconcile(theirs)).differences.map((it) => [it.distributor_id, it.difference]),
      [
        ['002', '-3.00'],
        ['303', '3.00'],
      ],
    );
  }));

test('a lot keeps its distributor, its as_of and its lock', () =>
  withExample(async (ledger) => {
    const load = (rest: string) =>
      ledger.load(
        'lots',
        `${HOLDINGS},销售商代码,批次编号,确认日期,解锁日期\n${CUSTOMER},${STOCK},5,5,${rest},N1,2025-06-02,2026-06-02`,
      );
    assert.match(await complaint(load('2026-03-03,002')), 'row 2, column as_of: 2026-03-03 is in the future');
    assert.match(
      await complaint(load('2026-03-02,9')),
      'row 2, column distributor_id: There is no distributor 9',
    );
    await load('2026-02-27,002');
    assertHas((await stockLots(ledger))[0], { distributor_id: '002', unlocks_on: '2026-06-02' });
    const stored = await ledger.parts.core.inspect(CUSTOMER, ({ records }) => records.openingLots.get('N1'));
    assert.is(stored?.as_of, '2026-02-27');
  }));

test('a holding that would pay as a new one needs its date, and stays as loaded', () =>
  withExample(async (ledger) => {
    const file = `${HOLDINGS}\n${CUSTOMER},${STOCK},100,90,2026-02-27`;
    assert.match(
      await complaint(ledger.load('holdings', file)),
      /row 2, column confirmed_at.*1\.5%.*--held-since.*--force/,
    );
    assert.match(
      await complaint(ledger.load('holdings', file, { heldSince: '2026-03-01' })),
      'is before 2026-03-01',
    );
    await ledger.load('holdings', file, { heldSince: '2020-01-02' });
    for (const options of [{}, { force: true }, { heldSince: '2020-01-02' }, { heldSince: '2021-01-04' }])
      assert.is((await ledger.load('holdings', file, options)).changed, 0);
    assert.match(
      await complaint(ledger.load('holdings', file, { distributor: '002', heldSince: '2020-01-02' })),
      'already loaded at direct',
    );
    assert.equal(
      (await stockLots(ledger)).map((it) => [it.confirmed_at, it.fee_rate]),
      [['2020-01-02', '0.0000']],
    );
  }));

test('a holding passes if it is old, loaded by an earlier release, or in a fund with no fees yet', () =>
  withExample(async (ledger) => {
    await seedFund(ledger, 'OLD');
    await seedFund(ledger, 'BARE', { fees: null });
    const lots = [{ lot_id: `OPEN-${STOCK}`, qty: '1.00', confirmed_at: '2026-02-27', cost_amount: '1.00' }];
    const opening = { product_id: STOCK, source: 'holdings', lots } as const;
    await ledger.parts.core.execute(CUSTOMER, { type: 'LoadOpeningLots', opening }, CALLER);
    const file = (oldAsOf: string) =>
      [
        HOLDINGS,
        ...[`OLD,1,1,${oldAsOf}`, `${STOCK},1,1,2026-02-27`, 'BARE,1,1,2026-02-27'].map(
          (row) => `${CUSTOMER},${row}`,
        ),
      ].join('\n');
    assert.match(await complaint(ledger.load('holdings', file('2025-03-03'))), /^row 2, .*0\.25%[^;]*$/);
    const { changed, warnings } = await ledger.load('holdings', file('2025-03-02'));
    assert.equal([changed, warnings.length], [2, 1]);
    assert.match(warnings.join(), /BARE.*no fees yet/);
  }));

test("today's NAV needs force before the cut-off, once the fund deals by orders", () =>
  withExample(async (ledger) => {
    const load = (fund: string, date: string, force = false) =>
      ledger.load('navs', `product_id,nav_date,nav\n${fund},${date},1.01`, { force });
    await ledger.placeOrder(PURCHASE);
    assert.is((await load(STOCK, '2026-03-02')).changed, 1);
    assert.match(await complaint(load(BOND, '2026-03-02')), /row 2, column nav_date: .*cut-off.*--force/);
    assert.is((await load(BOND, '2026-03-02', true)).changed, 1);
    assert.is((await load(BOND, '2026-03-02')).changed, 0);
    ledger.clock.set('2026-03-03T15:00:00');
    assert.is((await load(BOND, '2026-03-03')).changed, 1);
  }));

test('an adjustment in closed books needs force, and confirmed_at gives a later one its age', () =>
  withExample(async (ledger) => {
    ledger.clock.set('2026-03-02T20:00:00');
    await seedNav(ledger, STOCK, '2026-03-02', '0.95');
    await ledger.confirm({ date: '2026-03-02' });
    const load = (row: string, force = false) =>
      ledger.load(
        'adjustments',
        `客户编号,基金代码,调整份额,调整原因,调整编号,调整日期,确认日期\n${CUSTOMER},${STOCK},1,差错,${row}`,
        { force },
      );
    assert.match(await complaint(load('A1,2026-02-27,')), /row 2, column date: .*closed books.*--force/);
    await load('A1,2026-02-27,', true);
    await load('A2,2026-03-02,2025-01-06');
    assert.equal(
      (await stockLots(ledger)).map((it) => it.confirmed_at),
      ['2025-01-06', '2026-02-27'],
    );
  }));

test('a calendar warns of the days that it would close, and counts the orders that it moves', () =>
  withExample(async (ledger) => {
    ledger.clock.set('2026-03-02T16:00:00');
    const { group_id } = await resultOf(ledger.placeOrder(PURCHASE));
    const file = '休市日期\n2026-01-01\n2026-03-03\n2026-03-07';
    const { warnings } = await ledger.load('calendar', file, { dryRun: true });
    assert.match(warnings.join(), 'would close these trading days: 2026-03-03. ');
    assert.is((await ledger.load('calendar', file)).moved_orders, 1);
    assert.is((await ledger.group(group_id)).trade_date, '2026-03-04');
    assert.is((await ledger.load('calendar', file)).moved_orders, 0);
  }));

test.run();
