import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { createImporter } from '../../src/features/imports/importer.js';
import { LedgerError } from '../../src/domain/errors.js';
import { IMPORT_KINDS } from '../../src/features/imports/schemas.js';
import { verbatim } from '../../src/messages/failure.js';
import { byteSize, type StoredEvent } from '../../src/stores/log/event-log.js';
import { envelopeOf } from '../../src/stores/log/framing.js';
import { CALLER, refusal } from '../support/ledger.js';
import { complaint, openImporting, withExample, withSeed, type ImportingLedger } from './support.js';

const PRODUCTS = 'product_id,name,product_type,risk_level,fund_company,ta_code,subscribe_fee_rate';
const FEES = 'product_id,min_hold_days,max_hold_days,rate';
const LOTS = 'customer_id,product_id,lot_id,qty,confirmed_at,cost_amount';
const HOLDINGS = 'customer_id,product_id,qty,cost_amount,as_of';
const ADJUSTMENTS = 'adjustment_id,customer_id,product_id,qty,date,reason';

const FILES = {
  calendar: '休市日期\n2026/1/1\n2026/5/1',
  products: `${PRODUCTS},min_hold_qty,income_from\n3095.OF,医疗,股票型,R4,华夏,TA,0.8%,100,\nB,债券,bond,r2,华夏,TA,0.003,,\nM,货币,money,R1,华夏,TA,0,,2026-02-27`,
  fees: `${FEES}\n003095.OF,7,,1%\n003095.OF,0,7,1.5%`,
  'subscription-fees':
    'product_id,min_amount,max_amount,rate,flat_fee\n3095,0,5000000,0.008,\n3095,5000000,,,1000',
  navs: 'product_id,nav_date,nav\n3095,20260227,0.95\n3095,20260226,0.94',
  dividends: '基金代码,除息日,每10份分红\n3095,2026-06-01,0.5',
  splits: '基金代码,折算日,折算比例\n3095,2026-07-01,2',
  income: '基金代码,净值日期,每万份收益\nM,2026-02-27,0.4\nM,2026-03-01,0.8',
  freezes: '客户编号,基金代码,冻结份额,冻结原因\nC1,3095,1,司法冻结\nC1,3095,2,司法冻结',
  'dividend-methods': '客户编号,基金代码,分红方式\nC1,3095,红利再投资\nC2,3095,现金分红',
  watchlist: 'entry_id,name,aliases\nW1,"Doe, John",Johnny Doe; J. Doe',
  distributors: '销售商代码,销售商名称\n002,东湖银行',
  customers: '客户编号,客户名称,风险等级,测评到期日\nC1,张三,C4,2027-01-01\nC2,李四,,',
  lots: `${LOTS}\nC1,3095,L1,100,2026-01-05,90\nC1,3095,L2,50,2026-01-06,45`,
  holdings: `${HOLDINGS},confirmed_at\nC2,3095,70,60,2026-02-27,2026-01-05`,
  adjustments: `${ADJUSTMENTS}\nA1,C1,3095,-20,2026-02-01,slip\nA2,C1,3095,5,2026-02-01,dividend`,
};

/** Actions and income need the calendar. */
const KINDS = new Set(['calendar', ...IMPORT_KINDS] as const);

const withFiles = withSeed(async (ledger) => {
  for (const kind of KINDS) await ledger.load(kind, FILES[kind]);
});

const held = (ledger: ImportingLedger, customerId: string) =>
  ledger.parts.core.inspect(customerId, ({ portfolio }) => portfolio.positions.get('003095')?.holding.qty);

test('every kind previews without storing, then stores, then changes nothing', async () => {
  const ledger = await openImporting();
  for (const kind of KINDS) {
    const rows = FILES[kind].split('\n').length - 1;
    const before = (await ledger.logged()).length;
    const preview = await ledger.load(kind, FILES[kind], { dryRun: true });
    assert.equal(
      [preview.changed, preview.preview[0]?.row, (await ledger.logged()).length],
      [rows, 2, before],
      kind,
    );

    await ledger.load(kind, FILES[kind], { fileName: 'a.csv' });
    const stored = await ledger.logged();
    const { sha256, ...summary } = JSON.parse(stored.at(-1)!.data);
    assert.equal(summary, { kind, file_name: 'a.csv', rows, changed: rows });
    assert.match(sha256, /^[0-9a-f]{64}$/);

    const again = await ledger.load(kind, FILES[kind]);
    assert.equal(
      [again.changed, again.unchanged, (await ledger.logged()).length],
      [0, rows, stored.length],
      kind,
    );
  }
  assert.equal([await held(ledger, 'C1'), await held(ledger, 'C2')], ['135.00', '70.00']);
  assert.equal((await ledger.parts.core.catalog()).watchlist.get('W1')?.aliases, ['Johnny Doe', 'J. Doe']);
  await ledger.close();
});

