import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { assertVerifies, evening, sheetOf } from '../day-end/steps.js';
import { dividendOf, MONEY, MONEY_FUND, splitOf } from '../support/example.js';
import { openTestLedger, refusal, tempFolder, type TestLedger } from '../support/ledger.js';
import { assertHas, logPosition, scenarios } from '../support/scenario.js';
import {
  BOND,
  seedAction,
  seedCalendar,
  seedCustomer,
  seedFund,
  seedIncome,
  STOCK,
} from '../support/seed.js';
import { withDatabase } from '../support/tables.js';
import {
  application,
  assertRecords,
  gb,
  HOLDER,
  inbox,
  MONDAY,
  opening,
  read,
  seedExchange,
  THURSDAY,
  TUESDAY,
  WEDNESDAY,
  written,
} from './files.js';

const scenario = scenarios('exchange files, there and back');
const blanks = (count: number) => ' '.repeat(count);
const zeros = (count: number) => '0'.repeat(count);

async function deal(ledger: TestLedger, date: string, navs: Record<string, string> = {}, rest = {}) {
  await evening(ledger, date, { [BOND]: '1.25', [STOCK]: '1', ...navs });
  await ledger.confirm({ date, ...rest });
}

const A_DAY = {
  '03': [
    application('11', '022', { TAAccountID: '', TransactionAccountID: 'T2', ApplicationAmount: '10030' }),
    application('12', '024', { ApplicationVol: '10000', LargeRedemptionFlag: '1' }),
    application('13', '036', { ApplicationVol: '8000', CodeOfTargetFund: '003095' }),
    application('14', '039', { ApplicationAmount: '10003', DiscountRateOfCommission: '0.1' }),
    application('15', '031', { ApplicationVol: '500', FrozenCause: '2' }),
    application('16', '026', {
      ApplicationVol: '1000',
      TargetDistributorCode: '303',
      TargetTransactionAccountID: 'T9',
    }),
    application('17', '029', { DefDividendMethod: '0' }),
    application('18', '024', { ApplicationVol: '10500' }),
    application('19', '052', { OriginalAppSheetNo: '18', TransactionTime: '' }),
    application('20', '024', { ApplicationVol: '10500.01' }),
  ],
  '01': [
    opening('1', {
      Address: '北京市东城区某街1号',
      MobileTelNo: '13800138000',
      DepositAcct: '6222020200112233445',
    }),
  ],
};

