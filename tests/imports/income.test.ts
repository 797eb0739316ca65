import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { addDays } from '../../src/domain/dates.js';
import { byteSize } from '../../src/stores/log/event-log.js';
import { BOND, CUSTOMER, seedNav } from '../support/seed.js';
import { assertRefused, withExample, type ImportingLedger } from './support.js';

// It is Monday 2026-03-02, at 10:00.
const product = 'M';
const PRODUCTS =
  'product_id,name,product_type,risk_level,fund_company,ta_code,subscribe_fee_rate,income_from,effective_from';
const fund = (from: string, id = product, type = 'money', effective = '') =>
  `${PRODUCTS}\n${id},A fund,${type},R1,A company,TA,0,${from},${effective}`;
const income = (...rows: string[]) => ['date,income_per_10000', ...rows].join('\n');
const EASTMONEY = `FSRQ,DWJZ,LJJZ,JZZZL,SGZT,SHZT
2026-03-01*,0.8031,1.4700,,开放申购,开放赎回
2026-02-27,-0.0120,1.4680,,开放申购,开放赎回
2026-02-26,0.4000,1.4650,,开放申购,开放赎回`;

const navsOf = async ({ parts: { core } }: ImportingLedger) => [
  await core.inspectNavs(product, ({ navs }) =>
    Object.fromEntries(Array.from(navs, ({ nav_date, figure }) => [nav_date, figure])),
  ),
  (await core.catalog()).products.get(product)?.latestNav?.nav_date,
];
const IMPLIED = [{ '2026-02-26': '1.0000', '2026-02-27': '1.0000' }, '2026-02-27'];

test("reads Eastmoney's income, which implies a NAV on trading days, and corrects a row only with consent", () =>
  withExample(async (ledger) => {
    await ledger.load('products', fund('2026-02-27'));
    const { changed, warnings } = await ledger.load('income', EASTMONEY, { product });
    assert.equal([changed, warnings, await navsOf(ledger)], [3, [], IMPLIED]);
    await assertRefused(ledger, [
      [
        'income',
        income('2026-02-26,0.4', '2026-02-27,0.5'),
        'row 3, column income_per_10000: 0.5000 differs',
        { product },
      ],
      [
        'income',
        income('2026-03-03,0.4', '2026-03-02,0.4'),
        'row 2, column date: 2026-03-03 is in the future',
        { product },
      ],
      ['income', income('2026-02-27,1.03'), 'row 2, column product_id', { product: BOND }],
      [
        'navs',
        EASTMONEY.replace('*', '').replace('-0.0120', '1'),
        'import the file as income',
        { product, force: true },
      ],
    ]);
    await ledger.load('income', income('2026-02-27,0.5'), { product, correct: true });
    assert.equal((await ledger.income(product)).items, [
      { date: '2026-03-01', income_per_10000: '0.8031', from: '2026-02-28' },
      { date: '2026-02-27', income_per_10000: '0.5000', from: '2026-02-27' },
      { date: '2026-02-26', income_per_10000: '0.4000', from: null },
    ]);
  }));

test('a missing trading day is refused, and so is a row that would close today early', () =>
  withExample(async (ledger) => {
    await ledger.load('products', fund('2026-02-28'));
    await ledger.placeOrder({
      customer_id: CUSTOMER,
      trade_type: 'subscribe',
      product_id: product,
      amount: '100',
    });
    const today = income('2026-03-01,0.8', '2026-03-02,0.4');
    await assertRefused(ledger, [
      [
        'income',
        income('2026-03-02,1.2'),
        'row 2, column date: would cover 2026-02-28 to 2026-03-02',
        { product },
      ],
      ['income', today, 'row 3, column date: 2026-03-02 is today', { product }],
    ]);
    ledger.clock.set('2026-03-02T20:00:00');
    assert.is((await ledger.load('income', today, { product })).changed, 2);
  }));

test('an import that stops at any step is completed by the next', async () => {
  for (const stopsAt of [2, 3])
    await withExample(async (ledger) => {
      await ledger.load('products', fund('2026-02-27'));
      const { core } = ledger.parts;
      const { changeCatalog, changeNavs } = core;
      let steps = 0;
      const stopping =
        (change) =>
        (...args) =>
          ++steps === stopsAt ? Promise.reject(new Error('power cut')) : change(...args);
      Object.assign(core, { changeCatalog: stopping(changeCatalog), changeNavs: stopping(changeNavs) });
      assert.match(
        (await ledger.load('income', EASTMONEY, { product }).catch(String)) as string,
        'power cut',
      );
      assert.ok((await ledger.load('income', EASTMONEY, { product })).changed > 0);
      assert.equal(
        [await navsOf(ledger), (await ledger.load('income', EASTMONEY, { product })).changed],
        [IMPLIED, 0],
      );
    });
});

test('years of rows for several funds are stored in decisions that fit', () =>
  withExample(async (ledger) => {
    const days = Array.from({ length: 4100 }, (_, n) => addDays('2026-03-01', -n));
    const ids = [product, 'N', 'O', 'P'];
    for (const id of ids) await ledger.load('products', fund(days.at(-1)!, id));
    const rows = ids.flatMap((id) => days.map((day) => `${id},${day},0.4321`));
    assert.is(
      (await ledger.load('income', ['product_id,date,income_per_10000', ...rows].join('\n'))).changed,
      16_400,
    );
    const stored = [...(await ledger.parts.core.catalog()).products.get('P')!.income].flatMap(
      ({ rows }) => rows,
    );
    assert.equal([stored.length, stored.every(({ from, date }) => from === date)], [4100, true]);
    assert.ok((await ledger.logged()).every((event) => byteSize([event]) < 256 * 1024));
  }));

test('income starts only at a NAV of 1 with no action open, and then neither its start nor the type changes', () =>
  withExample(async (ledger) => {
    await ledger.load('products', fund(''));
    const navs = (nav: string) => `nav_date,nav\n2026-02-27,${nav}`;
    await assertRefused(ledger, [
      ['navs', navs('0.4012'), 'row 2, column nav: 0.4012 is not 1 or 100', { product }],
    ]);
    assert.is((await ledger.load('navs', navs('0.4012'), { product, force: true, dryRun: true })).changed, 1);
    await ledger.load('navs', navs('100'), { product });
    await assertRefused(ledger, [
      ['products', fund('2026-03-03'), 'row 2, column income_from: needs a NAV of 1'],
    ]);

    ledger.clock.set('2026-03-02T20:00:00');
    await seedNav(ledger, product, '2026-03-02', '1');
    await ledger.confirm({ date: '2026-03-02' });
    await ledger.load('splits', 'ex_date,ratio\n2026-03-04,2', { product });
    await assertRefused(ledger, [
      ['products', fund('2026-03-03'), 'the split of 2026-03-04 is not finished'],
    ]);
    await ledger.withdrawAction({ product_id: product, ex_date: '2026-03-04' });
    await assertRefused(ledger, [
      ['products', fund('2026-03-02'), 'is on or before 2026-03-02, which is fixed'],
    ]);
    await ledger.load('products', fund('2026-03-03'));
    await ledger.load('products', fund('2026-03-02'), { force: true });

    await ledger.load('income', income('2026-03-02,0.4'), { product });
    await assertRefused(ledger, [
      ['products', fund('2026-03-05'), 'row 2, column income_from: cannot change', { force: true }],
      [
        'products',
        fund('2026-01-05', product, 'money', '2026-01-05'),
        'column income_from: would have no effect',
      ],
      ['products', fund('', product, 'bond'), 'row 2, column product_type: must stay money'],
    ]);
  }));

test.run();
