import type { Catalog } from '../../domain/catalog/catalog.js';
import { LedgerError } from '../../domain/errors.js';
import { overdueThrough } from '../../domain/kinds/trade/orders.js';
import { throwUnavailable } from '../../ledger/errors.js';
import { policyMismatches } from '../../ledger/policy-guard.js';
import type { LedgerServices } from '../../ledger/services.js';
import { checkNotRestoring } from '../../ledger/write-path/catalog-follower.js';
import { reasonOf } from '../../messages/failure.js';
import type { Message } from '../../messages/message.js';
import { worded } from '../../messages/worded.js';
import { within } from '../../process/waiting.js';
import { driverReasonOf } from '../../stores/tables/sql/database.js';
import type { ProjectionStatus } from '../../stores/tables/tables.js';
import { currentSetup } from '../setup/setup.js';
import { earliestOfEach, reviewDamage } from './damaged-streams.js';
import { overdueActions } from './overdue-actions.js';
import { problemsOf, type Findings } from './problems.js';
import type { Status } from './status-schema.js';
import { say } from './wording.js';

const ANSWER_WAIT_MS = 3000;

interface LogStatus {
  readonly error: Message | null;
  readonly restoring?: boolean;
  readonly catalog?: Catalog;
}

/** The catalog, if a trade could now be both decided and stored. */
export async function readyCatalog({ core, log }: LedgerServices): Promise<Catalog> {
  const catalog = await core.catalog();
  await log.checkWritable?.().catch(throwUnavailable);
  return catalog;
}

/** Changes nothing, and asks every store at once. */
export async function statusOf(services: LedgerServices, catchUpFailure?: Error): Promise<Status> {
  const { settings, log, core, tables, coordination } = services;
  const { probeTables } = await import('../../stores/tables/probe.js');
  const { webhookStatus } = await import('../webhooks/status.js');
  const logStatus = statusOfLog(services);
  const overdue = logStatus.then(({ catalog }) => catalog && overdueThrough(catalog, core.now()));
  const [{ error, restoring = false, catalog }, projections, probe, redis, webhook, setup] =
    await Promise.all([
      logStatus,
      tables.status(),
      probeTables(settings, overdue, core.now()),
      coordination.status(),
      webhookStatus(settings),
      logStatus.then(({ catalog }) => (catalog ? currentSetup(services, catalog) : null)),
    ]);
  const setAside = projections.flatMap(({ damaged }) => damaged);
  const foreign = [...new Set(projections.flatMap((each) => each.foreign))];
  const reviewFailure =
    catalog && (await reviewDamage(services, setAside, foreign).then(() => null, reasonOf));
  const logError = error ?? reviewFailure ?? null;
  const skew = catalog && (await within(ANSWER_WAIT_MS, services.clockSkew()).catch(() => 0));
  const redisError = redis === 'up' ? null : say.noAnswer();
  const found: Findings = {
    setup,
    stores: {
      log: { kind: log.kind, up: logError === null, ...worded({ error: logError }) },
      tables: { kind: tables.engine, up: probe.outage === null, ...worded({ error: probe.outage }) },
      redis:
        redis === 'none' ? null : { kind: 'redis', up: redis === 'up', ...worded({ error: redisError }) },
    },
    restore_unfinished: restoring,
    projections: projections.map((each) => ({
      name: each.name,
      position: each.position,
      lag: each.lag,
      ...worded({
        error: probe.damage[each.name] ?? each.error ?? whyBehind(each, catchUpFailure),
        lost_rows: probe.losses[each.name] ?? null,
      }),
    })),
    damaged_streams: earliestOfEach([...setAside, ...(log.damage?.values() ?? [])]).map(
      ({ stream, revision, problem }) => ({ stream, revision, ...worded({ problem }) }),
    ),
    foreign_streams: foreign,
    failed_risk_checks: probe.counts?.failed_risk_checks ?? null,
    pending_orders: probe.counts?.pending_orders ?? null,
    overdue_orders: probe.counts?.overdue_orders ?? null,
    transfers_in_transit: probe.counts?.transfers_in_transit ?? null,
    stuck_transfers: probe.counts?.stuck_transfers ?? [],
    overdue_actions: catalog ? overdueActions(catalog, core.now()) : [],
    webhook,
    policy_mismatch: catalog ? policyMismatches(core.policy, catalog) : [],
    clock_skew_seconds: skew ?? 0,
    queue_depth: core.waitingJobs(),
  };
  const problems = problemsOf(found);
  return { ok: problems.length === 0, ...worded({ problems }), ...found };
}

/** A projection's first batch has no checkpoint to leave its failure in. Only the attempt knows of it. */
function whyBehind({ name, lag }: ProjectionStatus, failure: Error | undefined): Message | null {
  if (!failure || lag === 0) return null;
  const blamed = failure instanceof LedgerError ? failure.details.projection : undefined;
  return (blamed ?? name) === name ? driverReasonOf(failure.cause ?? failure) : null;
}

async function statusOfLog(services: LedgerServices): Promise<LogStatus> {
  const failed = (error: Error): LogStatus => ({ error: reasonOf(error) });
  const status = checkNotRestoring(services.log).then(
    () => readyCatalog(services).then((catalog): LogStatus => ({ error: null, catalog }), failed),
    (error: Error) => (error instanceof LedgerError ? { error: null, restoring: true } : failed(error)),
  );
  return (await within(ANSWER_WAIT_MS, status)) ?? { error: say.logSilent() };
}