scenario('a day of every kind of application comes back as its confirmations', async (ledger) => {
  await seedExchange(ledger, '22');
  const { paths } = inbox(A_DAY);
  const before = await logPosition(ledger);
  const { plan, ...dry } = await ledger.readExchange({ paths, dry_run: true });
  assert.is(await logPosition(ledger), before);
  assert.equal(await ledger.readExchange({ paths, plan }), { ...dry, dry_run: false });
  assertHas(dry, { records: 11, accepted: 10, refused: 1, waiting: 0, confirm_dates: [TUESDAY] });

  const folder = tempFolder();
  const early = await refusal(
    ledger.writeExchange({ date: TUESDAY, distributor: '002', folder }),
    'STATE_CONFLICT',
  );
  assert.match(early.message, 'confirm --date 2026-03-02');
  assert.equal(readdirSync(folder), []);

  await deal(ledger, MONDAY);
  const { records, lines, bytes, report } = await written(ledger, TUESDAY);
  const id = records['02']![0]!.TAAccountID!;
  assert.match(id, /^[1-9]\d{11}$/);
  assertHas(await ledger.customer(id), { name: '张三', holder_type: 'individual' });
  assertRecords(
    records['04'],
    'AppSheetSerialNo BusinessCode ReturnCode ConfirmedVol ConfirmedAmount Charge NAV',
    [
      '11 122 0000 8000.00 10030.00 30.00 1.2500',
      '12 124 0000 10000.00 12437.50 62.50 1.2500',
      '13 136 0000 8000.00 10000.00 99.21 1.2500',
      '14 139 0000 8000.00 10003.00 3.00 1.2500',
      '15 131 0000 500.00 0.00 0.00 0.0000',
      '16 126 0000 1000.00 0.00 0.00 0.0000',
      '17 129 0000 0.00 0.00 0.00 0.0000',
      '18 124 0409 0.00 0.00 0.00 0.0000',
      '19 152 0000 0.00 0.00 0.00 0.0000',
      '20 124 0001 0.00 0.00 0.00 0.0000',
    ],
  );
  const of = (number: string) => records['04']!.find((each) => each.AppSheetSerialNo === number)!;
  assertHas(of('11'), { TAAccountID: id, TransactionAccountID: 'T2' });
  // 9,950.00 would pay 78.97 at 0.8% and 29.76 at 0.3%.
  assertHas(of('13'), {
    ChangeFee: '50.00',
    RecuperateFee: '49.21',
    CfmVolOfTargetFund: '9900.79',
    TargetNAV: '1.0000',
  });
  assert.is(new Set(records['04']!.map((each) => each.TASerialNO)).size, 10);
  assertRecords(records['07'], 'FundCode NAV UpdateDate TotalFundVol FundSize FundStatus', [
    '003095 1.0000 20260302 9900.79 9900.79 0',
    '110022 1.2500 20260302 28000.00 35000.00 0',
  ]);

  const serial = (record: Record<string, string>) => /^\d{20}$/.exec(record.TASerialNO!)![0];
  assert.equal(lines['02'], [
    `1${blanks(23)}202603030000T2${blanks(15)}002      101${id} ${serial(records['02']![0]!)}20260302100000B1       0` +
      `${blanks(31)}${gb('张三', 120).toString('latin1')}1${blanks(191)}`,
  ]);
  assert.is(
    lines['04']!.find((line) => line.startsWith('12 '))!.slice(0, 300),
    `12${blanks(22)}20260303156000000000100000000000000012437501100221202603021000000000T1${blanks(15)}002      ` +
      `0000000001000000${zeros(16)}124${HOLDER}${serial(of('12'))}100000${blanks(23)}202603030000006250${zeros(10)}` +
      `0012500B1       ${blanks(32)}0000006250`,
  );
  // 30,000 less 10,000, 8,000 and 1,000, and 8,000 more.
  assert.is(
    lines['05']!.find((line) => line.includes(`110022T1 `)),
    `0000000001850000000000000190000020260303110022T1${blanks(15)}002      ${HOLDER}0000000000050000B1       ` +
      `${blanks(20)}${zeros(16)}00${blanks(9)}${zeros(16)}0${zeros(16)}  `,
  );
  assert.is(
    bytes['OFI_99_002_20260303.TXT']!.toString(),
    ['OFDCFIDX', '21  ', '99       ', '002      ', '20260303', '004']
      .concat(
        ['02', '04', '05', '06'].map((type) => `OFD_99_002_20260303_${type}.TXT`),
        'OFDCFEND',
        '',
      )
      .join('\r\n'),
  );
  assert.equal(
    report.files.slice(-2).map(({ name }) => name.slice(0, 3)),
    ['OFJ', 'OFI'],
  );

  const other = await written(ledger, TUESDAY, '303');
  assert.is(other.lines['04']![0]!.length, 1360);
  assertRecords(
    other.records['04'],
    'AppSheetSerialNo BusinessCode ConfirmedVol TransactionAccountID TargetDistributorCode',
    ['16 127 1000.00 T9 002'],
  );
  assertRecords(other.records['05'], 'TotalVolOfDistributorInTA TransactionAccountID WholeFlag', [
    '1000.00 T9 1',
  ]);

  // Whatever comes later, even if it is dated Monday, is in later files.
  await read(ledger, { '03': [application('21', '022', { ApplicationAmount: '100' })] });
  ledger.clock.set(`${TUESDAY}T17:00:00`);
  await ledger.importFile({
    kind: 'adjustments',
    content: [
      {
        adjustment_id: 'A',
        customer_id: HOLDER,
        product_id: STOCK,
        distributor_id: '002',
        qty: '-0.79',
        date: TUESDAY,
        reason: 'r',
      },
    ],
  });
  const release = application('22', '032', { ApplicationVol: '500', OriginalSerialNo: serial(of('15')) });
  await read(
    ledger,
    { '03': [release, application('23', '024', { ApplicationVol: '100' })] },
    { date: '20260303' },
  );
  await seedFund(ledger, STOCK, { can_subscribe: false, nav: null, fees: null });
  await deal(ledger, TUESDAY, { [BOND]: '1.3' });
  assertHas(await ledger.readExchange({ paths }), { repeated: 11, accepted: 0, refused: 0 });
  assert.equal((await written(ledger, TUESDAY)).bytes, bytes);
  assertRecords(
    (await written(ledger, WEDNESDAY)).records['04'],
    'AppSheetSerialNo BusinessCode ReturnCode ConfirmedVol TransactionAccountID',
    ['- 145 0000 0.79 T1', '21 122 0201 0.00 T1', '22 132 0000 500.00 T1', '23 124 0000 100.00 T1'],
  );

  await assertVerifies(ledger);
  for (const { group_id } of (await ledger.trades(HOLDER)).items)
    assert.match(await sheetOf(ledger, group_id), 'of distributor 002');
  const file = join(tempFolder(), 'log.jsonl');
  await ledger.exportTo(file);
  assert.not.match(readFileSync(file, 'utf8'), /11010519491231002X|北京市|13800138000|6222020200112233445/);
  const restored = await openTestLedger({ now: ledger.clock.now });
  await restored.restoreFrom(file);
  assert.equal((await written(restored, TUESDAY)).bytes, bytes);
  await read(restored, { '01': [opening('1')] }, { sender: '303', date: '20260303' });
  assert.is(
    (await restored.customers()).items.length,
    2,
    'The certificate finds its account in a restored ledger.',
  );
  await restored.close();
});

