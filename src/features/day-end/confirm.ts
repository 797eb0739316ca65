import { z } from 'zod';
import { cutOffOf } from '../../domain/catalog/calendar.js';
import { productOf } from '../../domain/catalog/catalog.js';
import { dealingDayEvents } from '../../domain/catalog/dealing-day.js';
import { LedgerError } from '../../domain/errors.js';
import { dateField, idField, keyField, ratioField } from '../../domain/fields.js';
import { slices } from '../../domain/slices.js';
import type { Caller } from '../../ledger/caller.js';
import { checkPolicy } from '../../ledger/policy-guard.js';
import type { LedgerServices } from '../../ledger/services.js';
import type { OnProgress } from '../../stores/tables/tables.js';
import { giveAction, openActions, reopenActions } from './actions.js';
import { followClosures } from './closures.js';
import { Awaited, progressOver } from './holdings-run.js';
import {
  CONFIRM,
  findPendingOrders,
  referenceTo,
  waiting,
  type Attempt,
  type PendingOrder,
} from './pending-orders.js';
import { unlessUnplanned } from './navs-of-day.js';
import { planRun, type Plan } from './plan.js';
import { RunTally, type ConfirmationReport } from './run-report.js';
import { tryDays } from './try-days.js';

export const confirmationSchema = z.strictObject({
  date: dateField,
  /** By product: the part of each order out of its family that is confirmed on a day of large redemptions. */
  ratios: z.record(idField, ratioField).default({}),
  /** Takes a ratio that the ledger's own figures do not bear out, because it holds only a part of the fund. */
  force: z.boolean().default(false),
  /** What a dry run returned. The run is refused if it would now do something else. */
  plan: keyField.optional(),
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
  if (core.now() < cutOffOf(date))
    throw new LedgerError(
      'STATE_CONFLICT',
      `Orders for ${date} come in until 15:00 in Shanghai. Confirm after that.`,
    );

  const work = await findPendingOrders(tables, date);
  const open = openActions(catalog, date, work.orders);
  const advance = await progressOver(
    services,
    work.orders.length * PASSES,
    open.map(({ productId }) => productId),
    onProgress,
  );
  const request = {
    date,
    ratios: new Map(Object.entries(ratios)),
    force,
    caller,
    signal: dry_run ? signal : undefined,
  };
  // For a real run too, so that a ratio in conflict stops it before anything is stored.
  const plan = await planRun(services, work, { ...request, onOrder: advance.step });
  const assumed = plan.days.at(-1)?.catalog ?? catalog;
  const tried = async (
    tally: RunTally,
  ): Promise<Omit<ConfirmationReport, 'date' | 'dry_run' | 'stopped_accounts'>> => {
    await tryDays(services, work, plan.days, { ...request, ...tally.listeners });
    return tally.report(assumed);
  };
  // What the holders get is part of a plan, and takes a pass over all of them, so only one that is asked for has it.
  const shown = dry_run ? await tried(new RunTally(plan, advance.step)) : undefined;
  const digest =
    expected !== undefined && open.length > 0
      ? (shown ?? (await tried(new RunTally(plan)))).plan
      : plan.digest;
  if (expected !== undefined && expected !== digest) {
    const message =
      'The run would now do something else than its dry run showed. Make a new dry run, and look at it.';
    throw new LedgerError('STATE_CONFLICT', message, { plan: digest });
  }
  const report = shown ?? {
    ...(await run(services, plan, new RunTally(plan, advance.step), caller)),
    plan: digest,
  };
  advance.finish();
  return { date, dry_run, ...report, stopped_accounts: work.stopped };
}

async function run(
  services: LedgerServices,
  plan: Plan,
  tally: RunTally,
  caller: Caller,
): Promise<ReturnType<RunTally['report']>> {
  const { core, tables } = services;
  const { onOrder, onAction } = tally.listeners;
  const seen = new Map<string, string>();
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
  const awaited = await Awaited.find(services, caller, false);
  for (const { date, funds, actions } of plan.days) {
    for (const some of slices(funds, FUNDS_PER_DECISION))
      await core.changeCatalog(caller, (current) => dealingDayEvents(current, { date, funds: some }));
    for (const action of actions) await giveAction(services, action, awaited, caller, onAction);
    // Only now, so that an order which came in until the day was fixed is among them, as is the day before's rest.
    const due = (await findPendingOrders(tables, date)).orders.filter(
      (order) => seen.get(order.group_id) !== order.trade_date,
    );
    for (const order of due) seen.set(order.group_id, order.trade_date);
    await core.pace(due, confirm, { onResult: onOrder });
  }
  return tally.report(await core.catalog());
}
