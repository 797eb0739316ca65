import { z } from 'zod';
import { LedgerError } from '../domain/errors.js';
import type { Caller } from '../ledger/caller.js';
import { ownerOf } from '../ledger/groups.js';
import { rescreen } from '../ledger/rescreen.js';
import { unavailable } from '../ledger/write-path/stream-writer.js';
import { allItems } from '../paging.js';
import type { LedgerParts } from '../parts.js';
import { tableDifferenceSchema, withoutRiskData } from '../tables/compare/difference.js';

export const repairReportSchema = z.object({
  ok: z.boolean().describe('Whether nothing is left to mend.'),
  group_id: z.string(),
  risk_check: z
    .enum(['not_needed', 'screened', 'failed_again'])
    .describe('What became of a risk check that had failed. What it found is for the risk desk.'),
  written: z.array(tableDifferenceSchema).describe('What was mended.'),
  left: z.array(tableDifferenceSchema).describe('What only a rebuild mends.'),
});

export type RepairReport = z.output<typeof repairReportSchema>;

export interface FailedRepairsReport {
  readonly ok: boolean;
  readonly repaired: number;
  readonly failed: number;
  /** The first 100 of those that failed. */
  readonly failures: { readonly group_id: string; readonly message: string }[];
}

const MAX_LISTED_FAILURES = 100;

export async function repair(parts: LedgerParts, groupId: string, caller: Caller): Promise<RepairReport> {
  const customerId = ownerOf(groupId);
  const report = await parts.coordination.withRepairLock(groupId, () => mend(parts, groupId, caller));
  if (!report) {
    throw new LedgerError('STATE_CONFLICT', `${groupId} is being repaired already. Try again shortly.`);
  }
  const { ok, risk_check, written, left } = report;
  const who = { actor: caller.actor, trace_id: caller.traceId, customer_id: customerId, group_id: groupId };
  parts.logger.info({ ...who, ok, risk_check, written: written.length, left: left.length }, 'group repaired');
  return report;
}

/** One group's failure does not hold up the others. */
export async function repairFailed(parts: LedgerParts, caller: Caller): Promise<FailedRepairsReport> {
  const failures: FailedRepairsReport['failures'] = [];
  let [repaired, failed] = [0, 0];
  for await (const { group_id } of allItems(parts.tables.failedRiskChecks)) {
    const message = await repair(parts, group_id, caller).then(whatIsLeft, (error: unknown) => {
      if (error instanceof LedgerError && error.code !== 'LEDGER_UNAVAILABLE') return error.message;
      throw error;
    });
    if (message === undefined) repaired++;
    else if (failed++ < MAX_LISTED_FAILURES) failures.push({ group_id, message });
  }
  return { ok: failed === 0, repaired, failed, failures };
}

async function mend(parts: LedgerParts, groupId: string, caller: Caller): Promise<RepairReport> {
  const { repairRows } = await import('../tables/repair/repair-rows.js');
  // The check comes first: it needs no table, and what it stores has rows of its own.
  const risk_check = await screen(parts, groupId, caller);
  const { written, left } = await repairRows(parts, groupId);
  return {
    ok: left.length === 0 && risk_check !== 'failed_again',
    group_id: groupId,
    risk_check,
    written: written.map(withoutRiskData),
    left: left.map(withoutRiskData),
  };
}

async function screen(
  { core, logger }: LedgerParts,
  groupId: string,
  caller: Caller,
): Promise<RepairReport['risk_check']> {
  try {
    return (await rescreen(core, groupId, caller)).length > 0 ? 'screened' : 'not_needed';
  } catch (cause) {
    const error = unavailable(cause);
    if (error instanceof LedgerError) throw error;
    const who = { actor: caller.actor, trace_id: caller.traceId, group_id: groupId };
    logger.error({ ...who, error: String(error) }, 'risk check failed again');
    return 'failed_again';
  }
}

function whatIsLeft({ risk_check, left: [first] }: RepairReport): string | undefined {
  if (risk_check === 'failed_again') return 'Its risk check failed again. The structured log says why.';
  return first && `${first.table} still differs. Run "${first.mend}".`;
}
