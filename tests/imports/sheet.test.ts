import { randomBytes } from 'node:crypto';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import * as sheet from '../../src/features/imports/sheet/index.js';
import { refusal } from '../support/ledger.js';
import { complaint, formatted, workbook } from './support.js';

const { optional, required } = sheet;
const COLUMNS = {
  code: required(sheet.fundCell, '代码'),
  name: required(sheet.nameCell, '姓名'),
  date: optional(sheet.dateCell, '日期'),
  qty: optional(sheet.signedQtyCell, '份额'),
  nav: optional(sheet.navCell),
  fee_rate: optional(sheet.rateCell),
  open: optional(sheet.yesNoCell),
};
const fundId = sheet.fundFinder(['PROD-003095', 'A-000001', 'B-000001']);

const read = (content: string | Uint8Array | object[], encoding?: string) =>
  sheet.readSheet(typeof content === 'string' ? Buffer.from(content) : content, COLUMNS, {
    fundId,
    encoding,
  });
const values = async (content: Parameters<typeof read>[0]) =>
  (await read(content)).rows.map(({ row, ...rest }) => rest);
const cell = async (column: string, text: string, delimiter = ',') => {
  const [row] = await values(
    [['code', 'name', column].join(delimiter), ['X', 'n', `"${text}"`].join(delimiter)].join('\n'),
  );
  return Object.values(row!)[2];
};

const CLEAN = 'code,name,date,qty\nPROD-003095,张三,2026-09-08,1234.50\n';
const EXPECTED = [{ code: 'PROD-003095', name: '张三', date: '2026-09-08', qty: '1234.50' }];
const utf16 = (text: string) => Buffer.from(text, 'utf16le');
const inGbk = (text: string) =>
  Buffer.from(text.replace('张三', '\xd5\xc5\xc8\xfd').replace('代码', '\xb4\xfa\xc2\xeb'), 'latin1');

const FORMS = {
  'a BOM and CRLF': `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`,
  'UTF-16 with tabs': utf16(`\uFEFF${CLEAN.replaceAll(',', '\t')}`),
  'tabs around an empty cell': 'code\tnav\tname\tdate\tqty\n"PROD-003095"\t\t张三\t2026-09-08\t1234.5',
  'big-endian UTF-16': utf16(`\uFEFF${CLEAN}`).swap16(),
  GB18030: inGbk(CLEAN.replace('code', '代码')),
  'semicolons and a decimal comma': 'code;name;date;qty\nPROD-003095;张三;2026-09-08;1.234,50',
  'Chinese headers with units, in another order':
    '份额（份）,日期,姓名,代码\n"1,234.5",2026年9月8日,张三,003095.OF',
  'a title, blank rows and padding':
    '持仓, 九月\n\n CODE , Name ,DATE,Qty\n,,,\n 3095 ,\u3000张三 , 2026/9/8 , "1234.5" \n\n',
  'a repeated header, a total and a note': `${CLEAN}code,name,date,qty\n合计,,,1234.50\n数据来源：Wind`,
  'a code kept as text by a formula': CLEAN.replace('PROD-003095', '"=""003095"""'),
  'JSON Lines': `${JSON.stringify(EXPECTED[0])}\n\n`,
  'a JSON array': JSON.stringify([{ ...EXPECTED[0], qty: 1234.5, nav: null }], null, 2),
  xlsx: workbook({
    说明: [['只读']],
    数据: [
      ['持仓'],
      [],
      ['代码', '姓名', '日期', '份额'],
      [3095, '张三', { day: 46273 }, 1234.4999999999998],
    ],
  }),
};
for (const [name, content] of Object.entries(FORMS)) {
  test(`reads ${name} like the clean file`, async () => assert.equal(await values(content), EXPECTED));
}

test('finds GB18030 after a long ASCII start', async () => {
  const rows = await values(inGbk(`code,name\n${'X,Smith\n'.repeat(40_000)}X,张三\n`));
  assert.is(rows.at(-1)?.name, '张三');
});

test('takes a named encoding, and refuses a wrong one', async () => {
  assert.is((await read(Buffer.from('code,name\nX,José', 'latin1'), 'latin1')).rows[0]?.name, 'José');
  assert.match(await complaint(read(inGbk(CLEAN), 'utf-8')), 'is not valid utf-8 text');
  assert.match(await complaint(read(CLEAN, 'klingon')), 'encoding: "klingon" is not known');
});

