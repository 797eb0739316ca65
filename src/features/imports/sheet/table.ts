import type { Header, RawRow } from './header.js';
import type { DecimalMark } from './numbers.js';

/** Rows of cells under a header, whatever kind of file held them. */
export interface Table {
  readonly header: Header;
  readonly titleRows: readonly RawRow[];
  /** Undefined where the format allows either. */
  readonly decimalMark: DecimalMark | undefined;
  /** Every row from the first, blank ones too, in batches that take a few milliseconds each. */
  batches(): AsyncIterable<readonly RawRow[]> | Iterable<readonly RawRow[]>;
}

export const BATCH_ROWS = 1000;
