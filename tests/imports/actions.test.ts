import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { actionsShown } from '../../src/features/imports/shown-actions.js';
import { BOND, CUSTOMER, seedNav, STOCK } from '../support/seed.js';
import { assertRefused, withExample, type ImportingLedger } from './support.js';

// It is Monday 2026-03-02. BOND has a holder and a NAV of 1.0300 for 03-01. STOCK has no holder.
const product = BOND;
const declared = async (ledger: ImportingLedger) =>
  (await ledger.actions(BOND)).items.map((it) => [it.ex_date, it.per_share ?? it.ratio, it.pay_date]);

test("reads Eastmoney's lists of dividends and splits, and an empty pay date keeps the stored one", () =>
  withExample(async (ledger) => {
    const reports = [
      await ledger.load(
        'dividends',
        '年份,权益登记日,除息日,每份分红,分红发放日\n2026年,2026-03-04,2026-03-04,每份派现金0.0190元,2026-03-10',
        { product },
      ),
      await ledger.load(
        'splits',
        '年份,拆分折算日,拆分类型,拆分折算比例\n2026年,2026-03-11,份额折算,1:1.234567891',
        { product },
      ),
      await ledger.load(
        'dividends',
        '基金代码,除息日,每10份分红(元)\n110022,20260304,0.125\n110022,20260305,1',
      ),
    ];
    assert.equal(
      reports.flatMap(({ warnings }) => warnings),
      [],
    );
    assert.equal(await declared(ledger), [
      ['2026-03-11', '1.234567891', null],
      ['2026-03-05', '0.1000', '2026-03-09'],
      ['2026-03-04', '0.0125', '2026-03-10'],
    ]);
  }));

test('a declaration that cannot stand is named by row and column', () =>
  withExample(async (ledger) => {
    await ledger.load('splits', 'ex_date,ratio\n2026-03-11,2', { product });
    const dividends = (row: string) =>
      `product_id,ex_date,per_share,per_10_shares,pay_date\n${STOCK},2026-03-04,0.1,,\n${BOND},${row}`;
    await assertRefused(ledger, [
      ['dividends', dividends('2026-03-07,0.1,,'), 'row 3, column ex_date: 2026-03-07 is not a trading day'],
      [
        'dividends',
        dividends('2031-03-05,0.1,,'),
        'row 3, column ex_date: The trading calendar does not cover 2031',
      ],
      ['dividends', dividends('2026-03-11,0.1,,'), 'row 3, column ex_date: already has a split'],
      ['dividends', dividends('2026-03-04,0.1,,2026-03-03'), 'row 3, column pay_date'],
      ['dividends', dividends('2026-03-04,,,'), 'row 3, column per_share: is missing'],
      ['dividends', dividends('2026-03-04,0.1,0.1,'), 'row 3, column per_10_shares: is not ten times'],
      [
        'dividends',
        dividends('2026-03-04,1.5,,'),
        'row 3, column per_share: pays 1.5000 for a share that is worth 1.0300',
      ],
      ['dividends', dividends('2026-03-04,每10份派现金0.5元,,'), 'is for ten shares, but its column is not'],
      ['splits', 'ex_date,ratio\n2026-03-04,2:1', 'could be read two ways', { product }],
      ['splits', 'ex_date,ratio\n2026-03-04,1:02', 'could be read two ways', { product }],
      [
        'calendar',
        'date\n2026-01-01\n2026-03-11',
        'row 3, column date: 2026-03-11 is the ex-date of a split',
      ],
    ]);
  }));

test('on a fixed day, force declares a dividend but no split', () =>
  withExample(async (ledger) => {
    ledger.clock.set('2026-03-02T20:00:00');
    await seedNav(ledger, BOND, '2026-03-02', '1.03');
    await ledger.confirm({ date: '2026-03-02' });
    const dividend = 'ex_date,per_share\n2026-03-02,0.05';
    await assertRefused(ledger, [
      ['dividends', dividend, 'which is fixed', { product }],
      ['splits', 'ex_date,ratio\n2026-03-02,2', 'which is fixed', { product, force: true }],
    ]);
    assert.is((await ledger.load('dividends', dividend, { product, force: true })).changed, 1);
  }));

const SHOWING = {
  distribution: '净值日期,单位净值,分红送配\n2026-03-02,1.03,nan\n2026-03-03,0.53,每份派现金0.5元',
  dividends_to_date: 'nav_date,unit_nav,accum_div\n20260302,1.03,0.2\n20260303,0.53,0.7',
  cumulative_nav: '净值日期,单位净值,累计净值\n2026-03-02,1.03,1.23\n2026-03-03,0.53,1.23',
};

