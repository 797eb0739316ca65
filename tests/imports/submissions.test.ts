import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { emptyCatalog } from '../../src/domain/catalog/catalog.js';
import { readTradeFile } from '../../src/features/submissions/trade-file.js';
import { assertHas } from '../support/assert-has.js';
import { refusal } from '../support/ledger.js';
import { BOND, CUSTOMER, seedNav } from '../support/seed.js';
import { complaint, formatted, withExample, workbook } from './support.js';

const FILE =
  '客户编号,交易类型,基金代码,申请金额,申请单号\nC1,申购,3095,"1,000",\nC1,申购,3095,"1,000",\nC1,赎回,3095,5,mine\n';
const catalog = { ...emptyCatalog(), products: new Map([['PROD-003095', {} as never]]) };
const read = (content: string | Uint8Array) =>
  readTradeFile(Buffer.from(content), catalog, { dealing: 'order' });
const requests = async (content: string | Uint8Array) =>
  (await read(content)).trades.map(({ request }) => request);

test('derives a missing key from the file and the row', async () => {
  const [first, second, third] = await requests(FILE);
  const { client_request_id, ...body } = first!;
  assert.equal(body, {
    customer_id: 'C1',
    distributor_id: 'direct',
    trade_type: 'subscribe',
    product_id: 'PROD-003095',
    amount: '1000.00',
  });
  assert.is.not(second?.client_request_id, client_request_id);
  assert.is(third?.client_request_id, 'mine');
  assert.is((await requests(FILE))[0]?.client_request_id, client_request_id);
  assert.is.not((await requests(FILE.replace(',5,', ',6,')))[0]?.client_request_id, client_request_id);
});

test('checks every row against its trade type', async () => {
  const lines = [
    { customer_id: 'C1', trade_type: 'redeem', product_id: 'P', qty: 1 },
    { customer_id: 'C1', trade_type: 'convert', from_product_id: 'P', qty: 1, amount: 2 },
  ];
  const message = await complaint(requests(lines.map((line) => JSON.stringify(line)).join('\n')));
  assert.match(message, 'row 2, column to_product_id: is required when trade_type is convert');
  assert.match(message, 'row 2, column amount: must be empty');
});

test('refuses a placeholder for a key, and one key on two rows of a customer', async () => {
  const file = (...rows: string[]) =>
    [
      'trade_type,product_id,qty,customer_id,client_request_id',
      ...rows.map((row) => `redeem,P,1,${row}`),
    ].join('\n');
  for (const key of ['--', '-', 'nan', 'NULL', 'None', '－'])
    assert.match(
      await complaint(requests(file(`C1,${key}`))),
      /row 2, column client_request_id: .* placeholder.* submitted before/,
    );
  assert.match(
    await complaint(requests(file('C1,0', 'C1,0'))),
    'row 3, column client_request_id: is already in row 2',
  );
  assert.is((await requests(file('C1,k', 'C2,k', 'C1,', 'C1,'))).length, 4);
});

const DATED = ['客户编号', '交易类型', '基金代码', '申请份额', '申请日期', '申请时间'];
const SALE = ['C1', '赎回', 'P', '1'];
const appliedAt = async (dateAndTime: string) =>
  (await requests(`${DATED}\n${SALE},${dateAndTime}`))[0]?.applied_at;

test('reads when an order was applied for, in Shanghai time', async () => {
  const spellings = {
    '2026-09-09T01:30:00.000Z': [
      ...[
        '20260909,093000',
        '20260909,93000',
        '20260909.0,93000.0',
        '2026/9/9,9:30',
        '2026-09-09,0.395833333',
      ],
      ...['2026-09-09 00:00:00,09:30:00', '2026-09-09 09:30,', ',2026/9/9 9:30', '20260909093000,'],
      ...[
        '2026年9月9日,9时30分',
        '2026-09-09,1899-12-30 09:30:00',
        '2026-09-08T21:30:00-04:00,',
        ',2026-09-09T01:30:00.000Z',
      ],
    ],
    '2026-09-09T07:00:01.000Z': [
      '20260909,150001',
      '20260909,3:00:01 PM',
      '2026/9/9 下午3:00:01,',
      '20260909,１５：００：０１',
    ],
    '2026-09-08T16:00:00.000Z': [
      '20260909,',
      '20260909,000000',
      '20260909,0',
      '20260909,12:00 AM',
      '20260909,--',
    ],
  };
  for (const [instant, written] of Object.entries(spellings))
    for (const each of written) assert.is(await appliedAt(each), instant, each);
});

