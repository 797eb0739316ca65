import { parse } from 'csv-parse/sync';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { csvLines } from '../../src/interfaces/responses/csv-output.js';
import {
  idCell,
  noteCell,
  readSheet,
  required,
  signedQtyCell,
} from '../../src/features/imports/sheet/index.js';

const NOTES = ['=1+1', '+1', '-1+1', '@SUM(A1)', '＝1', '张三, "Bo"', 'two\nlines', 'a;=1', '="003095"'];
const ROWS = NOTES.map((note) => ({ code: '003095', qty: '-12.50', note }));

async function written(rows: Record<string, unknown>[]) {
  let text = '';
  for await (const line of csvLines(['code', 'qty', 'note'], rows)) text += line;
  return text;
}

test('keeps codes as text and negative numbers as numbers, and starts no cell with a formula', async () => {
  const text = await written(ROWS);
  assert.ok(text.startsWith('\uFEFFcode,qty,note\r\n"003095\t",-12.50,\'=1+1\r\n'));
  for (const [, , note] of parse(text, { from: 2 })) assert.not.match(note!, /^[-=+@＝]/);
  assert.match(text, '"a;=1"');
});

test('writes nothing for null, and joins lists', async () => {
  assert.match(await written([{ code: null, qty: -3, note: ['R-02', 'AML'] }]), '\r\n,-3,"R-02; AML"\r\n');
});

test('writes control characters as escapes', async () => {
  const text = await written([{ code: 'a\0b', qty: '\u001b[2J', note: ['\u009b', '\u007f'] }]);
  assert.ok(text.endsWith(String.raw`a\u0000b,\u001b[2J,"\u009b; \u007f"` + '\r\n'), text);
});

test('is read back by the importer', async () => {
  const columns = { code: required(idCell), qty: required(signedQtyCell), note: required(noteCell) };
  const { rows } = await readSheet(Buffer.from(await written(ROWS)), columns);
  assert.equal(
    rows.map(({ row, ...rest }) => rest),
    ROWS,
  );
});

test.run();