test('one bad row stores nothing, and is named', () =>
  withFiles(async (ledger) => {
    const before = (await ledger.logged()).length;
    const newLot = `${LOTS}\nC1,B,NEW,1,2026-01-05,1`;
    const cases = [
      ['lots', `${newLot}\nC9,B,L1,1,2026-01-05,1`, 'row 3, column customer_id: There is no customer C9'],
      ['lots', `${newLot}\nC2,Z,L1,1,2026-01-05,1`, 'row 3, column product_id: There is no product Z'],
      ['lots', `${newLot}\nC1,B,NEW,1,2026-01-05,1`, 'row 3, column lot_id: is already in row 2'],
      ['lots', `${FILES.lots.replace('L2,50', 'L2,51')}`, 'row 3, column lot_id: Lot L2 is already loaded'],
      [
        'holdings',
        `${HOLDINGS},confirmed_at\nC1,B,1,1,2026-01-05,\nC1,3095,1,1,2026-01-05,2026-01-05`,
        'row 3: Lot OPEN-003095 would add to opening shares',
      ],
      [
        'adjustments',
        `${ADJUSTMENTS}\nA3,C2,3095,-40,2026-02-01,x\nA4,C2,3095,-40,2026-02-01,x`,
        'row 3, column qty',
      ],
      [
        'adjustments',
        `${ADJUSTMENTS}\nA3,C2,3095,1,2099-02-01,x`,
        'row 2, column date: must not be in the future',
      ],
      ['customers', 'customer_id,name,risk_level\nC3,a,\nC4,b,C3', 'row 3, column risk_expires_at'],
      ['customers', 'customer_id,name\nC3,a\nC3,b', 'row 3, column customer_id: is already in row 2'],
      ['fees', `${FEES}\nB,0,7,0.015\nB,8,,0`, 'row 3, column min_hold_days: there is a gap'],
      ['fees', `${FEES}\nB,0,7,0.015\nB,6,,0`, 'row 3, column min_hold_days: the tier from 6 overlaps'],
      ['fees', `${FEES}\nB,0,,0.015\nZ,0,,0`, 'row 3, column product_id: there is no product Z'],
      [
        'subscription-fees',
        'product_id,min_amount,rate,flat_fee\nB,0,0.001,5',
        'row 2, column rate: give either',
      ],
    ] as const;
    for (const [kind, text, expected] of cases)
      assert.match(await complaint(ledger.load(kind, text)), expected);
    assert.is((await ledger.logged()).length, before);
  }));

test('an empty optional cell keeps the stored value', () =>
  withFiles(async (ledger) => {
    await ledger.load('products', `${PRODUCTS},min_hold_qty\n003095,新名,stock,R4,华夏,TA,0.008,`);
    const terms = (await ledger.parts.core.catalog()).products.get('003095')?.terms.at(-1)?.value;
    assert.equal([terms?.name, terms?.min_hold_qty], ['新名', '100.00']);
    assert.is((await ledger.load('customers', 'customer_id,name,risk_level\nC1,张三,')).changed, 0);
  }));

test('rates outside the regulation warn, and are kept', () =>
  withFiles(async (ledger) => {
    const product = await ledger.load('products', `${PRODUCTS}\nB,债券,bond,R2,华夏,TA,1.5%`);
    assert.match(product.warnings.join(), 'above the cap of 0.0030');
    const fees = await ledger.load('fees', `${FEES}\nB,0,7,0.5\nB,7,,0`);
    assert.match(fees.warnings.join(), /Row 2: .* is 50%.*Row 3: .* below the floor of 0.0100/);
    assert.equal([product.changed, fees.changed], [1, 2]);
  }));

