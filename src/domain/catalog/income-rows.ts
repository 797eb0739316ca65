import type { IsoDate } from '../dates.js';
import { groupBy } from '../slices.js';
import { compareText, partitionPoint } from '../sorted.js';
import type { IncomeRow } from './events.js';

/** In date order, a list for each year. An audit keeps every past state, and a new row then copies only its year. */
export type IncomeRows = readonly (readonly IncomeRow[])[];

const yearOf = (row?: IncomeRow): string => row?.date.slice(0, 4) ?? '';

export function withIncome(stored: IncomeRows, added: readonly IncomeRow[]): IncomeRows {
  const years = new Map(stored.map((rows) => [yearOf(rows[0]), rows]));
  for (const [year, rows] of groupBy(added, yearOf)) {
    const byDate = new Map([...(years.get(year) ?? []), ...rows].map((row) => [row.date, row]));
    years.set(
      year,
      [...byDate.values()].sort((a, b) => compareText(a.date, b.date)),
    );
  }
  return [...years].sort(([a], [b]) => compareText(a, b)).map(([, rows]) => rows);
}

/** The rows dated after one day and through another. */
export function* rowsBetween(income: IncomeRows, after: IsoDate, through: IsoDate): Generator<IncomeRow> {
  for (const rows of income) {
    for (let index = partitionPoint(rows, ({ date }) => date <= after); index < rows.length; index++) {
      const row = rows[index] as IncomeRow;
      if (row.date > through) return;
      yield row;
    }
  }
}

/** The newest row, or the newest that is dated on or before a day. */
export function lastRow(income: IncomeRows, through: IsoDate = '9'): IncomeRow | undefined {
  const rows = income.findLast(([first]) => first && first.date <= through) ?? [];
  return rows[partitionPoint(rows, ({ date }) => date <= through) - 1];
}
