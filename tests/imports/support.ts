import { strToU8, zipSync } from 'fflate';
import * as assert from 'uvu/assert';
import type { ImportKind, ImportRequest } from '../../src/features/imports/schemas.js';
import { LOG_START } from '../../src/stores/log/event-log.js';
import { demoSettings } from '../support/demo.js';
import { CALLER, openTestLedger, refusal, type TestLedger } from '../support/ledger.js';
import { seedExample } from '../support/seed.js';
import { seededOnce } from '../support/seeded.js';

export type ImportingLedger = Awaited<ReturnType<typeof openImporting>>;

export async function openImporting(options?: Parameters<typeof openTestLedger>[0]) {
  return importing(await openTestLedger(options));
}

function importing(ledger: TestLedger) {
  const load = (kind: ImportKind, text: string, rest: Partial<ImportRequest> = {}) =>
    ledger.importFile({ kind, content: Buffer.from(text), ...rest }, CALLER);
  const logged = () => ledger.parts.log.readAll(LOG_START, 1_000_000);
  return Object.assign(ledger, { load, logged });
}

function onCopyOf(settings: ReturnType<typeof seededOnce>) {
  return async (run: (ledger: ImportingLedger) => Promise<void>) => {
    const ledger = await openImporting({ settings: await settings() });
    await run(ledger).finally(() => ledger.close());
  };
}

/** Gives a way to run a test on a copy of a ledger that has been through `seed`. */
export const withSeed = (seed: (ledger: ImportingLedger) => Promise<unknown>) =>
  onCopyOf(seededOnce((ledger) => seed(importing(ledger))));

export const withDemo = onCopyOf(demoSettings);

/** The main example, with the distributors 002 and 303. */
export const withExample = withSeed(async (ledger) => {
  await ledger.parts.tables.catchUp();
  await seedExample(ledger);
  await ledger.load('distributors', '销售商代码,销售商名称\n002,东湖银行\n303,西岭基金销售');
});

export async function complaint(call: Promise<unknown>) {
  return (await refusal(call, 'VALIDATION_FAILED')).message;
}

/** `{ day }` is a date, as the day number that Excel stores. `{ xml }` is what follows a cell's address. */
type Cell = string | number | boolean | null | { day: number } | { xml: string };

const FORMATS = [
  '0.000%;[Red]-0.000%',
  '0.00&quot;%&quot;',
  '0.0\\‰',
  '0.000_%',
  '0.00&quot;万&quot;',
  'h:mm:ss',
];
const STYLES = [0, 14, 10, ...FORMATS.map((_, n) => 164 + n)];

/** A number in one of `FORMATS`, or else in the built-in `0.00%`. */
export function formatted(value: number, format = '') {
  return { xml: `s="${3 + FORMATS.indexOf(format.replaceAll('"', '&quot;'))}"><v>${value}</v>` };
}

function cellXml(cell: Cell, at: string) {
  if (cell === null) return '';
  if (typeof cell === 'object' && 'xml' in cell) return `<c r="${at}" ${cell.xml}</c>`;
  if (typeof cell === 'object') return `<c r="${at}" s="1"><v>${cell.day}</v></c>`;
  if (typeof cell === 'string') return `<c r="${at}" t="inlineStr"><is><t>${cell}</t></is></c>`;
  return `<c r="${at}"${typeof cell === 'boolean' ? ' t="b"' : ''}><v>${Number(cell)}</v></c>`;
}

function rowsXml(rows: Cell[][]) {
  const at = (row: number, column: number) => `${String.fromCharCode(65 + column)}${row + 1}`;
  return rows
    .map(
      (cells, row) =>
        `<row r="${row + 1}">${cells.map((cell, column) => cellXml(cell, at(row, column))).join('')}</row>`,
    )
    .join('');
}

/** A sheet is its rows, or their XML. */
export function workbook(sheets: Record<string, Cell[][] | string>, settings = '') {
  const list = Object.entries(sheets);
  const type = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const files = {
    'xl/workbook.xml': `<workbook xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" xmlns:r="${type}"><sheets>${list.map(([name], n) => `<sheet name="${name}" r:id="s${n}"/>`).join('')}</sheets>${settings}</workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${list.map((_, n) => `<Relationship Id="s${n}" Type="${type}/worksheet" Target="s${n}.xml"/>`).join('')}<Relationship Id="t" Type="${type}/styles" Target="styles.xml"/></Relationships>`,
    'xl/styles.xml': `<styleSheet><numFmts>${FORMATS.map((code, n) => `<numFmt numFmtId="${164 + n}" formatCode="${code}"/>`).join('')}</numFmts><cellXfs>${STYLES.map((id) => `<xf numFmtId="${id}"/>`).join('')}</cellXfs></styleSheet>`,
    ...Object.fromEntries(
      list.map(([, rows], n) => [
        `xl/s${n}.xml`,
        `<worksheet><sheetData>${typeof rows === 'string' ? rows : rowsXml(rows)}</sheetData></worksheet>`,
      ]),
    ),
  };
  return zipSync(Object.fromEntries(Object.entries(files).map(([path, xml]) => [path, strToU8(xml)])));
}

/** Each file is refused with its message, and none stores anything. */
export async function assertRefused(
  ledger: ImportingLedger,
  cases: [kind: ImportKind, text: string, expected: string, options?: Partial<ImportRequest>][],
) {
  const before = (await ledger.logged()).length;
  for (const [kind, text, expected, options] of cases) {
    const message = await complaint(ledger.load(kind, text, options));
    assert.ok(message.includes(expected), `${message} lacks ${expected}`);
  }
  assert.is((await ledger.logged()).length, before);
}
