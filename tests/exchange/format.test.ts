import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { LedgerError } from '../../src/domain/errors.js';
import { layoutOf, placementOf } from '../../src/features/exchange/format/layouts.js';
import type { Bytes } from '../../src/features/exchange/format/lines.js';
import { dataFileName, indexFileName, parseFileName } from '../../src/features/exchange/format/names.js';
import { openFile } from '../../src/features/exchange/format/read.js';
import { shortened } from '../../src/features/exchange/format/text.js';
import { recordEncoder, type DataHeader, writeIndexFile } from '../../src/features/exchange/format/write.js';
import { DataDraft, Drafts } from '../../src/features/exchange/outgoing/drafts.js';
import { assertHas } from '../support/assert-has.js';
import { refusal, tempFolder } from '../support/ledger.js';

// Files are written here as Latin-1 strings, so that each character is one byte.

/** 张三 and 𠮷 in GB18030. */
const ZHANG_SAN = '\xd5\xc5\xc8\xfd';
const JI = '\x95\x34\xb2\x35';
const PARTIES = { sender: '98', receiver: '301', date: '2026-03-02' };

const bytesOf = (text: string) => Buffer.from(text, 'latin1');
const fileOf = (lines: string[]) => lines.map((line) => `${line}\r\n`).join('');
const piecesOf = (bytes: Buffer, size: number) =>
  Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
    bytes.subarray(at * size, (at + 1) * size),
  );

async function written(header: DataHeader, records: object[]) {
  const folder = tempFolder();
  const drafts = new Drafts(folder);
  try {
    const draft = await DataDraft.start(drafts, header);
    for (const values of records) await draft.add(values);
    await draft.end();
    await drafts.publish();
    return readFileSync(join(folder, draft.name));
  } finally {
    await drafts.discard();
  }
}

/** Its header has an order of its own. The widths are 16, 120, 6 and 7. */
const LINES = [
  ...['OFDCFDAT', '21  ', '301      ', '98       ', '20260302', '001', '03', '        ', '        '],
  ...['004', 'ApplicationAmount', 'InvestorName', 'FundCode', 'NAV', '00000002'],
  `0000000001234550${(ZHANG_SAN + JI).padEnd(120)}1100220012345`,
  `9999999999999999${'Li'.padEnd(120)}A1    0000000`,
  'OFDCFEND',
];
const CLEAN = fileOf(LINES);
const RECORDS = [
  [16, '12345.50', '张三𠮷', '110022', '1.2345'],
  [17, '99999999999999.99', 'Li', 'A1', '0.0000'],
];
const INDEX = [
  'OFDCFIDX',
  '21  ',
  '98       ',
  '301      ',
  '20260302',
  '001',
  'OFD_98_301_20260302_04.TXT',
  'OFDCFEND',
];

async function read(source: string | Bytes) {
  const file = await openFile(typeof source === 'string' ? [bytesOf(source)] : source, 'F.TXT');
  if (file.kind === 'index') return file.files;
  const records = [];
  for await (const it of file.records)
    records.push([
      it.line,
      it.figure('ApplicationAmount'),
      it.text('InvestorName'),
      it.text('FundCode'),
      it.figure('NAV'),
    ]);
  return records;
}

test('each layout has the number of fields and of bytes that the standard gives', () => {
  const sizes = {
    '01': [84, 1456, 89, 2313],
    '02': [27, 465, 27, 565],
    '03': [74, 665, 82, 1083],
    '04': [121, 1234, 122, 1360],
    '05': [20, 191, 23, 209],
    '06': [41, 440, 41, 494],
    '07': [83, 972, 86, 1553],
  };
  for (const [type, expected] of Object.entries(sizes)) {
    const layouts = (['21', '22'] as const).map((version) => placementOf(layoutOf(version, type as '01')));
    assert.equal(
      layouts.flatMap(({ fields, bytes }) => [fields.length, bytes]),
      expected,
    );
  }
});