scenario(
  'a large redemption is confirmed in parts, and a small remainder is redeemed by force',
  async (ledger) => {
    await seedFund(ledger, BOND, {
      min_hold_qty: '100.00',
      min_hold_action: 'force_redeem',
      nav: null,
      fees: null,
    });
    await seedExchange(ledger);
    await seedCustomer(ledger, 'C2', [[BOND, '1000', 400, '1000', '002']]);
    await read(ledger, {
      '03': [application('1', '024', { ApplicationVol: '20000', LargeRedemptionFlag: '1' })],
    });
    await deal(ledger, MONDAY, {}, { ratios: { [BOND]: '0.4' } });
    const shown =
      'AppSheetSerialNo BusinessCode TransactionDate ApplicationVol ConfirmedVol ConfirmedAmount BusinessFinishFlag';
    const first = await written(ledger, TUESDAY);
    assertRecords(first.records['04'], shown, ['1 124 20260302 20000.00 8000.00 9950.00 0']);
    assertRecords(first.records['05'], 'TotalVolOfDistributorInTA AvailableVol', [
      '22000.00 10000.00',
      '1000.00 1000.00',
    ]);
    ledger.clock.set(`${TUESDAY}T17:00:00`);
    await read(
      ledger,
      { '03': [application('2', '024', { TAAccountID: 'C2', ApplicationVol: '950' })] },
      { date: '20260303' },
    );
    await refusal(written(ledger, WEDNESDAY), 'STATE_CONFLICT');
    await deal(ledger, TUESDAY, { [BOND]: '1.2' });
    const second = await written(ledger, WEDNESDAY);
    assertRecords(second.records['04'], shown, [
      '1 124 20260302 20000.00 12000.00 14328.00 1',
      '2 124 20260303 950.00 950.00 1140.00 1',
      '- 142 20260303 50.00 50.00 60.00 1',
    ]);
    assertRecords(second.records['05'], 'TAAccountID TotalVolOfDistributorInTA', [
      `${HOLDER} 10000.00`,
      'C2 0.00',
    ]);
    assert.equal((await written(ledger, TUESDAY)).bytes, first.bytes);
  },
);