test('refuses a time that is ambiguous, impossible, contradicted or without its date', async () => {
  for (const [written, cause] of [
    ['20260909,1530', 'could be several times'],
    ['20260909,15.30', 'could be several times'],
    ['20260909,246000', 'not a real time'],
    ['20260909,15:00 AM', 'not a real time'],
    ['20260909,noon', 'not a time of day'],
    ['20260230,101500', 'real date'],
    ['2026-02-30T10:00:00Z,', 'not a real date'],
    [',101500', 'applied_date: is missing'],
    ['20260909,2026-09-10 10:15', 'two application dates'],
    ['2026-09-09 10:15,151500', 'two application times'],
  ] as const)
    assert.match(await complaint(appliedAt(written)), cause, written);
});

test("keeps a workbook's times to the second", async () => {
  // Day 46274 is 2026-09-09. As floats, these fall just short of their second.
  const rows = [
    [{ day: 46274 }, formatted(0.427083333333333, 'h:mm:ss')],
    [{ day: 46274.6666666666 }, null],
    [20260909, 93000],
    ['2026-09-09T07:30:00.000Z', null],
  ];
  const trades = await requests(workbook({ 申请: [DATED, ...rows.map((cells) => [...SALE, ...cells])] }));
  assert.equal(
    trades.map(({ applied_at }) => applied_at?.slice(5, 19)),
    ['09-09T02:15:00', '09-09T08:00:00', '09-09T01:30:00', '09-09T07:30:00'],
  );
});

test('only a redemption takes the flag for large redemptions, and undated rows are pointed out', async () => {
  const { trades, warnings } =
    await read(`客户编号,交易类型,基金代码,转出基金,转入基金,申请份额,申请金额,巨额赎回处理标志,申请日期
C1,赎回,P,,,1,,0,20260909
C1,赎回,P,,,1,,1.0,20260909
C1,赎回,P,,,1,,取消,
C1,申购,P,,,,1,1,20260909
C1,转换,,P,Q,1,,顺延,20260909`);
  assert.equal(
    trades.map(({ request }) => request.on_large_redemption),
    ['cancel', 'defer', 'cancel', undefined, undefined],
  );
  assert.match(warnings.report().warnings.join(), /no application date.*: 4\..*rest lapses: 6\./);
});

const LATE_FILE = `客户编号,交易类型,基金代码,申请金额,申请单号,申请日期,申请时间,销售商代码
${CUSTOMER},申购,110022,10030,0001,20260302,101500,2
${CUSTOMER},申购,110022,10030,0001,20260302,145959,303
${CUSTOMER},申购,110022,10030,0002,20260302,150000,303`;

test("a file that comes after the close is dealt on its orders' own days, until they are fixed", () =>
  withExample(async (ledger) => {
    const submit = (text: string) => ledger.submit({ content: Buffer.from(text), dealing: 'order' });
    ledger.clock.set('2026-03-02T20:00:00');
    await seedNav(ledger, BOND, '2026-03-02', '1.25');
    const { results, accepted } = await submit(LATE_FILE);
    assert.equal(
      [accepted, ...results.map((it) => it.trade_date)],
      [3, '2026-03-02', '2026-03-02', '2026-03-03'],
    );
    await ledger.confirm({ date: '2026-03-02' });
    // 10,030 less 0.3% is 10,000, which buys 8,000 shares at 1.25.
    const [holding] = (await ledger.holdings(CUSTOMER)).items;
    assert.equal(Object.fromEntries(holding!.by_distributor.map((it) => [it.distributor_id, it.qty])), {
      '002': '8000.00',
      '303': '8000.00',
      direct: '50000.00',
    });
    const again = await submit(`${LATE_FILE}\n${CUSTOMER},申购,110022,10030,0003,20260302,101500,002`);
    assertHas(again, { accepted: 0, repeated: 3, refused: 1 });
    assert.is(again.results[3]?.error_code, 'DAY_CLOSED');
  }));

test('a file that cannot be dealt as asked is refused whole', () =>
  withExample(async (ledger) => {
    const before = (await ledger.logged()).length;
    const content = Buffer.from(LATE_FILE);
    assert.match(await complaint(ledger.submit({ content, dealing: 'immediate' })), /applied for.*--order/);
    assert.match(await complaint(ledger.submit({ content } as never)), 'dealing');
    assert.match(
      await complaint(ledger.submit({ content, dealing: 'order', distributor: '002' })),
      'row 3, column distributor_id: is 303, but --distributor says 002',
    );
    await refusal(ledger.submit({ content, dealing: 'order', distributor: '9' }), 'DISTRIBUTOR_NOT_FOUND');
    assert.is((await ledger.logged()).length, before);
  }));

test.run();