test("records are cut by the header's own list, wherever the pieces of the stream end", async () => {
  for (const size of [1, 7, 10_000]) assert.equal(await read(piecesOf(bytesOf(CLEAN), size)), RECORDS);
  const file = await openFile([bytesOf(CLEAN)], 'F.TXT');
  assert.equal(file.header, {
    version: '21',
    sender: '301',
    receiver: '98',
    date: '2026-03-02',
    type: '03',
    sequence: '001',
  });
});

test('version 22 has its own widths, and a field that the file lacks is blank or zero', async () => {
  const head = ['OFDCFDAT', '22', '301', '98', '20260302', '', '03', '', '', '00000001', 'NAV', '1'];
  assert.equal(await read(fileOf([...head, '0000000123450000', 'OFDCFEND'])), [
    [13, '0.00', '', '', '1.23450000'],
  ]);
});

test('a file as it really comes reads like a clean one', async () => {
  const inUtf8 = Buffer.from(`\ufeff${CLEAN.replace(ZHANG_SAN + JI, '张三𠮷')}`).toString('latin1');
  const variants = [
    CLEAN.replaceAll('\r\n', '\n'),
    CLEAN.slice(0, -2),
    `${CLEAN}\r\n  \r\n\x1a`,
    `\xef\xbb\xbf${CLEAN}`,
    `\x84\x31\x95\x33${CLEAN}`,
    inUtf8,
    CLEAN.replace('21  ', '20').replace('001\r', '   \r').replace('00000002\r', '2\r'),
    CLEAN.replace('FundCode', 'fundcode    ')
      .replace('OFDCFDAT', 'ofdcfdat ')
      .replace('OFDCFEND', 'OFDCFEND  '),
    CLEAN.replace('A1    0000000', 'A1\0\0\0\0       ').replace('0000000001234550', '         1234550'),
  ];
  for (const variant of variants) assert.equal(await read(variant), RECORDS);
});

test('a faulty file is refused with its line and field', async () => {
  const withLine = (line: number, text: string) => fileOf(LINES.with(line - 1, text));
  const cases: [string, number, string | undefined, RegExp][] = [
    ['', 1, undefined, /begins with OFDCFDAT/],
    [withLine(2, '23'), 2, 'version', /none of 20, 21, 22/],
    [withLine(4, ' '), 4, 'receiver', /not a code/],
    [withLine(5, '20260230'), 5, 'date', /not a date/],
    [withLine(10, '005'), 15, 'field count', /counts 5, and the list ends after 4/],
    [withLine(10, '003'), 14, 'record count', /"NAV" is not a count/],
    [withLine(10, '1000'), 10, 'field count', /from 1 to 999/],
    [withLine(13, 'IMEI'), 13, 'field name', /version 21 has no field "IMEI"/],
    [withLine(13, 'nav'), 14, 'NAV', /twice/],
    [withLine(15, '00000003'), 18, 'record count', /counts 3, and the list ends after 2/],
    [withLine(15, '00000001'), 17, 'record count', /must be OFDCFEND/],
    [withLine(16, LINES[15].slice(0, 140)), 16, 'FundCode', /has 140 bytes.* take 149/],
    [withLine(16, `${LINES[15]} `), 16, 'NAV', /has 150 bytes/],
    [CLEAN.replace('0012345\r', '01.2345\r'), 16, 'NAV', /NAV: is not a figure/],
    [CLEAN.replace('0012345\r', '-012345\r'), 16, 'NAV', /not a figure/],
    [CLEAN.replace('0012345\r', '12345  \r'), 16, 'NAV', /not a figure/],
    [CLEAN.replace(' 110022', '\xd5110022'), 16, 'InvestorName', /ends within a character/],
    [Buffer.from(CLEAN.replace(ZHANG_SAN + JI, '张三𠮷')).toString('latin1'), 16, 'NAV', /seems to be UTF-8/],
    [fileOf(LINES.slice(0, 16)), 17, 'record count', /cut short after 1 of 2/],
    [fileOf(LINES.slice(0, 17)), 18, 'OFDCFEND', /cut short/],
    [CLEAN + CLEAN, 19, undefined, /goes on after OFDCFEND/],
    [fileOf(INDEX.with(5, '002')), 8, 'file count', /counts 2/],
    [fileOf(INDEX.with(6, `../${INDEX[6]}`)), 7, 'file name', /not of the form/],
  ];
  for (const [text, line, field, message] of cases) {
    const error = await refusal(read(text), 'VALIDATION_FAILED');
    assert.match(error.message, message);
    assertHas(error.details, { file: 'F.TXT', line, field });
  }
});