test('a NAV that shows an undeclared dividend is refused with the row that declares it', () =>
  withExample(async (ledger) => {
    ledger.clock.set('2026-03-03T20:00:00');
    const row = `${BOND},2026-03-03,0.5000`;
    for (const [column, text] of Object.entries(SHOWING))
      await assertRefused(ledger, [
        ['navs', text, `row 3, column ${column}: shows a dividend`, { product }],
        ['navs', text, `"${row}"`, { product }],
      ]);
    assert.is(
      (await ledger.load('navs', SHOWING.distribution, { product, force: true, dryRun: true })).changed,
      2,
    );

    await ledger.load('dividends', 'ex_date,per_10_shares\n2026-03-03,0.5', { product });
    await assertRefused(ledger, [
      ['navs', SHOWING.distribution, 'but a dividend of 0.0500 is declared', { product }],
      [
        'navs',
        SHOWING.cumulative_nav,
        'more than 25% from the 1.0300 of 2026-03-02, allowing for',
        { product },
      ],
    ]);
    await ledger.load('dividends', `product_id,ex_date,per_share\n${row}`);
    for (const text of Object.values(SHOWING)) {
      const { changed, warnings } = await ledger.load('navs', text, { product, dryRun: true });
      assert.equal([changed, warnings], [2, []]);
    }
  }));

test('a declared split explains its own jump and no other, and history needs no declaration', () =>
  withExample(async (ledger) => {
    ledger.clock.set('2026-03-02T20:00:00');
    const navs = (row: string) => `FSRQ,DWJZ,FHSP\n${row}`;
    const split = navs('2026-03-02,0.5421,每份基金份额折算1.9份');
    await assertRefused(ledger, [
      ['navs', split, `"product_id,ex_date,ratio" and the row "${BOND},2026-03-02,1.9000"`, { product }],
    ]);
    await ledger.load('splits', 'ex_date,ratio\n2026-03-02,1.9', { product });
    await assertRefused(ledger, [['navs', navs('2026-03-02,1.03,'), 'allowing for the split', { product }]]);
    const reports = [
      await ledger.load('navs', split, { product }),
      await ledger.load('navs', navs('2020-02-17,1.129,每份派现金0.0190元'), { product }),
      await ledger.load('navs', navs('2026-03-02,0.93,每份派现金0.02元'), { product: STOCK }),
    ];
    assert.equal(
      reports.map(({ changed }) => changed),
      [1, 1, 1],
    );
  }));

test('a cumulative NAV shows a step, and not the daily drift in a fund that was once split', () => {
  const steps = (units: string[], cumulative: (unit: number, day: number) => number) => {
    const rows = units.map((nav, row) => ({
      row,
      nav_date: `2026-03-0${row + 1}`,
      nav,
      cumulative_nav: cumulative(Number(nav), row).toFixed(4),
    }));
    return actionsShown(rows, new Set(rows.map(({ nav_date }) => nav_date))).map((it) => [
      it.row,
      it.kind,
      String(it.size),
    ]);
  };
  const units = ['1.2001', '1.2467', '1.1873', '1.1874', '1.2109'];
  for (const ratio of [0.37, 1, 1.02, 3.5])
    assert.equal(
      steps(units, (unit) => unit * ratio + 0.3),
      [],
      String(ratio),
    );
  assert.equal(
    steps(units, (unit, day) => unit + (day < 4 ? 1.9 : 1.91)),
    [[4, 'dividend', '0.01']],
  );
  assert.equal(
    steps(['0.5000', '1.0000', '1.0200'], (unit, day) => (day ? unit / 2 : unit)),
    [[1, 'split', '0.5']],
  );
});

test('freezes and dividend methods reach their holding, and a row is frozen once', () =>
  withExample(async (ledger) => {
    const freezes = (...rows: string[]) =>
      [
        '客户编号,基金代码,冻结份额,冻结原因,冻结编号,冻结截止日期',
        ...rows.map((row) => `${CUSTOMER},110022,${row}`),
      ].join('\n');
    const file = freezes('100,司法冻结,,', '100,司法冻结,K1,2026/6/30');
    for (const changed of [2, 0]) assert.is((await ledger.load('freezes', file)).changed, changed);
    const { items } = await ledger.freezes(CUSTOMER);
    assert.equal(items.map(({ qty, ends_on }) => `${qty} ${ends_on}`).sort(), [
      '100.00 2026-06-30',
      '100.00 undefined',
    ]);
    await ledger.release(CUSTOMER, items[0]!.freeze_id);
    assert.match((await ledger.load('freezes', file)).warnings.join(), 'has been released');
    const methods = `客户编号,基金代码,分红方式\n${CUSTOMER},110022,红利再投资`;
    await assertRefused(ledger, [
      ['freezes', freezes('1,a,,', '1,a,,'), 'row 3, column client_request_id: is already in row 2'],
      ['freezes', freezes('1,a,,', '2,a,K1,'), 'row 3, column client_request_id: The key K1'],
      ['freezes', freezes('30000,a,,', '30000,b,,'), 'row 3, column qty'],
      ['freezes', freezes('1,a,,2026-03-01'), 'row 2, column ends_on'],
      [
        'dividend-methods',
        `${methods}\n${CUSTOMER},110022,现金分红`,
        'row 3, column product_id: is already in row 2',
      ],
      ['dividend-methods', methods.replace('红利再投资', '1'), 'row 2, column method'],
    ]);
    await ledger.load('dividend-methods', methods, { distributor: '002' });
    const chosen = await ledger.parts.core.inspect(CUSTOMER, ({ records }) => records.dividendMethods);
    assert.equal(
      chosen.map(({ distributorId, method }) => [distributorId, method]),
      [['002', 'reinvest']],
    );
  }));

test.run();
