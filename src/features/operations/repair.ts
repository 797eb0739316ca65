import { z } from 'zod';
import { LedgerError } from '../../domain/errors.js';
import { groupBy, slices } from '../../domain/slices.js';
import type { Caller } from '../../ledger/caller.js';
import { groupDecisions, ownerOf } from '../../ledger/groups.js';
import type { RecordedDecision } from '../../ledger/history.js';
import { CHUNK_WEIGHT } from '../../ledger/pacing.js';
import { Rescreener } from '../../ledger/rescreen.js';
import { unavailable } from '../../ledger/errors.js';
import { allItems } from '../../domain/paging.js';
import type { LedgerServices } from '../../ledger/services.js';
import type { Message } from '../../messages/message.js';
import { worded, type Told } from '../../messages/worded.js';
import {
  tableDifferenceSchema,
  withoutRiskData,
  type TableDifference,
} from '../../stores/tables/compare/difference.js';
import type { Connections } from '../../stores/tables/sql/connections.js';
import { recordRepairs } from './records.js';
import { say } from './wording.js';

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
  readonly failures: ({ readonly group_id: string } & Told)[];
}

const MAX_LISTED_FAILURES = 100;

/** Their rows are compared in one reading of the account, and in one transaction for each projection. */
const GROUPS_AT_ONCE = 1000;

interface Run {
  readonly services: LedgerServices;
  readonly caller: Caller;
  readonly rescreener: Rescreener;
  readonly connections: Connections;
  readonly unrecorded: RepairReport[];
}

type RepairedRows = Pick<RepairReport, 'written' | 'left'>;

interface Screened {
  readonly group_id: string;
  readonly risk_check: RepairReport['risk_check'];
  readonly decisions: readonly RecordedDecision[];
}

type Note = (groupId: string, problem: Message | undefined) => void;

export async function repair(
  services: LedgerServices,
  groupId: string,
  caller: Caller,
): Promise<RepairReport> {
  // An id that is no group's must not become a key in Redis.
  ownerOf(groupId);
  return exclusively(services, groupId, () =>
    inRun(services, caller, async (run) => {
      // The check comes first: it needs no table, and what it stores has rows of its own.
      const group = await screened(run, groupId);
      const { written, left } = await repairRows(run, [group]);
      const { strayRows } = await import('../../stores/tables/compare/stray-rows.js');
      const strays = await strayRows(services, groupId, group.decisions[0]);
      return reported(run, group, { written, left: [...left, ...strays] });
    }),
  );
}

/** One group's failure does not hold up the others. */
export async function repairFailed(services: LedgerServices, caller: Caller): Promise<FailedRepairsReport> {
  const accounts = await failedChecksByAccount(services);
  const failures: FailedRepairsReport['failures'] = [];
  let [repaired, failed] = [0, 0];
  const note: Note = (group_id, message) => {
    if (message === undefined) repaired++;
    else if (failed++ < MAX_LISTED_FAILURES) failures.push({ group_id, ...worded({ message }) });
  };
  const repairAccount = async (run: Run, [customerId, groupIds]: [string, string[]]): Promise<void> => {
    const inOrder = await run.rescreener.inTradeOrder(customerId, groupIds).catch(failing(groupIds, note));
    for (const some of slices(inOrder ?? [], GROUPS_AT_ONCE)) await repairTogether(run, some, note);
  };
  // Each account is a whole chunk, since the rescreener holds one account at a time.
  await inRun(services, caller, (run) =>
    services.core.pace(accounts, (account) => repairAccount(run, account), { weightOf: () => CHUNK_WEIGHT }),
  );
  return { ok: failed === 0, repaired, failed, failures };
}

/** The ids of the groups whose risk check failed. */
export async function failedChecksByAccount({ tables }: LedgerServices): Promise<Map<string, string[]>> {
  const groupIds: string[] = [];
  for await (const { group_id } of allItems(tables.failedRiskChecks)) groupIds.push(group_id);
  return groupBy(groupIds, ownerOf);
}