test('a file that is cut short at any byte is refused', async () => {
  for (let length = 0; length < CLEAN.length - 2; length++)
    await refusal(read(CLEAN.slice(0, length)), 'VALIDATION_FAILED');
});

test('a line without an end is refused at the limit, and its source is closed', async () => {
  let pieces = 0;
  const endless = new Readable({
    highWaterMark: 0,
    read: () => endless.push(Buffer.alloc(4096, `${pieces++}`)),
  });
  assert.match((await refusal(read(endless), 'VALIDATION_FAILED')).message, 'longer than 16384 bytes');
  assert.ok(pieces < 8 && endless.destroyed);
});

test('a mangled file gives well-formed values or a refusal with a line, however it is delivered', async () => {
  const junk = fc.oneof(
    fc.constantFrom('', '\n', '\r', ' ', '0', '9', 'OFDCFEND'),
    fc.uint8Array({ maxLength: 4 }).map((bytes) => Buffer.from(bytes).toString('latin1')),
  );
  const edits = fc.array(fc.tuple(fc.nat(CLEAN.length), fc.option(fc.nat(3)), junk), {
    minLength: 1,
    maxLength: 3,
  });
  const outcomeOf = (source: string | Bytes) =>
    read(source).catch((error) => {
      if (!(error instanceof LedgerError) || !/^F\.TXT, line \d+/.test(error.message)) throw error;
      return error.message;
    });
  let accepted = 0;
  const property = fc.asyncProperty(edits, fc.integer({ min: 5, max: 99 }), async (changes, size) => {
    let text = CLEAN;
    for (const [at, cut, put] of changes)
      text = text.slice(0, at) + put + text.slice(at + (cut ?? put.length));
    const outcome = await outcomeOf(text);
    assert.equal(await outcomeOf(piecesOf(bytesOf(text), size)), outcome);
    if (typeof outcome === 'string') return;
    accepted++;
    assert.is(outcome.length, 2);
    for (const record of outcome)
      assert.match((record as string[]).join('|'), /^\d+\|\d+\.\d\d\|[^\p{Cc}\ufffd]*\|\d+\.\d{4}$/u);
  });
  await fc.assert(property, { seed: 17, numRuns: 1000 });
  assert.ok(accepted > 50 && accepted < 950, `${accepted} were accepted`);
});

test('a data file is written in its full layout', async () => {
  const values = {
    AvailableVol: '1234.5',
    TotalVolOfDistributorInTA: '99999999999999.9900',
    TransactionCfmDate: '20260302',
    FundCode: '110022',
    TAAccountID: '980000000001',
    BranchCode: '张三𠮷',
    DefDividendMethod: '1',
    WholeFlag: '1',
  };
  const linesIn = async (version: '21' | '22') =>
    (await written({ ...PARTIES, version, type: '05' }, [values])).toString('latin1').split('\r\n');
  const [zeros, blank] = ['0'.repeat(16), (width: number) => ' '.repeat(width)];
  const record = [
    ...[
      '0000000000123450',
      '9999999999999999',
      '20260302',
      '110022',
      blank(17),
      blank(9),
      '980000000001',
      zeros,
    ],
    ...[`${ZHANG_SAN}${JI} `, blank(20), zeros, blank(3), blank(8), zeros, ' ', zeros, ' ', '1'],
  ].join('');

  const old = await linesIn('21');
  assert.is(
    old.slice(0, 11).join('|'),
    'OFDCFDAT|21  |98       |301      |20260302|001|05|        |        |020|AvailableVol',
  );
  assert.equal(old.slice(29), ['DefDividendMethod', '00000001', record, 'OFDCFEND', '']);
  const wide = await linesIn('22');
  assert.equal(wide.slice(1, 10), [
    ...['22      ', `98${blank(18)}`, `301${blank(17)}`, '20260302', '00000001', '05      '],
    ...[blank(8), blank(8), '00000023'],
  ]);
  assert.equal(wide.slice(32), ['WholeFlag', '0000000000000001', `${record}${zeros} 1`, 'OFDCFEND', '']);
});