scenario(
  'dividends, carries, splits and transfers by the registrar reach the distributor',
  async (ledger) => {
    await seedFund(ledger, MONEY, MONEY_FUND);
    await seedExchange(ledger);
    await seedCustomer(ledger, 'C2', [
      [MONEY, '100000', 30, '100000', '002'],
      [STOCK, '100', 30, '100', '002'],
    ]);
    await read(ledger, { '03': [application('1', '031', { ApplicationVol: '10000' })] });
    await seedAction(ledger, BOND, dividendOf(TUESDAY, '0.0125'));
    await seedAction(ledger, STOCK, splitOf(TUESDAY, '2'));
    await seedIncome(ledger, MONEY, { [MONDAY]: '0.5' });
    await deal(ledger, MONDAY, { [MONEY]: '1' });
    const first = await written(ledger, TUESDAY);
    assertHas(
      first.records['05']!.find((each) => each.FundCode === '000198'),
      { UndistributeMonetaryIncome: '5.00' },
    );
    assertHas(
      first.records['07']!.find((each) => each.FundCode === '000198'),
      { FundIncome: '0.50000', FundDayIncome: '5.00' },
    );

    ledger.clock.set(`${TUESDAY}T17:00:00`);
    const transfer = application('2', '026', { ApplicationVol: '1', TargetDistributorCode: '303' });
    assertHas(await read(ledger, { '03': [transfer] }, { date: '20260303' }), { waiting: 1, refused: 0 });
    assert.match((await refusal(written(ledger, WEDNESDAY), 'STATE_CONFLICT')).message, 'has not been run');
    await seedIncome(ledger, MONEY, { [TUESDAY]: '0.4' });
    await deal(ledger, TUESDAY, { [MONEY]: '1', [STOCK]: '0.5' });
    const { records, lines } = await written(ledger, WEDNESDAY);
    await ledger.carry({ date: TUESDAY });
    // Only the fund's total, in file 07, counts the carry on its own date.
    assert.equal({ ...(await written(ledger, WEDNESDAY)).lines, '07': [] }, { ...lines, '07': [] });
    // A third of the dividend is frozen, and buys 100 shares at 1.25.
    assertRecords(
      records['06'],
      'FundCode DividendType DividendPerUnit DrawBonusUnit DividendAmount ConfirmedAmount VolOfDividendforReinvestment DividentDate',
      ['110022 0 1.25 100 375.00 250.00 100.00 20260305'],
    );
    assertRecords(records['04'], 'BusinessCode FundCode ConfirmedVol FromTAFlag', [
      '131 110022 100.00 1',
      '144 003095 100.00 1',
    ]);
    assertRecords(
      records['05'],
      'FundCode TotalVolOfDistributorInTA TotalFrozenVol UndistributeMonetaryIncome',
      ['110022 30100.00 10100.00 0.00', '000198 100000.00 0.00 9.00', '003095 200.00 0.00 0.00'],
    );
    assertRecords(records['07'], 'FundCode AccumulativeNAV', [
      '000198 1.0000',
      '003095 1.0000',
      '110022 1.2625',
    ]);

    assertHas(await read(ledger, { '03': [transfer] }, { date: '20260303' }), {
      accepted: 1,
      confirm_dates: [THURSDAY],
    });
    ledger.clock.set(`${WEDNESDAY}T10:00:00`);
    await ledger.transfer({
      from_customer_id: HOLDER,
      to_customer_id: 'C2',
      distributor_id: '002',
      product_id: BOND,
      qty: '7',
      reason: 'gift',
      client_request_id: 'g',
    });
    await seedIncome(ledger, MONEY, { [WEDNESDAY]: '0.4' });
    assert.match((await refusal(written(ledger, THURSDAY), 'STATE_CONFLICT')).message, 'could still change');
    await deal(ledger, WEDNESDAY, { [MONEY]: '1', [STOCK]: '0.5' });
    const { records: later } = await written(ledger, THURSDAY);
    assertRecords(
      later['06'],
      'FundCode DividendType DividendAmount VolOfDividendforReinvestment DividentDate',
      ['000198 2 9.00 9.00 20260303'],
    );
    assertHas(
      later['05']!.find((each) => each.FundCode === '000198'),
      { TotalVolOfDistributorInTA: '100009.00', UndistributeMonetaryIncome: '4.00' },
    );
    assertRecords(later['04'], 'BusinessCode TAAccountID TargetTAAccountID ConfirmedVol', [
      `126 ${HOLDER} - 1.00`,
      `135 ${HOLDER} C2 7.00`,
      `134 C2 ${HOLDER} 7.00`,
    ]);
    assert.equal((await written(ledger, TUESDAY)).bytes, first.bytes);
    await assertVerifies(ledger);
  },
);

scenario('what was due on a day that is then closed is confirmed on the next', async (ledger) => {
  await seedExchange(ledger);
  await read(ledger, {
    '01': [opening('1')],
    '03': [application('2', '022', { ApplicationAmount: '10030' })],
  });
  await deal(ledger, MONDAY);
  await seedCalendar(ledger, ['2026-01-01', TUESDAY]);
  await refusal(written(ledger, TUESDAY), 'VALIDATION_FAILED');
  const { records } = await written(ledger, WEDNESDAY);
  assertRecords([...records['02']!, ...records['04']!], 'BusinessCode TransactionCfmDate', [
    '101 20260304',
    '122 20260304',
  ]);
});

