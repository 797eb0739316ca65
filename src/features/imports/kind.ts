import type { Catalog } from '../../domain/catalog/catalog.js';
import type { Caller } from '../../ledger/caller.js';
import type { LedgerServices } from '../../ledger/services.js';
import type { Abortable } from '../../process/abortable.js';
import type { Overwrites } from './overwrites.js';
import type { Numbered } from './rows.js';
import type {
  CorrectionImpact,
  ImportOptions,
  ImportReport,
  KindOption,
  OnImportProgress,
} from './schemas.js';
import type { Columns, Headings, Meaning, Problems, RowOf, Warnings } from './sheet/index.js';
import type { Guide } from './templates.js';
import { say } from './wording.js';

/** Only a dry run has a signal. */
export interface Job extends Abortable {
  readonly services: LedgerServices;
  readonly options: ImportOptions;
  readonly caller: Caller;
  readonly onProgress: OnImportProgress;
}

export interface Checking extends Job {
  readonly catalog: Catalog;
  readonly headings: Headings;
  /** One problem refuses the whole file. */
  readonly problems: Problems;
  readonly warnings: Warnings;
  readonly overwrites: Overwrites;
}

/** What a checked file would do. */
export interface Plan {
  /** In rows. */
  readonly changed: number;
  /** Where the check has read a row's fund otherwise than its cell did. */
  readonly rows?: readonly Numbered[];
  store(): Promise<void>;
  /** Work that follows from the stored file. It runs once the import is recorded, and never on a dry run. */
  followUp?(): Promise<Pick<ImportReport, 'moved_orders'>>;
  impact?(): Promise<CorrectionImpact>;
}

/** One kind of file: its columns, and how its rows become commands. */
export interface Kind<Of extends Columns = Columns> {
  readonly columns: Of;
  readonly guide: Guide<keyof Of & string>;
  /** Columns that such files usually have, and that are passed over without a warning. */
  readonly unused?: readonly string[];
  /** What a column that is not read must not say. */
  readonly meanings?: readonly Meaning[];
  /** Those that it takes, of the options that only some kinds have. */
  readonly options?: readonly KindOption[];
  check(rows: RowOf<Of>[], checking: Checking): Plan | Promise<Plan>;
}

export function defineKind<Of extends Columns>(kind: Kind<Of>): Kind {
  return kind;
}

export function isKnownProduct(
  row: Numbered & { product_id: string },
  { catalog, problems }: Checking,
): boolean {
  if (catalog.products.has(row.product_id)) return true;
  problems.add(row.row, 'product_id', say.noProduct({ product_id: row.product_id }));
  return false;
}