test('what does not fit is an error, and only prose can be shortened', async () => {
  const faults = [
    ['NAV', '1000.0000', /does not fit in 3 digits and 4 decimals/],
    ['NAV', '1.23456', /does not fit/],
    ['NAV', '-1.00', /without a sign/],
    ['NAV', '1e3', /without a sign/],
    ['FundCode', 'PROD-110022', /takes 11 bytes, and there is room for 6/],
    ['FundCode', '张三张三', /takes 8 bytes/],
    ['FundTypeName', 'a\r\nb', /cannot be printed/],
  ] as const;
  for (const [field, value, message] of faults) {
    const file = written({ ...PARTIES, version: '21', type: '07' }, [{}, { [field]: value }]);
    const error = await refusal(file, 'VALIDATION_FAILED');
    assert.match(error.message, message);
    assertHas(error.details, { file: 'OFD_98_301_20260302_07.TXT', line: 96, field });
  }
  assert.ok(recordEncoder('22', '07')({ NAV: '1000.23456' }).includes('0000100023456000'));
  assert.throws(
    () => writeIndexFile({ ...PARTIES, version: '21', receiver: '1234567890' }, []),
    /line 4, receiver/,
  );
  assert.is(shortened('21', 'FundCode', 'a\n张𠮷'), 'a 张');
});

test('whatever is written is read back', async () => {
  const name = fc
    .string({ unit: 'grapheme', maxLength: 60 })
    .map((text) => shortened('21', 'FundName', text));
  const rows = fc.array(
    fc.tuple(
      name.filter((text) => !text.includes('\ufffd')),
      fc.bigInt(0n, 10n ** 16n - 1n),
    ),
    { size: 'medium' },
  );
  const property = fc.asyncProperty(fc.constantFrom('20', '21', '22'), rows, async (version, given) => {
    const values = given.map(([text, cents]) => ({
      FundName: text.trim(),
      TotalFundVol: `${cents / 100n}.${`${cents % 100n}`.padStart(2, '0')}`,
    }));
    const file = await openFile([await written({ ...PARTIES, version, type: '07' }, values)], 'F');
    const found = [];
    for await (const it of file.kind === 'data' ? file.records : [])
      found.push({ FundName: it.text('FundName'), TotalFundVol: it.figure('TotalFundVol') });
    assert.equal(found, values);
  });
  await fc.assert(property, { seed: 17, numRuns: 12 });
});

test('an index, and the names of files', async () => {
  const name = dataFileName({ ...PARTIES, type: '04' });
  assert.is(writeIndexFile({ ...PARTIES, version: '21' }, [name]).toString(), fileOf(INDEX));
  assert.equal(await read(fileOf(INDEX)), ['OFD_98_301_20260302_04.TXT']);
  assert.is(indexFileName({ ...PARTIES, prefix: 'OFJ' }), 'OFJ_98_301_20260302.TXT');
  assert.equal(parseFileName('ofd_98_301_20260302_03_001.txt'), { kind: 'data', ...PARTIES, type: '03' });
  assert.equal(parseFileName('OFI_98_301_20260302_002.TXT'), { kind: 'index', prefix: 'OFI', ...PARTIES });
  for (const other of ['OFD_98_301_20260302.TXT', 'OFD_98_301_20261302_03.TXT', `a/${name}`])
    assert.is(parseFileName(other), undefined);
  assert.throws(() => dataFileName({ ...PARTIES, receiver: 'a_b', type: '04' }), /receiver: "a_b" cannot be/);
});

test.run();
