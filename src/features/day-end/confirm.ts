import { z } from 'zod';
import { cutOffOf } from '../../domain/catalog/calendar.js';
import { productOf } from '../../domain/catalog/catalog.js';
import { dealingDayEvents } from '../../domain/catalog/dealing-day.js';
import type { IsoDate } from '../../domain/dates.js';
import { LedgerError } from '../../domain/errors.js';
import { dateField, idField, ratioField } from '../../domain/fields.js';
import { slices } from '../../domain/slices.js';
import type { Caller } from '../../ledger/caller.js';
import { checkPolicy } from '../../ledger/policy-guard.js';
import type { LedgerServices } from '../../ledger/services.js';
import type { OnProgress, Tables } from '../../stores/tables/tables.js';
import { giveActions, hasNav, openActions, reopenActions, type OnAction } from './actions.js';
import { followClosures } from './closures.js';
import { Awaited, progressOver } from './holdings-run.js';
import {
  CONFIRM,
  findPendingOrders,
  findWorkOfRun,
  referenceTo,
  waiting,
  type Attempt,
  type PendingOrder,
  type PendingWork,
} from './pending-orders.js';
import { unlessUnplanned } from './navs-of-day.js';
import { checkPlan, planField } from './plan-digest.js';
import { planRun, type Plan } from './plan.js';
import { RunTally, type ConfirmationReport, type RunOutcome } from './run-report.js';
import { tryDays } from './try-days.js';
import { say } from './wording.js';

export const confirmationSchema = z.strictObject({
  date: dateField,
  /** By product: the part of each order out of its family that is confirmed on a day of large redemptions. */
  ratios: z.record(idField, ratioField).default({}),
  /** Takes a ratio that the ledger's own figures do not bear out, because it holds only a part of the fund. */
  force: z.boolean().default(false),
  plan: planField,
  dry_run: z.boolean().default(false),
});

/** What fits one decision. */
const FUNDS_PER_DECISION = 3000;

/** Every order is looked at twice: to plan its day, and to confirm it. */
const PASSES = 2;

export async function confirmDay(
  services: LedgerServices,
  { date, ratios, force, plan: expected, dry_run }: z.output<typeof confirmationSchema>,
  caller: Caller,
  onProgress?: OnProgress,
  signal?: AbortSignal,
): Promise<ConfirmationReport> {
  const { core, tables } = services;
  const catalog = await core.catalog();
  checkPolicy(core.policy, catalog);
  for (const productId of Object.keys(ratios)) productOf(catalog, productId);
  if (core.now() < cutOffOf(date)) throw new LedgerError('STATE_CONFLICT', say.beforeCutOff({ date }));

  const awaited = await Awaited.find(services, caller, dry_run);
  const work = await findWorkOfRun(tables, date);
  const actingFunds = openActions(catalog, date, work.orders).map(({ productId }) => productId);
  const advance = await progressOver(services, work.orders.count * PASSES, actingFunds, onProgress);
  const request = {
    date,
    ratios: new Map(Object.entries(ratios)),
    force,
    caller,
    signal: dry_run ? signal : undefined,
  };
  // For a real run too, so that a ratio in conflict stops it before any day is fixed.
  const plan = await planRun(services, work, { ...request, onOrder: advance.step });

  async function tryRun(tally: RunTally): Promise<RunOutcome> {
    const { onOrder, onAction } = tally.listeners;
    for (const action of plan.days.flatMap(({ actions }) => actions.filter(hasNav)))
      for (const attempt of awaited.in(action.productId)) onAction(action, attempt);
    const unlessAwaited: OnAction = (action, attempt) => {
      if (!awaited.has(action.productId, attempt)) onAction(action, attempt);
    };
    await tryDays(services, work, plan.days, { ...request, onOrder, onAction: unlessAwaited });
    return tally.forecast(work);
  }

  const tally = new RunTally(plan, advance.step);
  let outcome: RunOutcome;
  if (dry_run) {
    outcome = await tryRun(tally);
    checkPlan(expected, outcome.plan);
  } else {
    // What the holders get is part of a plan, and takes a pass over all of them.
    if (expected !== undefined) {
      checkPlan(expected, actingFunds.length > 0 ? (await tryRun(new RunTally(plan))).plan : plan.digest);
      await checkNoOrderCame(tables, work, date);
    }
    outcome = await run(services, plan, awaited, tally, caller);
  }
  advance.finish();
  return { date, dry_run, ...outcome, plan: expected ?? outcome.plan, stopped_accounts: work.stopped };
}

/** Planning a large day takes a while, and a late file may have come in meanwhile. */
async function checkNoOrderCame(tables: Tables, work: PendingWork, date: IsoDate): Promise<void> {
  const { orders } = await findPendingOrders(tables, date);
  if (orders.count > work.orders.count) throw new LedgerError('STATE_CONFLICT', say.planChanged());
}

/** Takes the days in order: it fixes one, gives what goes ex on it, and confirms its orders. */
async function run(
  services: LedgerServices,
  plan: Plan,
  awaited: Awaited,
  tally: RunTally,
  caller: Caller,
): Promise<RunOutcome> {
  const { core, tables } = services;
  const { onOrder, onAction } = tally.listeners;
  /** By group, the trade date of each order that was tried and still waits. */
  const tried = new Map<string, IsoDate>();
  const onResult = (attempt: Attempt): void => {
    if ('waits' in attempt) tried.set(attempt.order.group_id, attempt.order.trade_date);
    onOrder(attempt);
  };
  const confirm = (order: PendingOrder): Promise<Attempt> =>
    core.execute(order.customer_id, CONFIRM, caller, order.group_id).then(
      ({ events }) => ({ order: referenceTo(order), events }),
      async (error: unknown) =>
        waiting(order, await unlessUnplanned(core, plan.obstacles, order.trade_date, error)),
    );
  await followClosures(services, caller);
  await reopenActions(
    services,
    plan.days.flatMap(({ actions }) => actions),
    caller,
  );
  for (const { date, funds, actions } of plan.days) {
    for (const some of slices(funds, FUNDS_PER_DECISION))
      await core.changeCatalog(caller, (current) => dealingDayEvents(current, { date, funds: some }));
    await giveActions(services, actions, awaited, caller, onAction);
    // Only now, so that an order which came in until the day was fixed is among them, as is the day before's rest.
    const { orders } = await findPendingOrders(tables, date);
    const due =
      tried.size === 0 ? orders : orders.filter((order) => tried.get(order.group_id) !== order.trade_date);
    await core.pace(due, confirm, { accountOf: ({ customer_id }) => customer_id, onResult });
  }
  return tally.report(await core.catalog());
}
