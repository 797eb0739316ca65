import type { EventsOf } from './decision.js';

/** A row, or one cell of it, that a repair wrote. */
export interface Mended {
  readonly table: string;
  readonly key: Readonly<Record<string, string | number | null>>;
  /** Null, like `from` and `to`, where the whole row was missing. */
  readonly column: string | null;
  readonly from: string | number | null;
  readonly to: string | number | null;
}

interface OperationEventData {
  /** `mended` lists the first of the `mended_count`. */
  GroupRepaired: {
    group_id: string;
    customer_id: string;
    risk_check_run: boolean;
    mended_count: number;
    mended: readonly Mended[];
  };
  /** `discarded` is what the old tables held and the log lacked. */
  TablesRebuilt: {
    engine: string;
    projections: readonly string[];
    discarded: { readonly file: string; readonly rows: number } | null;
  };
  /** `export_id` is the digest of the `events` that were restored. */
  LedgerRestored: { export_id: string; events: number; file_name: string };
}

/** What an operator did to the stores. No decision reads these: they are kept for the audit log. */
export type OperationEvent = EventsOf<OperationEventData>;
