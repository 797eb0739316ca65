import { readFileSync } from 'node:fs';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import iconv from 'iconv-lite';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import * as sheet from '../../src/features/imports/sheet/index.js';
import { refusal } from '../support/ledger.js';
import { complaint, workbook } from './support.js';

// East of Greenwich, a date that is read in the local zone falls on the day before.
process.env.TZ = 'Asia/Shanghai';

const { optional, required } = sheet;
const COLUMNS = {
  name: required(sheet.nameCell),
  date: optional(sheet.dateCell),
  time: optional(sheet.nameCell),
  nav: optional(sheet.navCell),
  rate: optional(sheet.rateCell),
  qty: optional(sheet.signedQtyCell),
};
const read = async (content: Uint8Array, encoding?: string) =>
  (await sheet.readSheet(content, COLUMNS, { encoding })).rows;
const saved = (name: string) => readFileSync(new URL(`../fixtures/workbooks/${name}`, import.meta.url));

function edited(content: Uint8Array, part: string, edit: (xml: string) => string) {
  const parts = unzipSync(content);
  const [before, after] = [strFromU8(parts[part]), edit(strFromU8(parts[part]))];
  assert.is.not(after, before);
  return zipSync({ ...parts, [part]: strToU8(after) });
}

async function assertReadsAsTyped(content: Uint8Array) {
  const rows = (await read(content)).map((row) => [
    row.name,
    row.date,
    row.time?.slice(-8),
    row.nav,
    row.rate,
    row.qty,
  ]);
  assert.equal(rows, [
    ['张三', '2026-09-08', '10:15:00', '1.2345', '0.0150', '1234.50'],
    ['Søren & Müller', '2026-12-31', '14:59:59', '1.0300', '0.0050', undefined],
  ]);
}

for (const name of ['from-1900.xlsx', 'from-1904.xlsx', 'from-1900.xls', 'from-1904.xls']) {
  test(`reads ${name}, which LibreOffice saved`, () => assertReadsAsTyped(saved(name)));
}

for (const name of ['from-1900.xlsx', 'from-1900.xls']) {
  test(`refuses the errors and the unit in ${name}`, async () => {
    const columns = { broken: required(sheet.nameCell), scaled: required(sheet.signedQtyCell) };
    const message = await complaint(sheet.readSheet(saved(name), columns));
    for (const part of ['row 3, column broken: "#DIV/0!"', 'row 4, column broken: "#N/A"', '"5万"'])
      assert.ok(message.includes(part), message);
  });
}

const SPELLINGS: Record<string, (xml: string) => string> = {
  'line breaks in its tags': (xml) => xml.replace(/ (?=[rst]=")/g, '\r\n'),
  'no cell references': (xml) => xml.replace(/ r="\w+"/g, ''),
  'a date in ISO form': (xml) => xml.replace('t="n"><v>46273<', 't="d"><v>2026-09-08T00:00:00<'),
};
for (const [name, edit] of Object.entries(SPELLINGS)) {
  test(`reads a sheet with ${name}`, () =>
    assertReadsAsTyped(edited(saved('from-1900.xlsx'), 'xl/worksheets/sheet2.xml', edit)));
}

test('reads the built-in Chinese date format', async () => {
  const content = workbook({
    S: [
      ['name', 'date'],
      ['n', { day: 46273 }],
    ],
  });
  const chinese = edited(content, 'xl/styles.xml', (xml) => xml.replace('numFmtId="14"', 'numFmtId="31"'));
  assert.is((await read(chinese))[0].date, '2026-09-08');
});

test('refuses a small workbook that swells', async () => {
  const lowCell = workbook({ S: '<row r="900000000"><c r="A900000000"><v>1</v></c></row>' });
  const link = '<hyperlinks><hyperlink ref="A1:XFD1048576" location="A1"/></hyperlinks></worksheet>';
  const allLinked = edited(workbook({ S: [['name']] }), 'xl/s0.xml', (xml) =>
    xml.replace('</worksheet>', link),
  );
  for (const content of [lowCell, allLinked]) await refusal(read(content), 'TOO_LARGE');
});

test('refuses a row of nothing but delimiters, and takes one as wide as a spreadsheet', async () => {
  const withCommas = (count: number) => Buffer.from(`name,qty\n${'n,1\n'.repeat(60)}n${','.repeat(count)}\n`);
  assert.is((await read(withCommas(16_383))).length, 61);
  for (const count of [16_384, 30 * 2 ** 20])
    assert.match((await refusal(read(withCommas(count)), 'TOO_LARGE')).message, 'Row 62');
});

test('asks for an encoding that it cannot be sure of, and then reads the names as written', async () => {
  const lists = {
    'windows-1252': ['Jürgen Müller', 'Šimon O’Brien'],
    'windows-1251': ['Иван Петров', 'Сергей Иванов'],
    big5: ['陳大文', '張國榮'],
    'euc-kr': ['김민준', '이서연'],
    shift_jis: ['山田太郎', 'さくら銀行'],
  };
  for (const [encoding, names] of Object.entries(lists)) {
    const content = iconv.encode(['name', ...names].join('\r\n'), encoding);
    assert.match(await complaint(read(content)), '--encoding');
    assert.equal(
      (await read(content, encoding)).map(({ name }) => name),
      names,
    );
  }
});

test.run();