test('reads the usual spellings of cells', async () => {
  const spellings: [string, unknown, string[]][] = [
    [
      'date',
      '2026-09-18',
      [
        '20260918',
        '2026.9.18',
        '2026-09-18 00:00:00',
        '18/9/2026',
        '9/18/2026',
        '18-Sep-2026',
        'September 18, 2026',
        '2026-09-17T16:00:00Z',
      ],
    ],
    ['qty', '-1200.50', ['-1,200.5', '(1,200.50)', '－１２００．５', '-1 200.50份']],
    ['nav', '1.0300', ['1.03', '1.0299999999999998', '¥1.0300']],
    ['fee_rate', '0.0150', ['0.015', '1.5%', '1.50 ％', '.015']],
    ['fee_rate(%)', '0.0050', ['0.5', '0.5%']],
    ['open', true, ['是', 'TRUE', 'Y', '1', '开放申购']],
    ['open', false, ['否', 'no', '0', '暂停赎回']],
    ['qty', undefined, ['nan', '--', 'N/A', ' ']],
  ];
  for (const [column, expected, texts] of spellings) {
    for (const text of texts) assert.is(await cell(column, text), expected, `${column} ${text}`);
  }
});

test('refuses what is ambiguous, by name', async () => {
  assert.match(await complaint(cell('date', '01/02/2026')), 'could be 2026-01-02 or 2026-02-01');
  assert.match(await complaint(cell('date', '46273')), 'day number');
  assert.match(await complaint(cell('date', '2026-02-30T00:00:00Z')), 'real date');
  assert.match(await complaint(cell('qty', '50.000', ';')), 'could be 50000 or 50.000');
  assert.match(await complaint(cell('qty', '12,5')), 'has a decimal comma');
  assert.match(await complaint(cell('nav', '1,030')), 'has a comma');
  assert.match(await complaint(cell('qty', '1.2E+11')), 'scientific notation');
  assert.match(await complaint(cell('fee_rate', '1.5')), 'write 1.5%');
  assert.match(await complaint(read('code,name\n1,n')), 'could be A-000001 or B-000001');
  assert.match(await complaint(read('code,name,date,日期\nX,n,,')), 'could be "date" or "日期"');
  assert.match(await complaint(read('code,name,fee_rat\nX,n,0')), 'Is it fee_rate?');
  assert.match(await complaint(read('code,name,份额(万份)\nX,n,1')), 'Is it qty?');
  assert.match(await complaint(read(`单位：万元\n${CLEAN}`)), 'row 1: says "单位：万元"');
  assert.match(await complaint(read('code,name,qty\nX,n,1,234.50')), 'row 2: has more cells');
  const rows = [
    ['code', 'name'],
    ['X', 'n'],
  ];
  assert.match(await complaint(read(workbook({ Jan: rows, Feb: rows }))), 'several sheets ("Jan", "Feb")');
});

/** Each workbook costs a thread, so the values share one, a row each. */
const sheetWith = (heading: string, cells: (number | { xml: string })[], settings?: string) =>
  workbook({ S: [['code', 'name', heading], ...cells.map((value) => ['X', '张三', value])] }, settings);

test('reads a rate as the workbook shows it, whatever its header says', async () => {
  const shownAsHalfAPercent = [
    formatted(0.005),
    formatted(0.005000000000000001, '0.000%;[Red]-0.000%'),
    formatted(0.5, '0.00"%"'),
  ];
  const cases = [
    [sheetWith('fee_rate(%)', [...shownAsHalfAPercent, 0.5]), 4],
    [sheetWith('fee_rate', [...shownAsHalfAPercent, formatted(0.005, '0.000_%')]), 4],
    ['单位：%\ncode,name,fee_rate\nX,张三,0.5%', 1],
    [[{ code: 'X', name: '张三', 'fee_rate(%)': 0.5 }], 1],
    [[{ code: 'X', name: '张三', 'fee_rate(%)': '0.5%' }], 1],
  ];
  for (const [content, rows] of cases)
    assert.equal(await values(content), Array(rows).fill({ code: 'X', name: '张三', fee_rate: '0.0050' }));
  const scaled = [
    ['code', 'name', 'fee_rate', 'qty'],
    ['X', 'n', formatted(0.5, '0.0\\‰'), formatted(5, '0.00"万"')],
  ];
  assert.match(
    await complaint(read(workbook({ S: scaled }))),
    /"0.5‰" is not a number.*"5万" is not a number/,
  );
});

