import type { Knex } from 'knex';
import { POSTING_SUM_TABLE } from '../../../../projections/core/tables.js';
import { defineTable, type Row } from '../../../../projections/projection.js';
import { addSum, emptySum, SUM_FIGURES, type Line, type Sum } from '../../../domain/views/posting-sums.js';
import { readRows } from '../sql/read-rows.js';
import { rowKeyOf } from '../sql/row-set.js';
import { writeRows } from '../sql/write-rows.js';

// Each fund's postings are added up by line, by day, by month, by year and in all. What lies before any date is then a
// few dozen rows away, however old the ledger is, and a lost or altered row shows because its parent no longer equals
// its parts.

export const postingSum = defineTable(
  POSTING_SUM_TABLE,
  'latest',
  ['parent', 'product_id', 'part'],
  SUM_FIGURES,
);

/** The parent of every fund's total. The checkpoint's row holds the number of its postings. */
export const LEDGER = 'ledger';
/** The part that is a fund's total, and the parent of its years. */
export const ALWAYS = 'always';

export interface SumRow {
  readonly key: Row<'parent' | 'product_id' | 'part'>;
  readonly sum: Sum;
}

/** What some lines add to each row, by the row's key. */
export function sumRowsOf(lines: readonly Line[]): Map<string, SumRow> {
  const rows = new Map<string, SumRow>();
  for (const { productId: product_id, date, name, sum } of lines) {
    let parent = LEDGER;
    for (const part of [ALWAYS, date.slice(0, 'YYYY'.length), date.slice(0, 'YYYY-MM'.length), date, name]) {
      const key = { parent, product_id, part };
      const rowKey = rowKeyOf(postingSum, key);
      rows.set(rowKey, { key, sum: addSum(rows.get(rowKey)?.sum ?? emptySum(), sum) });
      parent = part;
    }
  }
  return rows;
}

/** A cell that is no whole number counts as nothing, so that the row disagrees with its parent. */
export function sumInRow(row: Row): Sum {
  const sum = emptySum();
  for (const figure of SUM_FIGURES) {
    const text = String(row[figure]);
    if (text !== '0' && /^-?\d+$/.test(text)) sum[figure] = BigInt(text);
  }
  return sum;
}

/** Whether the funds' totals are of all the postings that the checkpoint has counted. */
export async function hasEveryFund(db: Knex, postings: number): Promise<boolean> {
  const [{ found }] = (await db(POSTING_SUM_TABLE).where({ parent: LEDGER }).sum({ found: 'postings' })) as [
    { found: string | number | null },
  ];
  return Number(found) === postings;
}

/** Adds a batch's lines to the stored sums. */
export async function storeSums(
  trx: Knex.Transaction,
  lines: readonly Line[],
  isFirstBatch: boolean,
): Promise<void> {
  // The log is being counted afresh, and the writer may not delete.
  if (isFirstBatch) await trx(POSTING_SUM_TABLE).update(cellsOf(emptySum()));
  const changes = sumRowsOf(lines);
  const keys = Array.from(changes.values(), ({ key }) => key);
  for (const stored of await readRows(trx, postingSum, keys))
    addSum((changes.get(rowKeyOf(postingSum, stored)) as SumRow).sum, sumInRow(stored));
  const rows = Array.from(changes.values(), ({ key, sum }) => ({ ...key, ...cellsOf(sum) }));
  await writeRows(trx, [[postingSum, rows]]);
}

function cellsOf(sum: Sum): Row {
  return Object.fromEntries(SUM_FIGURES.map((figure) => [figure, String(sum[figure])]));
}
