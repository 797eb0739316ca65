import type { LedgerParts } from '../parts.js';
import type { OnProgress } from '../tables/tables.js';
import type { Status } from './status-schema.js';
import { statusOf } from './status.js';

export interface StatusOptions {
  /** First brings the tables up to date, as far as they can be. */
  readonly wait?: boolean;
  readonly onProgress?: OnProgress;
}

export interface Operations {
  /** Reports a store that is down, and does not reject for it. */
  status(options?: StatusOptions): Promise<Status>;
  /** Resolves if the log can be traded on, whatever the other stores do. Else `LEDGER_UNAVAILABLE`. */
  ready(): Promise<void>;
}

export function createOperations(parts: LedgerParts): Operations {
  return {
    async status({ wait = false, onProgress } = {}) {
      if (wait) await parts.tables.catchUp(onProgress).catch(() => undefined);
      return statusOf(parts);
    },
    ready: async () => void (await parts.core.catalog()),
  };
}
