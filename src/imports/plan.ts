import type { Catalog } from '../domain/catalog/catalog.js';
import type { Caller } from '../ledger/caller.js';
import type { LedgerCore } from '../ledger/core.js';
import type { Tables } from '../tables/tables.js';
import type { ImportOptions, ImportReport, ImportRequest, OnImportProgress } from './schemas.js';
import type { Columns, Problems, RowOf } from './sheet/index.js';

export interface ImportParts {
  readonly core: LedgerCore;
  readonly tables: Pick<Tables, 'tradesPricedAt'>;
  /** Screens every customer against the watch list. */
  readonly scanNames: (caller: Caller) => Promise<unknown>;
}

export interface ImportJob extends ImportParts {
  readonly options: ImportOptions;
  readonly content: ImportRequest['content'];
  readonly caller: Caller;
  readonly onProgress: OnImportProgress;
}

export interface ImportContext extends ImportJob {
  readonly catalog: Catalog;
  readonly problems: Problems;
  readonly warn: (message: string) => void;
}

export type Consequences = Pick<ImportReport, 'affected_trades' | 'adjustments'>;

/** What a file would do. Making a plan stores nothing. */
export interface Plan {
  readonly changedRows: number;
  /** Decides again on the state that it meets, so it is safe beside other writers. */
  readonly store: () => Promise<void>;
  readonly consequences?: () => Promise<Consequences>;
}

/** One kind of file. */
export interface Kind<Of extends Columns = Columns> {
  readonly columns: Of;
  /** Columns that such files usually have, and that we do not need. */
  readonly unused?: readonly string[];
  /** Notes what is wrong in `context.problems`. A plan with problems is never stored. */
  plan(rows: readonly RowOf<Of>[], context: ImportContext): Plan | Promise<Plan>;
}

export function defineKind<Of extends Columns>(kind: Kind<Of>): Kind<Of> {
  return kind;
}
