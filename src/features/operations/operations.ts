import { callerOf, type Caller } from '../../ledger/caller.js';
import { throwUnavailable } from '../../ledger/errors.js';
import { checkNotRestoring } from '../../ledger/write-path/catalog-follower.js';
import type { LedgerServices } from '../../ledger/services.js';
import type { RebuildOptions, RebuildReport } from '../../stores/tables/rebuild/rebuild.js';
import type { OnProgress } from '../../stores/tables/tables.js';
import { recordRebuild } from './records.js';
import { repair, repairFailed, type FailedRepairsReport, type RepairReport } from './repair.js';
import type { Status } from './status-schema.js';
import { readyCatalog, statusOf } from './status.js';

interface StatusOptions {
  /** First brings the tables up to date, as far as they can be. */
  readonly wait?: boolean;
  readonly onProgress?: OnProgress;
}

export interface Operations {
  /** Reports a store that is down, and does not reject for it. */
  status(options?: StatusOptions): Promise<Status>;
  /** Resolves if the log can be traded on, whatever the other stores do. Else `LEDGER_UNAVAILABLE`. */
  ready(): Promise<void>;
  /** Runs a group's risk check if it had failed, and restores its rows from the log. Safe to repeat. */
  repair(groupId: string, caller?: Partial<Caller>): Promise<RepairReport>;
  /** Repairs every group whose risk check failed. */
  repairFailed(caller?: Partial<Caller>): Promise<FailedRepairsReport>;
  /** Replaces the tables with new ones made from the log, while trading and reading go on. */
  rebuild(options?: RebuildOptions, caller?: Partial<Caller>): Promise<RebuildReport>;
}

export function createOperations(services: LedgerServices): Operations {
  return {
    async status({ wait = false, onProgress } = {}) {
      const failure = wait
        ? await services.tables.catchUp(onProgress).catch((error: Error) => error)
        : undefined;
      return statusOf(services, failure ?? undefined);
    },
    ready: async () => void (await readyCatalog(services)),
    repair: async (groupId, caller) => repair(services, groupId, callerOf(caller)),
    repairFailed: async (caller) => repairFailed(services, callerOf(caller)),
    async rebuild(options, given) {
      const caller = callerOf(given);
      await checkNotRestoring(services.guard.unguarded).catch(throwUnavailable);
      const { rebuild } = await import('../../stores/tables/rebuild/rebuild.js');
      const report = await rebuild(services, options);
      await recordRebuild(services, caller, report);
      return report;
    },
  };
}