test('refuses errors and formulas without a result, where they are read', async () => {
  const error = { xml: 't="e"><f>NA()</f><v>#N/A</v>' };
  const named = 'row 2, column fee_rate: "#N/A" is a spreadsheet\'s error';
  assert.match(await complaint(cell('fee_rate', '#N/A')), named);
  assert.match(await complaint(read('code,name\nX,#REF!')), 'row 2, column name: "#REF!"');
  const broken = [['code', 'name', 'colour', 'fee_rate'], ['X', 'n', error, error], [error, error], [error]];
  const message = await complaint(read(workbook({ S: broken })));
  for (const part of [named, 'row 3, column code: "#N/A"', 'row 4, column code: "#N/A"'])
    assert.match(message, part);
  const sound = [
    ['code', 'name', 'colour', 'qty'],
    ['X', 'n', error, { xml: '><f>1+1</f><v>2</v>' }],
    ['X', 'n', null, { xml: 't="str"><f>""</f><v></v>' }],
    [null, null, error, null, error],
  ];
  assert.equal(await values(workbook({ S: sound })), [
    { code: 'X', name: 'n', qty: '2.00' },
    { code: 'X', name: 'n' },
  ]);

  const lacksResult = (row: number) =>
    new RegExp(`row ${row}, column qty: \\S+ is a formula with no saved result`);
  const bare = await complaint(
    read(sheetWith('qty', [{ xml: '><f>1+1</f>' }, { xml: 't="str"><f>A1</f>' }])),
  );
  for (const row of [2, 3]) assert.match(bare, lacksResult(row));
  for (const content of [
    sheetWith('qty', [{ xml: '><f>1+1</f><v />' }]),
    sheetWith('qty', [{ xml: '><f>1+1</f><v>0</v>' }], '<calcPr fullCalcOnLoad="1"/>'),
  ])
    assert.match(await complaint(read(content)), lacksResult(2));
});

test('refuses figures in a multiple, wherever the file says so', async () => {
  const table = 'code,name,qty\nX,n,5';
  const stated = {
    'row 1: says': [
      ...[
        '持仓明细（万份）',
        '持仓 (单位: 千元)',
        '单位：,万份',
        '持仓【亿】',
        '单位：万',
        '持仓规模(万份)',
        '规模(亿元) 持仓(万份)',
      ].map((title) => `${title}\n${table}`),
      'code,name,qty,单位：万份\nX,n,5',
      'code,name,qty,（万份）\nX,n,5',
    ],
    'row 2: says "万份"': ['code,name,qty,单位\nX,n,5,万份'],
    'row 3: says': ['注：单位：万份', '注：份额以万份计', '合计,,5（万份）'].map(
      (note) => `${table}\n${note}`,
    ),
    'is not in percent': ['code,name,fee_rate(‰)\nX,n,0.5', [{ code: 'X', name: 'n', 'fee_rate‰': 0.5 }]],
    'Write 0.5% or 50%': ['费率表（单位：%）\ncode,name,fee_rate\nX,n,0.5'],
    'Write 1% or 100%': ['单位：%\ncode,name,fee_rate\nX,n,1'],
    'write 1.5%': ['单位：%\ncode,name,fee_rate\nX,n,1.5'],
    'says "单位：‰"': ['单位：‰\ncode,name,fee_rate\nX,n,0.5'],
    'Is it qty?': ['code,name,份额/万份\nX,n,5'],
    'whose name says': [
      workbook({
        '持仓(万份)': [
          ['code', 'name', 'qty'],
          ['X', 'n', 5],
        ],
      }),
    ],
  };
  for (const [expected, files] of Object.entries(stated))
    for (const file of files) assert.match(await complaint(read(file)), expected);

  const innocent = [
    `基金规模(亿元) 35.2 资产净值（单位：万元）\n${table}\n注：最新规模（亿元）：35.2`,
    `单位：‰\n${table}`,
    `万家基金（申万）每万份收益 编制单位：万家基金\n${table}\n注：100万元以上另计，万份收益见公告`,
    'code,name,qty,万份收益,规模(亿元),市值(单位:万元),单位\nX,万份宝(万元),5,1,1,1,份',
  ];
  for (const file of innocent) assert.is((await values(file))[0]?.qty, '5.00');
});

