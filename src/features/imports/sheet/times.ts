import { dateOf, isoInstant, startOf, type IsoDate } from '../../../domain/dates.js';
import { plainDate } from './dates.js';
import { CellProblem } from './problems.js';
import { cell } from './wording.js';

/** What one cell says of a moment in Shanghai. The time is `HH:MM:SS`. */
export interface WrittenMoment {
  readonly date?: IsoDate;
  readonly time?: string;
}

const DAY_SECONDS = 86_400;

const CLOCK =
  /(?:^|[T ]+|(?<=[日号]))(?<before>上午|下午)? ?(?<hour>\d{1,2})[:时点](?<minute>\d{1,2})(?:[:分](?<second>\d{1,2})(?:[.,]\d+)?秒?|分)? ?(?<after>[AP]M)?$/i;
const DATE_AND_DIGITS = /^(?<date>\d{8}|\S{8,10}[T ])(?<hour>\d\d)(?<minute>\d\d)(?<second>\d\d)$/;
/** A spreadsheet drops the zero of 093000. */
const DIGITS = /^(?<hour>\d{1,2})(?<minute>\d\d)(?<second>\d\d)(?:[.,]0+)?$/;
const PART_OF_DAY = /^0([.,]\d+)?$/;
const ZONE = /(?<=:\d\d(?:\.\d+)?) ?(?:Z|UTC|(?<sign>[+-])(?<hours>\d\d):?(?<minutes>\d\d)?)$/;
/** A workbook keeps a time by itself as a time on the day that it counts from. */
const WORKBOOK_EPOCH = /^(1899-12-3[01]|1904-01-01)( |$)/;

type Parts = Partial<Record<string, string>>;

/** A date, with or without a time. Whether that day exists is for the caller to check. */
export function plainMoment(written: string): WrittenMoment & { readonly date: IsoDate } {
  const text = written.normalize('NFKC');
  const zone = ZONE.exec(text);
  const local = text.slice(0, zone?.index);
  const found = CLOCK.exec(local) ?? DATE_AND_DIGITS.exec(local);
  if (!found?.groups) return { date: plainDate(text) };
  const date = plainDate(found.groups.date?.replace(/[T ]$/, '') ?? local.slice(0, found.index));
  const time = timeFrom(found.groups);
  return zone ? inShanghai(date, time, zone.groups ?? {}) : { date, time };
}

/** A time of day, with or without a date. */
export function plainTime(written: string): WrittenMoment {
  const text = written.normalize('NFKC').replace(WORKBOOK_EPOCH, '') || '0';
  if (PART_OF_DAY.test(text)) {
    const seconds = Math.min(Math.round(Number(text.replace(',', '.')) * DAY_SECONDS), DAY_SECONDS - 1);
    return { time: clockAt(seconds * 1000) };
  }
  if (/^\d{1,4}([.,]\d+)?$/.test(text)) throw new CellProblem(cell.severalTimes());
  const found = DIGITS.exec(text) ?? CLOCK.exec(text);
  if (found?.groups && found.index === 0) return { time: timeFrom(found.groups) };
  if (/\d{4}/.test(text)) return plainMoment(text);
  throw new CellProblem(cell.notATime());
}

function timeFrom({ before, after, hour, minute, second = '0' }: Parts): string {
  const half = before ?? after?.toUpperCase();
  const isAfternoon = half === '下午' || half === 'PM';
  const hours = half && Number(hour) <= 12 ? (Number(hour) % 12) + (isAfternoon ? 12 : 0) : Number(hour);
  if (hours > (half && !isAfternoon ? 11 : 23) || Number(minute) > 59 || Number(second) > 59)
    throw new CellProblem(cell.noSuchTime());
  return [hours, minute, second].map((part) => String(part).padStart(2, '0')).join(':');
}

function inShanghai(
  date: IsoDate,
  time: string,
  { sign = '+', hours = '00', minutes = '00' }: Parts,
): Required<WrittenMoment> {
  const instant = Date.parse(`${date}T${time}${sign}${hours}:${minutes}`);
  // Date.parse turns 30 February into a day in March.
  if (Number.isNaN(instant) || dateOf(Date.parse(date)) !== date) throw new CellProblem(cell.noSuchMoment());
  return { date: dateOf(instant), time: clockAt(instant - startOf(dateOf(instant))) };
}

function clockAt(sinceMidnightMs: number): string {
  return isoInstant(sinceMidnightMs).slice(11, 19);
}