/** A group is locked only for its check. Rows are safe without that, since their writer holds the checkpoint. */
async function repairTogether(run: Run, groupIds: readonly string[], note: Note): Promise<void> {
  const groups: Screened[] = [];
  for (const id of groupIds) {
    const group = await exclusively(run.services, id, () => screened(run, id)).catch(failing([id], note));
    if (group) groups.push(group);
  }
  const ids = groups.map(({ group_id }) => group_id);
  const rows = await repairRows(run, groups).catch(failing(ids, note));
  if (rows) for (const group of groups) note(group.group_id, whatIsLeft(reported(run, group, rows)));
  // Recording reads every earlier record, so it is done once for many accounts.
  if (run.unrecorded.length >= GROUPS_AT_ONCE)
    await recordRepairs(run.services, run.caller, run.unrecorded.splice(0));
}

async function repairRows({ services, connections }: Run, groups: Screened[]): Promise<RepairedRows> {
  const { examineGroups } = await import('../../stores/tables/compare/compare-group.js');
  const decisions = groups.flatMap((group) => group.decisions);
  const findings = await examineGroups(services, connections, decisions, 'repair');
  return {
    written: findings.flatMap(({ remedy, differences }) => (remedy ? differences : [])),
    left: findings.flatMap(({ remedy, differences }) => (remedy ? [] : differences)),
  };
}

/** Notes a refusal against these groups. Any other error ends the run. */
function failing(groupIds: readonly string[], note: Note): (error: unknown) => undefined {
  return (error) => {
    if (!(error instanceof LedgerError) || error.code === 'LEDGER_UNAVAILABLE') throw error;
    for (const groupId of groupIds) note(groupId, error.reason);
  };
}

async function exclusively<Value>(
  services: LedgerServices,
  groupId: string,
  work: () => Promise<Value>,
): Promise<Value> {
  const value = await services.coordination.withRepairLock(groupId, work);
  if (value !== undefined) return value;
  throw new LedgerError('STATE_CONFLICT', say.beingRepaired({ group_id: groupId }));
}

async function inRun<Value>(
  services: LedgerServices,
  caller: Caller,
  work: (run: Run) => Promise<Value>,
): Promise<Value> {
  const { withConnections } = await import('../../stores/tables/sql/connections.js');
  return withConnections(services.settings, (connections) => {
    const run = { services, caller, connections, rescreener: new Rescreener(services.core), unrecorded: [] };
    return work(run).finally(() => recordRepairs(services, caller, run.unrecorded));
  });
}

/** Logs the group's share of a repair. A difference that names no group is about a whole table. */
function reported(run: Run, { group_id, risk_check }: Screened, rows: RepairedRows): RepairReport {
  const own = (differences: TableDifference[]): TableDifference[] =>
    differences.filter((each) => (each.group_id ?? group_id) === group_id).map(withoutRiskData);
  const [written, left] = [own(rows.written), own(rows.left)];
  const outcome = { ok: left.length === 0 && risk_check !== 'failed_again', group_id, risk_check };
  const who = { actor: run.caller.actor, trace_id: run.caller.traceId, customer_id: ownerOf(group_id) };
  run.services.logger.info(
    { ...who, ...outcome, written: written.length, left: left.length },
    'group repaired',
  );
  const report = { ...outcome, written, left };
  run.unrecorded.push(report);
  return report;
}

async function screened({ services, caller, rescreener }: Run, group_id: string): Promise<Screened> {
  let risk_check: Screened['risk_check'] = 'failed_again';
  try {
    risk_check = (await rescreener.rescreen(group_id, caller)).length > 0 ? 'screened' : 'not_needed';
  } catch (cause) {
    const error = unavailable(cause);
    if (error instanceof LedgerError) throw error;
    const who = { actor: caller.actor, trace_id: caller.traceId, group_id };
    services.logger.error({ ...who, error: String(error) }, 'risk check failed again');
  }
  return { group_id, risk_check, decisions: await groupDecisions(services.core, group_id) };
}

function whatIsLeft({ risk_check, left: [first] }: RepairReport): Message | undefined {
  if (risk_check === 'failed_again') return say.checkFailedAgain();
  return first && say.stillDiffers({ table: first.table, name: first.projection });
}
