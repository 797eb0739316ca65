import { isKeyUsed, revisionsOfKey, type Account } from '../../../domain/account/account.js';
import { CatalogTimeline } from '../../../domain/catalog/timeline.js';
import { groupNotFound, isLedgerError } from '../../../domain/errors.js';
import type { AccountEvent } from '../../../domain/kinds/registry.js';
import { partOfGroup } from '../../../domain/kinds/trade/group.js';
import { anyResult, type AnyResult } from '../../../domain/kinds/results.js';
import type { LedgerDecision } from '../../../domain/recognise.js';
import { accountStream, CATALOG_STREAM } from '../../../domain/streams.js';
import { defineJob } from '../../../ledger/background/job.js';
import { eventView, ownerOf, storedOf } from '../../../ledger/groups.js';
import type { LedgerServices } from '../../../ledger/services.js';
import type { Abortable } from '../../../process/abortable.js';
import type { EventLog, StoredEvent } from '../../../stores/log/event-log.js';
import { compareGroup, strayRows } from '../../../stores/tables/compare/index.js';
import { mend } from '../../../stores/tables/mend-wording.js';
import { AccountAudit } from '../checks/account-audit.js';
import { addOrReport } from '../checks/catalog-decision.js';
import { Chains } from '../checks/chains.js';
import { checkedDecision } from '../checks/frames.js';
import { checkTables } from '../checks/tables.js';
import { Findings, hasBrokenChain } from '../findings.js';
import { framesOf, streamPages } from '../history.js';
import type { IncomeWorking, Replay } from '../schemas.js';
import { say } from '../wording.js';
import { incomeBehind } from './income-days.js';
import { laterCorrections } from './later-corrections.js';

interface Read {
  readonly decision: LedgerDecision;
  readonly stored: readonly StoredEvent[];
}

interface Redecided {
  readonly stored: StoredEvent[];
  readonly recorded: AccountEvent[];
  /** Undefined once the rules have refused one of the group's decisions. */
  recomputed: AccountEvent[] | undefined;
  income?: IncomeWorking | undefined;
}

export async function replay(
  services: LedgerServices,
  groupId: string,
  { signal }: Abortable = {},
): Promise<Replay> {
  const { group, findings } = await redecide(services, groupId, signal);
  // What a broken chain would give is no measure for the tables, and a group that it lacks may be what was damaged.
  if (!hasBrokenChain(findings)) {
    if (group.stored.length > 0)
      await checkTables(findings, () => compareGroup({ ...services, signal }, groupId));
    else await checkUnknownGroup(services, groupId, findings);
  }
  // A comparison that was cut short would otherwise count as a finding.
  signal?.throwIfAborted();
  const recorded = resultOrNull(groupId, group.recorded);
  return {
    ok: findings.count === 0,
    group_id: groupId,
    events: group.stored.map(eventView),
    recorded,
    recomputed: resultOrNull(groupId, group.recomputed ?? []),
    differences: findings.discrepancies,
    later_corrections: recorded ? await laterCorrections(services.log, recorded) : [],
    income: group.income ?? null,
  };
}

/** Decides a group again on the account as it met it. A long account is read on another thread. */
export async function redecide(
  services: LedgerServices,
  groupId: string,
  signal: AbortSignal | undefined,
): Promise<{ group: Redecided; findings: Findings }> {
  // A trade that has ended may still be reversed. The index only says how far to read, so a damaged account needs none.
  const [lastKnown, events] = await services.core
    .inspect(ownerOf(groupId), (account, { revision }): [number, number] => {
      const last = revisionsOfKey(account, groupId).at(-1);
      return [last ?? 0, last ?? revision];
    })
    .catch(() => [0, 0] as const);
  const unguarded = { ...services, log: services.guard.unguarded };
  const { group, found } = await services.background.run(
    redeciding,
    unguarded,
    { groupId, lastKnown },
    { events, signal },
  );
  const findings = new Findings(found);
  findings.stopDamagedStreams(services.core.log);
  return { group, findings };
}

/** The tables may be the last record of a trade that the log has lost. */
async function checkUnknownGroup(
  services: LedgerServices,
  groupId: string,
  findings: Findings,
): Promise<void> {
  const rows = await strayRows({ ...services, log: services.guard.unguarded }, groupId).catch(
    (error: unknown) => {
      if (isLedgerError(error, 'PROJECTION_BEHIND')) return [];
      throw error;
    },
  );
  if (rows.length === 0) {
    // A log that has lost events cannot say that there is no such group, and the guard refuses this read.
    await services.log.head();
    throw groupNotFound(groupId);
  }
  const place = { stream: accountStream(ownerOf(groupId)), groupId };
  findings.report('chain', place, { field: 'group', message: say.onlyInTables(), mend: mend.logOfGroup() });
  await checkTables(findings, () => rows);
}

export const redeciding = defineJob(
  import.meta.url,
  async ({ log }, { groupId, lastKnown }: { groupId: string; lastKnown: number }, { signal }) => {
    const findings = new Findings();
    return { group: await redecideGroup(log, groupId, lastKnown, findings, signal), found: findings.found() };
  },
);

/** Earlier decisions are only hashed and folded, and later ones are not read. */
async function redecideGroup(
  log: EventLog,
  groupId: string,
  lastKnown: number,
  findings: Findings,
  signal?: AbortSignal,
): Promise<Redecided> {
  const customerId = ownerOf(groupId);
  const timeline = new CatalogTimeline();
  const catalog = checkedStream(log, CATALOG_STREAM, findings);
  const audit = new AccountAudit(customerId, timeline, findings, new Set([groupId]));
  const group: Redecided = { stored: [], recorded: [], recomputed: [] };
  for await (const { decision, stored } of checkedStream(log, accountStream(customerId), findings)) {
    signal?.throwIfAborted();
    if (decision.kind !== 'account') continue;
    const part = partOfGroup({ ...decision, stored }, groupId);
    if (part) {
      while (timeline.latest.revision < decision.catalogRevision) {
        const next = await catalog.next();
        if (next.done) break;
        if (next.value.decision.kind === 'catalog') addOrReport(timeline, next.value.decision, findings);
      }
      const events = audit.redecide(decision, stored);
      if (events && decision.groupId === groupId)
        group.income ??= incomeBehind(events, audit.account, timeline.at(decision.catalogRevision));
      group.recomputed =
        events && group.recomputed?.concat(partOfGroup({ ...decision, events }, groupId)?.events ?? []);
      group.recorded.push(...part.events);
      group.stored.push(...storedOf(part));
    }
    audit.apply(decision);
    if (group.stored.length > 0 && decision.revision >= lastKnown && hasEnded(audit.account, groupId)) break;
  }
  return group;
}

async function* checkedStream(log: EventLog, stream: string, findings: Findings): AsyncGenerator<Read> {
  const chains = new Chains(findings);
  for await (const frames of framesOf(streamPages(log, stream, Infinity))) {
    for (const frame of frames) {
      for (const event of frame.stored) chains.follow(event);
      const decision = checkedDecision(frame, findings);
      if (decision) yield { decision, stored: frame.stored };
    }
  }
}

function hasEnded(account: Account, groupId: string): boolean {
  return (
    isKeyUsed(account, groupId) &&
    !account.portfolio.pendingOrders.has(groupId) &&
    !account.portfolio.confirmations.has(groupId) &&
    !account.surveillance.unscreened.has(groupId)
  );
}

function resultOrNull(groupId: string, events: readonly AccountEvent[]): AnyResult | null {
  try {
    return anyResult(groupId, events);
  } catch {
    // The findings already say what is wrong with these events.
    return null;
  }
}