test('a new watch-list entry is screened against existing customers', () =>
  withFiles(async (ledger) => {
    await ledger.load('watchlist', 'entry_id,name\nW2,Li Si');
    assert.equal(
      (await ledger.alerts()).items.map(({ customer_id }) => customer_id),
      ['C2'],
    );
  }));

test('a watch list is recorded even if its scan fails, and the retry scans', () =>
  withFiles(async (ledger) => {
    const customerNames = () =>
      Promise.reject(new LedgerError('PROJECTION_BEHIND', verbatim('The tables are down.')));
    const importer = createImporter({ ...ledger.parts, tables: { ...ledger.parts.tables, customerNames } });
    const request = { kind: 'watchlist', content: Buffer.from('entry_id,name\nW2,Li Si') } as const;
    await importer.importFile({ ...request, dryRun: true }, CALLER);
    await refusal(importer.importFile(request, CALLER), 'PROJECTION_BEHIND');
    assert.equal(
      (await ledger.logged()).slice(-2).map(({ type }) => type),
      ['WatchlistUpdated', 'FileImported'],
    );
    await ledger.importFile(request, CALLER);
    assert.is((await ledger.alerts()).items.length, 1);
  }));

test('a tier may say which of its limits it includes, but only as the ledger reads them', () =>
  withFiles(async (ledger) => {
    const fees = (min: string, max: string) =>
      ledger.load(
        'fees',
        `基金代码,持有天数下限${min},持有天数上限${max},赎回费率\n3095,0,7,1.5%\n3095,7,,1%`,
      );
    for (const [min, max] of [
      ['（含）', '（不含）'],
      ['(≥)', '(<)'],
    ] as const)
      assert.is((await fees(min, max)).changed, 0);
    for (const [min, max] of [
      ['(不含)', '(含)'],
      ['(>)', '(<=)'],
    ] as const)
      assert.match(
        await complaint(fees(min, max)),
        /min_hold_days: .* write \(含\).*max_hold_days: .* write \(不含\)/,
      );
    const content = [{ product_id: 'B', min_amount: 0, '金额上限(含)': null, rate: 0 }];
    assert.match(await complaint(ledger.importFile({ kind: 'subscription-fees', content })), 'write (不含)');
  }));

test('a new opening lot may be dated 30 days ahead, and a loaded one any time', () =>
  withFiles(async (ledger) => {
    // Today is 2026-03-02.
    assert.is((await ledger.load('lots', `${LOTS}\nC1,B,N1,1,2026-04-01,1`)).changed, 1);
    const cases = [
      ['lots', `${LOTS}\nC1,B,N2,1,2026-04-02,1`, 'confirmed_at: 2026-04-02'],
      ['holdings', `${HOLDINGS},confirmed_at\nC2,B,1,1,2026-01-05,2062-01-05`, 'confirmed_at: 2062-01-05'],
    ] as const;
    for (const [kind, text, named] of cases)
      assert.match(await complaint(ledger.load(kind, text)), `row 2, column ${named} is more than 30 days`);

    const lots = [{ lot_id: 'FAR', qty: '1.00', confirmed_at: '2062-01-05', cost_amount: '1.00' }];
    await ledger.parts.core.execute(
      'C1',
      { type: 'LoadOpeningLots', opening: { product_id: 'B', source: 'lots', lots } },
      CALLER,
    );
    assert.is((await ledger.load('lots', `${LOTS}\nC1,B,FAR,1,2062-01-05,1`)).unchanged, 1);
  }));

test('a calendar names the closures that it drops between its dates, and a year that it barely covers', () =>
  withFiles(async (ledger) => {
    const { warnings } = await ledger.load('calendar', 'date\n2026-04-06\n2026-12-31\n2027-01-01', {
      dryRun: true,
    });
    assert.match(warnings[1]!, 'stored closures become trading days: 2026-05-01.');
    assert.match(warnings[2]!, 'would close these trading days: 2026-04-06, 2026-12-31.');
    assert.match(warnings[0]!, 'only 1 of the days of 2027');
    assert.equal((await ledger.load('calendar', `${FILES.calendar}\n2026/10/1`)).warnings, []);
  }));

test("a calendar's footnote and total are passed over", () =>
  withFiles(async (ledger) => {
    const text = '日期,节日\n2026-01-01,元旦\n2026-05-01,劳动节\n合计,2\n注：以交易所公告为准';
    const { unchanged, warnings } = await ledger.load('calendar', text);
    assert.equal([unchanged, warnings], [2, ['Rows passed over as totals or notes: 4, 5.']]);
  }));

