import type { SheetContent } from '../imports/sheet/open-table.js';
import type { Control, Progress } from '../../ledger/background/job.js';
import type { Page, PageQuery } from '../../domain/paging.js';
import type { SectionView } from '../../domain/sheet/view.js';
import { callerOf, type Caller } from '../../ledger/caller.js';
import { checkNotRestoring } from '../../ledger/write-path/catalog-follower.js';
import { throwUnavailable } from '../../ledger/errors.js';
import type { Abortable } from '../../process/abortable.js';
import type { LedgerServices } from '../../ledger/services.js';
import type { EventLog } from '../../stores/log/event-log.js';
import type { Tables } from '../../stores/tables/tables.js';
import type { Exported } from './export/export.js';
import type { Reconciliation } from './questions/reconcile.js';
import type { Report } from './questions/report.js';
import type { Restored } from './restore/restore.js';
import type { EventPage, EventQuery, ReconcileOptions, Replay, ReportQuery } from './schemas.js';
import type { Seal } from './seal/seal.js';
import type { Verification, VerifyOptions } from './verify/verification.js';

/** A discrepancy is a result, never a rejection. All of these are right while trading goes on. */
export interface Audit extends Pick<Tables, 'groups' | 'movements' | 'auditLog' | 'failedRiskChecks'> {
  /** Decides a group again, and compares that with its events and its rows. */
  replay(groupId: string, options?: Abortable): Promise<Replay>;
  /** The sections of a group's worked sheet: its recorded figures, each beside the sum that gives it. */
  sheet(groupId: string, query?: PageQuery, options?: Abortable): Promise<Page<SectionView>>;
  /** Every hash, decision, balance and table row. */
  verify(options?: VerifyOptions): Promise<Verification>;
  /** A small digest of the log up to now, for `verify` to hold a later log or an export to. */
  seal(options?: Progress): Promise<Seal>;
  exportTo(file: string, options?: Progress): Promise<Exported>;
  /** Fills an empty log, or resumes doing so. */
  restoreFrom(file: string, options?: Progress, caller?: Partial<Caller>): Promise<Restored>;
  /** The log in order, in whole decisions. */
  events(query?: EventQuery): Promise<EventPage>;
  /** Each fund's shares, cash, fees and rounding over a period of trade dates. */
  report(query: ReportQuery, options?: Control): Promise<Report>;
  /** Compares the holdings with another system's: a CSV or xlsx file's bytes, or rows. */
  reconcile(content: SheetContent, options?: ReconcileOptions & Control): Promise<Reconciliation>;
}

/** Each part loads when it is first used, so a node that only trades pays for none. */
export function createAudit(services: LedgerServices): Audit {
  const { log, tables } = services;
  // A log that has lost events must still be examined, and an empty one filled.
  const unguarded = { ...services, log: services.guard.unguarded };

  return {
    replay: (groupId, options = {}) =>
      onWholeLog(unguarded.log, async () =>
        (await import('./replay/replay.js')).replay(services, groupId, options),
      ),
    sheet: (groupId, query = {}, options = {}) =>
      onWholeLog(log, async () =>
        (await import('./replay/worked-sheet.js')).sheetPage(services, groupId, query, options),
      ),
    async verify(options = {}) {
      const loss = await services.guard.findLoss();
      const source = loss ? unguarded : services;
      return onWholeLog(source.log, async () =>
        (await import('./verify/verify-ledger.js')).verifyLedger(source, options, loss),
      );
    },
    seal: (options = {}) =>
      onWholeLog(log, async () => (await import('./seal/seal-log.js')).sealLog(log, options)),
    exportTo: (file, options = {}) =>
      onWholeLog(log, async () => (await import('./export/export.js')).exportLog(log, file, options)),
    restoreFrom: async (file, options = {}, caller = {}) =>
      (await import('./restore/restore.js'))
        .restore(unguarded, file, callerOf(caller), options)
        .catch(throwUnavailable),
    events: (query = {}) =>
      onWholeLog(log, async () => (await import('./questions/events.js')).eventPage(log, query)),
    groups: tables.groups,
    movements: tables.movements,
    auditLog: tables.auditLog,
    failedRiskChecks: tables.failedRiskChecks,
    report: (query, options = {}) =>
      onWholeLog(log, async () => (await import('./questions/report.js')).report(services, query, options)),
    reconcile: (content, options = {}) =>
      onWholeLog(log, async () =>
        (await import('./questions/reconcile.js')).reconcile(services, content, options),
      ),
  };
}

/** Refuses the work while a restore is unfinished, since the log then holds only part of its history. */
export function onWholeLog<Value>(log: EventLog, work: () => Promise<Value>): Promise<Value> {
  return checkNotRestoring(log).then(work).catch(throwUnavailable);
}

/** Verifies an export on its own: no server, database, settings or data folder, and nothing is written. */
export async function verifyExport(file: string, options: VerifyOptions = {}): Promise<Verification> {
  return (await import('./verify/verify-export.js')).verifyExportFile(file, options);
}