test('passes over a unit that no column that is read could have', async () => {
  const navs = [
    'code,name,nav\nX,n,1.2345\n注：最新规模（亿元）：35.2',
    '华夏成长 基金规模(亿元) 35.2\ncode,name,nav\nX,n,1.2345',
    '净值表,单位：万元,涨幅(‰)\ncode,name,nav,资产净值\nX,n,1.2345,500',
    'code,name,nav,资产净值,金额单位\nX,n,1.2345,500,万元',
  ];
  for (const file of navs) assert.is((await values(file))[0]?.nav, '1.2345');
  assert.is((await values('单位：万元\ncode,name,fee_rate\nX,n,0.5%'))[0]?.fee_rate, '0.0050');
});

test('reads errors as empty in a column that only informs a warning', async () => {
  const columns = { nav: required(sheet.navCell), remark: optional(sheet.remarkCell) };
  const content = workbook({
    S: [
      ['nav', 'remark'],
      [1, '#N/A'],
      [2, { xml: '><f>1+1</f>' }],
      [null, '#N/A'],
    ],
  });
  assert.equal((await sheet.readSheet(content, columns)).rows, [
    { row: 2, nav: '1.0000' },
    { row: 3, nav: '2.0000' },
  ]);
});

test('lets any row settle the decimal mark for the whole file', async () => {
  const qtys = async (last: string) =>
    (await values(`code;name;qty\nX;n;50.000\nX;n;${last}`)).map(({ qty }) => qty);
  assert.equal(await qtys('0,5'), ['50000.00', '0.50']);
  assert.equal(await qtys('0.5'), ['50.00', '0.50']);
});

test('names the row, column and cause of each mistake', async () => {
  const { details } = await refusal(read('Title\n\ncode,name,qty\nX,n,1.005\n\nX,,1\n'), 'VALIDATION_FAILED');
  const fields = details.fields as { row: number; column: string; message: string }[];
  assert.equal(
    fields.map(({ row, column }) => [row, column]),
    [
      [4, 'qty'],
      [6, 'name'],
    ],
  );
  assert.match(fields[0]!.message, /"1.005" .* at most 2 places/);
  assert.match(await complaint(read('code,qty\nX,1')), 'column name: is missing');
  assert.match(await complaint(read('code,name\nX,a\nX,"b\nX,c')), 'row 3: has a quote that is never closed');
  assert.match(
    await complaint(read([{ code: 'X', name: 'n', colour: 'red' }])),
    'row 1, column "colour": is not a known',
  );
});

test('says what it passed over', async () => {
  const { warnings } = await read('code,name,colour\nX,Total,red\nTotal,,\n');
  assert.equal(warnings.report().warnings, [
    'Columns that were not read: "colour".',
    'Rows passed over as totals or notes: 3.',
  ]);
});

test('refuses what is no table', async () => {
  assert.match(await complaint(read('')), 'is empty');
  assert.match(await complaint(read('code,name\n')), 'has no rows');
  assert.match(await complaint(read('[{"code": ')), 'not valid JSON');
  assert.match(await complaint(read(Buffer.from('d0cf11e0a1b11ae1', 'hex'))), 'not a readable workbook');
  assert.match(await complaint(read(FORMS.xlsx.subarray(0, 200))), 'not a readable workbook');
});

test('refuses an endless row, a zip bomb, and a workbook with a cell in its far corner', async () => {
  await refusal(read(`code,name\nX,"${'n'.repeat(100_000)}`), 'TOO_LARGE');
  const bomb = Buffer.from(workbook({ Noise: [[randomBytes(200_000).toString('hex')]] }));
  const unpackedSizeAt = bomb.lastIndexOf('PK\x01\x02') + 24;
  bomb.writeUInt32LE(150 * 2 ** 20, unpackedSizeAt);
  await refusal(read(bomb), 'TOO_LARGE');
  await refusal(
    read(workbook({ Far: '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>' })),
    'TOO_LARGE',
  );
});

test('lets other work run while it reads', async () => {
  let turns = 0;
  const turnsSeen = new Set<number>();
  const count = () => void (turns++, (next = setImmediate(count)));
  let next = setImmediate(count);
  const noteTurn = { read: () => void turnsSeen.add(turns) };
  await sheet.readSheet(Buffer.from(`code,name\n${'X,n\n'.repeat(10_000)}`), { name: optional(noteTurn) });
  clearImmediate(next);
  assert.ok(turnsSeen.size >= 10);
});

test.run();