test('importing again completes an import that stopped at any step', async () => {
  const files = {
    lots: `${LOTS}\nC1,B,N1,1,2026-01-05,1\nC1,3095,N2,1,2026-01-05,1`,
    navs: 'product_id,nav_date,nav\n3095,2026-03-01,0.96',
  };
  for (const [kind, failing] of [
    ['lots', 'execute'],
    ['navs', 'changeCatalog'],
  ] as const) {
    await withFiles(async (ledger) => {
      const { core } = ledger.parts;
      let allowed = kind === 'lots' ? 1 : 0;
      const broken = {
        ...core,
        [failing]: (...args: any[]) =>
          allowed-- > 0
            ? (core[failing] as any)(...args)
            : Promise.reject(new LedgerError('LEDGER_UNAVAILABLE', verbatim('Nothing was stored.'))),
      };
      const importer = createImporter({ ...ledger.parts, core: broken });
      const stopped = importer.importFile({ kind, content: Buffer.from(files[kind]) }, CALLER);
      assert.match((await refusal(stopped, 'LEDGER_UNAVAILABLE')).message, 'may be stored. Import it again');
      assert.is((await ledger.load(kind, files[kind])).changed, 1);
      if (kind === 'lots') assert.is(await held(ledger, 'C1'), '136.00');
      else assert.is((await core.catalog()).products.get('003095')?.latestNav?.nav, '0.9600');
    });
  }
});

test('large files are cut into decisions of at most 256 KiB, never inside a schedule', () =>
  withExample(async (ledger) => {
    const lines = (count: number, line: (n: number) => string) =>
      Array.from({ length: count }, (_, n) => line(n)).join('\n');
    const longId = (n: number) => String(n).padStart(32, 'L');
    await ledger.load(
      'products',
      `${PRODUCTS}\n${lines(600, (n) => `P${n},${'名'.repeat(200)},bond,R2,c,t,0`)}`,
    );
    await ledger.load('fees', `${FEES}\n${lines(600, (n) => `P${n},0,7,0.015\nP${n},7,,0.01`)}`);
    await ledger.load(
      'lots',
      `${LOTS}\n${lines(2000, (n) => `CUST-1001,P1,${longId(n)},99999999999.99,2026-01-05,99999999999.99`)}`,
    );
    const day = (n: number) => new Date(n * 86_400_000).toISOString().slice(0, 10);
    for (const nav of ['1.1', '1.2']) {
      await ledger.load(
        'navs',
        `nav_date,nav\n${lines(nav === '1.1' ? 8000 : 700, (n) => `${day(n)},${nav}`)}`,
        { product: 'P2', correct: true },
      );
    }
    const decisions = new Map<string, StoredEvent[]>();
    for (const event of await ledger.logged()) {
      const id = envelopeOf(event)!.$correlationId;
      decisions.set(id, [...(decisions.get(id) ?? []), event]);
    }
    assert.ok(Math.max(...[...decisions.values()].map((events) => byteSize(events))) <= 256 * 1024);
    const { products } = await ledger.parts.core.catalog();
    for (let n = 0; n < 600; n++)
      assert.equal(
        products.get(`P${n}`)?.redemptionFees.map(({ value }) => value.length),
        [2],
      );
    assert.is(
      await ledger.parts.core.inspect(
        'CUST-1001',
        ({ portfolio }) => portfolio.positions.get('P1')?.holding.qty,
      ),
      '199999999999980.00',
    );
  }));

test('refuses wrong options', () =>
  withFiles(async (ledger) => {
    assert.match(await complaint(ledger.load('funds' as never, 'x')), /^kind: must be one of products, /);
    assert.match(
      await complaint(ledger.load('lots', FILES.lots, { product: 'B' })),
      'product: is only for navs',
    );
    assert.match(
      await complaint(ledger.load('navs', FILES.navs, { distributor: '002' })),
      'distributor: is only',
    );
    assert.match(
      await complaint(ledger.load('lots', FILES.lots, { heldSince: '2020-01-01' })),
      'only for holdings',
    );
    await refusal(ledger.importFile({ kind: 'lots', content: 'text' as never }), 'VALIDATION_FAILED');
  }));

test.run();
