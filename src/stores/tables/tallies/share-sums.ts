import type { Knex } from 'knex';
import { defineTable, type Row, type Table } from '../../../../projections/projection.js';
import { isTransfer, type Posting } from '../../../domain/account/postings.js';
import type { IsoDate } from '../../../domain/dates.js';
import { decimal, sharesText, ZERO, type Decimal } from '../../../domain/decimal.js';
import { readRows } from '../sql/read-rows.js';
import { rowKeyOf } from '../sql/row-set.js';
import { writeRows } from '../sql/write-rows.js';

// Each fund's postings are added up by day, by month, by year and in all. The shares before any date are then a few
// dozen rows away, however old the ledger is, and a lost row shows because its parent no longer equals its parts.

/** The parent of every fund's total. The checkpoint's row holds the number of its postings. */
export const LEDGER = 'ledger';
/** The period of a fund's total. */
export const ALWAYS = 'always';
/** In place of a period: the sum of a fund's transfers, which is minus what is in transit. No other sum has them. */
export const TRANSFERS = 'transfers';

export interface ShareSum {
  postings: number;
  qty: Decimal;
}

/** The periods that a date lies in, the widest first, each with its parent. */
export function periodsOf(date: IsoDate): { parent: string; period: string }[] {
  const [year, month] = [date.slice(0, 'YYYY'.length), date.slice(0, 'YYYY-MM'.length)];
  return [
    { parent: LEDGER, period: ALWAYS },
    { parent: ALWAYS, period: year },
    { parent: year, period: month },
    { parent: month, period: date },
  ];
}

export function noShares(): ShareSum {
  return { postings: 0, qty: ZERO };
}

export function shareSumIn({ postings, qty }: Row): ShareSum {
  return { postings: Number(postings), qty: decimal(String(qty)) };
}

export function addShares(sum: ShareSum, { postings, qty }: ShareSum): void {
  sum.postings += postings;
  sum.qty = sum.qty.plus(qty);
}

/** Whether the funds' totals are of all the postings that the checkpoint has counted. */
export async function hasEveryFund(db: Knex, tableName: string, postings: number): Promise<boolean> {
  const [{ found }] = (await db(tableName).where({ parent: LEDGER }).sum({ found: 'postings' })) as [
    { found: string | number | null },
  ];
  return Number(found) === postings;
}

/** Adds up the postings of one batch of decisions. */
export class ShareCounter {
  postings = 0;
  readonly #days = new Map<string, ShareSum & { productId: string; date: IsoDate | undefined }>();

  add(posting: Posting): void {
    const { productId, qty } = posting;
    const date = isTransfer(posting) ? undefined : posting.date;
    const key = `${productId} ${date}`;
    const day = this.#days.get(key) ?? { productId, date, ...noShares() };
    addShares(day, { postings: 1, qty: decimal(qty) });
    this.#days.set(key, day);
    this.postings++;
  }

  async store(trx: Knex.Transaction, tableName: string, isFirstBatch: boolean): Promise<void> {
    // The log is being counted afresh, and the writer may not delete.
    if (isFirstBatch) await trx(tableName).update(cellsOf(noShares()));
    const table = defineTable(tableName, 'latest', ['parent', 'product_id', 'period'], ['postings', 'qty']);
    const changes = this.#byPeriod(table);
    const keys = Array.from(changes.values(), ({ key }) => key);
    for (const stored of await readRows(trx, table, keys))
      addShares(changes.get(rowKeyOf(table, stored)) as ShareSum, shareSumIn(stored));
    await writeRows(trx, [[table, Array.from(changes.values(), (sum) => ({ ...sum.key, ...cellsOf(sum) }))]]);
  }

  #byPeriod(table: Table): Map<string, ShareSum & { key: Row }> {
    const sums = new Map<string, ShareSum & { key: Row }>();
    for (const day of this.#days.values()) {
      for (const period of day.date ? periodsOf(day.date) : [{ parent: LEDGER, period: TRANSFERS }]) {
        const key = { ...period, product_id: day.productId };
        const sum = sums.get(rowKeyOf(table, key)) ?? { key, ...noShares() };
        addShares(sum, day);
        sums.set(rowKeyOf(table, key), sum);
      }
    }
    return sums;
  }
}

function cellsOf({ postings, qty }: ShareSum): Row {
  return { postings, qty: sharesText(qty) };
}
