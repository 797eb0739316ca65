import { basename } from 'node:path';
import { LedgerError } from '../../domain/errors.js';
import type { Mended, OperationEvent } from '../../domain/operations.js';
import type { Caller } from '../../ledger/caller.js';
import { throwUnavailable } from '../../ledger/errors.js';
import { ownerOf } from '../../ledger/groups.js';
import { recordOperations } from '../../ledger/record-operations.js';
import { checkNotRestoring } from '../../ledger/write-path/catalog-follower.js';
import type { EventLog } from '../../stores/log/event-log.js';
import type { LedgerServices } from '../../ledger/services.js';
import { reasonOf } from '../../messages/failure.js';
import type { TableDifference } from '../../stores/tables/compare/difference.js';
import type { RebuildReport } from '../../stores/tables/rebuild/rebuild.js';
import { say } from './wording.js';

// The audit log is made from events like any other table, so a repair or a rebuild is stored as an event.

const MAX_LISTED = 20;
const MAX_CELL_LENGTH = 200;

/** A repair that changed nothing is left out, as any other command that changes nothing is. */
export function recordRepairs(
  services: LedgerServices,
  caller: Caller,
  reports: readonly { group_id: string; risk_check: string; written: readonly TableDifference[] }[],
): Promise<void> {
  const events = reports
    .filter(({ risk_check, written }) => risk_check === 'screened' || written.length > 0)
    .map(({ group_id, risk_check, written }): OperationEvent => ({
      type: 'GroupRepaired',
      data: {
        group_id,
        customer_id: ownerOf(group_id),
        risk_check_run: risk_check !== 'not_needed',
        mended_count: written.length,
        mended: written.slice(0, MAX_LISTED).map(mendedOf),
      },
    }));
  return record(services, services.log, caller, 'repair', events);
}

/** The log is used unguarded, since tables that were not rebuilt may still be ahead of it. */
export async function recordRebuild(
  services: LedgerServices,
  caller: Caller,
  { engine, projections, discarded }: RebuildReport,
): Promise<void> {
  const log = services.guard.unguarded;
  // Empty tables in place of empty ones are no change, and an event would stop the log from taking a restore.
  if (!discarded && !(await log.head().catch(throwUnavailable))) return;
  const data = {
    engine,
    projections: projections.map(({ name }) => name),
    discarded: discarded && { file: basename(discarded.file), rows: discarded.rows },
  };
  await record(services, log, caller, 'rebuild', [{ type: 'TablesRebuilt', data }]);
  // The new tables are left current. One that cannot be, and was not rebuilt, is for `status` to report.
  await services.tables.catchUp().catch(() => undefined);
}

async function record(
  { runtime, tables }: LedgerServices,
  log: EventLog,
  caller: Caller,
  operation: 'repair' | 'rebuild',
  events: readonly OperationEvent[],
): Promise<void> {
  if (events.length === 0) return;
  try {
    await checkNotRestoring(log);
    await recordOperations(log, runtime, caller, events);
  } catch (cause) {
    const message = say.notRecorded({ operation: say[operation](), cause: reasonOf(cause) });
    const code = cause instanceof LedgerError ? cause.code : 'LEDGER_UNAVAILABLE';
    throw new LedgerError(code, message, {}, { cause });
  }
  tables.wake();
}

function mendedOf({ table, key, column, actual, expected }: TableDifference): Mended {
  // What was found may be anything, and must still fit in an event.
  const from = typeof actual === 'string' ? actual.slice(0, MAX_CELL_LENGTH) : actual;
  return { table, key, column, from, to: expected };
}
