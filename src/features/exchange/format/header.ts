import type { Version } from './dictionary.js';

export const DATA_MARK = 'OFDCFDAT';
export const INDEX_MARK = 'OFDCFIDX';
export const END_MARK = 'OFDCFEND';

/** What data and index files both begin with. */
export interface Header {
  readonly version: Version;
  readonly sender: string;
  readonly receiver: string;
  /** The day of sending, as YYYY-MM-DD. */
  readonly date: string;
}

/** The line on which each part of a header stands. Only a data file has a type. */
export const HEADER_LINE = { version: 2, sender: 3, receiver: 4, date: 5, type: 7 } as const;

const BEFORE_22 = { version: 4, code: 9, sequence: 3, type: 2, person: 8, listCount: 3, recordCount: 8 };
const SINCE_22 = { version: 8, code: 20, sequence: 8, type: 8, person: 8, listCount: 8, recordCount: 16 };

/** The widths of a header's lines. `listCount` counts a data file's fields or an index's files. */
export function headerWidths(version: Version): typeof BEFORE_22 {
  return version === '22' ? SINCE_22 : BEFORE_22;
}

/** Turns 2027-01-04 into 20270104. */
export function compactDate(date: string): string {
  return date.replaceAll('-', '');
}

/** Turns 20270104 into 2027-01-04, if there is such a day. */
export function expandedDate(text: string): string | undefined {
  if (!/^\d{8}$/.test(text)) return undefined;
  const date = `${text.slice(0, 4)}-${text.slice(4, 6)}-${text.slice(6)}`;
  const time = new Date(date);
  return !Number.isNaN(time.getTime()) && time.toISOString().startsWith(date) ? date : undefined;
}
