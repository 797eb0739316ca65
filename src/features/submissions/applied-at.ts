import type { Numbered } from '../imports/rows.js';
import { momentCell, optional, timeCell, type Problems, type RowOf } from '../imports/sheet/index.js';
import { say } from './wording.js';

const MIDNIGHT = '00:00:00';

/** When the distributor took the order: in one column, or in one for the date and one for the time. */
export const appliedColumns = {
  applied_at: optional(momentCell, '申请日期时间'),
  applied_date: optional(
    momentCell,
    '申请日期',
    '交易申请日期',
    '交易发生日期',
    '委托日期',
    'TransactionDate',
  ),
  applied_time: optional(timeCell, '申请时间', '交易申请时间', '交易发生时间', '委托时间', 'TransactionTime'),
};

/** A row's `applied_at`, in Shanghai time. A date alone stands for its start, which is before the cut-off. */
export function appliedAtOf(
  { row, applied_at, applied_date, applied_time }: Numbered & RowOf<typeof appliedColumns>,
  problems: Problems,
): string | undefined {
  const cells = [applied_at, applied_date, applied_time].filter((cell) => cell !== undefined);
  if (cells.length === 0) return undefined;
  const [date, otherDate] = new Set(cells.flatMap((cell) => cell.date ?? []));
  // Exports write a date alone with a time of midnight.
  const [time = MIDNIGHT, otherTime] = new Set(
    cells.flatMap((cell) => cell.time ?? []).filter((each) => each !== MIDNIGHT),
  );
  if (date === undefined) {
    problems.add(row, 'applied_date', say.timeWithoutDate());
    return undefined;
  }
  if (otherDate) problems.add(row, null, say.twoDates({ first: date, second: otherDate }));
  if (otherTime) problems.add(row, null, say.twoTimes({ first: time, second: otherTime }));
  return `${date}T${time}`;
}
