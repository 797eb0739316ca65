import type { IsoDate } from '../dates.js';
import { LongList, type ListOrder } from '../long-list.js';
import { groupBy } from '../slices.js';
import { compareText, partitionPoint } from '../sorted.js';
import { UndoLog } from '../undo-log.js';
import type { IncomeRow } from './events.js';

interface Month {
  readonly month: string;
}

/** In date order, a list for each month. An audit keeps every past state, and a new row then copies only its month. */
export type IncomeRows = LongList<Month & { readonly rows: readonly IncomeRow[] }, Month>;

export const BY_MONTH: ListOrder<Month> = {
  name: 'months',
  itemsPerPage: 1,
  isBefore: (a, b) => a.month < b.month,
  keyOf: ({ month }) => ({ month }),
};

const monthOf = (date: IsoDate): string => date.slice(0, 7);

export function noIncome(): IncomeRows {
  return new LongList(BY_MONTH);
}

export function withIncome(stored: IncomeRows, added: readonly IncomeRow[]): IncomeRows {
  const income = stored.copy();
  for (const [month, rows] of groupBy(added, ({ date }) => monthOf(date))) {
    const [found] = stored.from({ month });
    const byDate = new Map(
      [...(found?.month === month ? found.rows : []), ...rows].map((row) => [row.date, row]),
    );
    income.put(
      { month, rows: [...byDate.values()].sort((a, b) => compareText(a.date, b.date)) },
      UndoLog.NONE,
    );
  }
  return income;
}

/** The rows dated after one day and through another. */
export function* rowsBetween(income: IncomeRows, after: IsoDate, through: IsoDate): Generator<IncomeRow> {
  for (const { rows } of income.from({ month: monthOf(after) })) {
    for (let index = partitionPoint(rows, ({ date }) => date <= after); index < rows.length; index++) {
      const row = rows[index] as IncomeRow;
      if (row.date > through) return;
      yield row;
    }
  }
}

/** The newest row, or the newest that is dated on or before a day. */
export function lastRow(income: IncomeRows, through: IsoDate = '9'): IncomeRow | undefined {
  for (const { rows } of income.reversed()) {
    const row = rows[partitionPoint(rows, ({ date }) => date <= through) - 1];
    if (row) return row;
  }
  return undefined;
}