scenario('a movement at the weekend is not added to the files that went out on Friday', async (ledger) => {
  await seedExchange(ledger);
  await deal(ledger, '2026-03-06');
  const { bytes } = await written(ledger, '2026-03-09');
  ledger.clock.set('2026-03-07T10:00:00');
  const custody = {
    from_customer_id: HOLDER,
    distributor_id: '002',
    to_distributor_id: '303',
    reason: 'custody',
  } as const;
  await ledger.transfer({ ...custody, product_id: BOND, qty: '7', client_request_id: 'k' });
  assert.equal((await written(ledger, '2026-03-09')).bytes, bytes);
  await deal(ledger, '2026-03-09');
  assertRecords((await written(ledger, '2026-03-10')).records['04'], 'BusinessCode ConfirmedVol', [
    '126 7.00',
  ]);
  assertRecords((await written(ledger, '2026-03-10', '303')).records['04'], 'BusinessCode ConfirmedVol', [
    '127 7.00',
  ]);
});

scenario(
  'a late order in a fund that was not fixed yet joins no files that may have gone out',
  async (ledger) => {
    await seedFund(ledger, 'PROD-000001', { nav: null });
    await seedExchange(ledger);
    await deal(ledger, MONDAY);
    const { lines } = await written(ledger, TUESDAY);
    const late = application('1', '022', { FundCode: '000001', ApplicationAmount: '100' });
    assertHas(await read(ledger, { '03': [late] }), { accepted: 1, confirm_dates: [WEDNESDAY] });
    assert.equal((await written(ledger, TUESDAY)).lines, lines);
    await evening(ledger, MONDAY, { 'PROD-000001': '2' });
    await deal(ledger, TUESDAY);
    assert.equal({ ...(await written(ledger, TUESDAY)).lines, '07': [] }, { ...lines, '07': [] });
    assertRecords(
      (await written(ledger, WEDNESDAY)).records['04'],
      'BusinessCode ReturnCode TransactionDate NAV',
      ['122 0000 20260302 2.0000'],
    );
  },
);

scenario('a fund that confirms after two days is answered in the files of that day', async (ledger) => {
  await seedFund(ledger, BOND, { confirm_days: 2, nav: null, fees: null });
  await seedExchange(ledger);
  const files = { '03': [application('1', '024', { ApplicationVol: '100' })] };
  assertHas(await read(ledger, files), { confirm_dates: [WEDNESDAY] });
  await deal(ledger, MONDAY);
  assertRecords((await written(ledger, TUESDAY)).records['04'], 'BusinessCode', []);
  await deal(ledger, TUESDAY);
  assertRecords((await written(ledger, WEDNESDAY)).records['04'], 'BusinessCode ConfirmedVol', [
    '124 100.00',
  ]);
});

scenario('tables that have lost a row refuse, and a rebuild mends them', async (ledger) => {
  await seedExchange(ledger);
  await read(ledger, { '03': [application('1', '024', { TAAccountID: '404', ApplicationVol: '1' })] });
  const { bytes } = await written(ledger, TUESDAY);
  await withDatabase(ledger.parts.settings, 'agent', (db) => db('risk_confirmation_due').delete());
  assert.match((await refusal(written(ledger, TUESDAY), 'PROJECTION_BEHIND')).message, 'rebuild risk');
  await ledger.rebuild();
  assert.equal((await written(ledger, TUESDAY)).bytes, bytes);
});

scenario('an id that is too wide for its field is an error, and leaves no file', async (ledger) => {
  await seedExchange(ledger);
  await seedCustomer(ledger, 'CUSTOMER-0001', [[BOND, '1', 9, '1', '002']]);
  const folder = tempFolder();
  const { message } = await refusal(
    ledger.writeExchange({ date: TUESDAY, distributor: '002', folder }),
    'VALIDATION_FAILED',
  );
  assert.match(message, /_05\.TXT, line \d+, TAAccountID/);
  assert.equal(readdirSync(folder), []);
});

scenario.run();
