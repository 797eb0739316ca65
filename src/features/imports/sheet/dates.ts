import { dateOf, type IsoDate } from '../../../domain/dates.js';
import { CellProblem } from './problems.js';
import { cell } from './wording.js';

const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);

const TIME_OF_DAY = /[T ] *\d{1,2}:\d\d(:\d\d(\.\d+)?)?( ?[AP]M)?$/i;
const INSTANT = /^(\d{4}-\d\d-\d\d)[T ]\d\d:\d\d(:\d\d(\.\d+)?)? ?(Z|[+-]\d\d:?\d\d)$/;
const YEAR_FIRST = /^(\d{4}) ?[-/.年] ?(\d{1,2}) ?[-/.月] ?(\d{1,2}) ?[日号]?$/;
const COMPACT = /^(\d{4})(\d\d)(\d\d)(?:\.0)?$/;
const YEAR_LAST = /^(\d{1,2})[-/.](\d{1,2})[-/.](\d{4})$/;
const DAY_THEN_NAME = /^(?<day>\d{1,2})[- ](?<month>[a-z]{3,9})\.?[-, ]+(?<year>\d{4})$/i;
const NAME_THEN_DAY = /^(?<month>[a-z]{3,9})\.? (?<day>\d{1,2}),? (?<year>\d{4})$/i;

/** A date as people write it, as `YYYY-MM-DD`. Whether that day exists is for the caller to check. */
export function plainDate(written: string): IsoDate {
  const text = written.normalize('NFKC');
  return shanghaiDateOf(text) ?? calendarDate(text.replace(TIME_OF_DAY, ''));
}

function shanghaiDateOf(text: string): IsoDate | undefined {
  const day = INSTANT.exec(text)?.[1];
  const instant = Date.parse(text);
  if (day === undefined || Number.isNaN(instant)) return undefined;
  // Date.parse turns 30 February into a day in March.
  return dateOf(Date.parse(day)) === day ? dateOf(instant) : day;
}

function calendarDate(text: string): IsoDate {
  const yearFirst = YEAR_FIRST.exec(text) ?? COMPACT.exec(text);
  if (yearFirst) return iso(yearFirst[1], yearFirst[2], yearFirst[3]);

  const yearLast = YEAR_LAST.exec(text);
  if (yearLast) {
    const [, first, second, year] = yearLast;
    const [dayFirst, monthFirst] = [iso(year, second, first), iso(year, first, second)];
    if (Number(first) > 12 || dayFirst === monthFirst) return dayFirst;
    if (Number(second) > 12) return monthFirst;
    throw new CellProblem(cell.dayOrMonth({ first: monthFirst, second: dayFirst }));
  }

  const { day, month = '?', year } = (DAY_THEN_NAME.exec(text) ?? NAME_THEN_DAY.exec(text))?.groups ?? {};
  const monthIndex = MONTHS.findIndex((name) => name.startsWith(month.toLowerCase()));
  if (monthIndex >= 0) return iso(year, String(monthIndex + 1), day);

  throw new CellProblem(/^\d{5}(\.\d+)?$/.test(text) ? cell.dayNumber() : cell.notADate());
}

function iso(year = '', month = '', day = ''): IsoDate {
  return `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
}
