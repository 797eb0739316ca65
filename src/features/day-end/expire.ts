import { z } from 'zod';
import type { Account } from '../../domain/account/account.js';
import type { IsoDate } from '../../domain/dates.js';
import { isLateClosure } from '../../domain/kinds/trade/closures.js';
import { overdueThrough } from '../../domain/kinds/trade/orders.js';
import type { Caller } from '../../ledger/caller.js';
import type { TryCommand } from '../../ledger/dry-run.js';
import type { LedgerServices } from '../../ledger/services.js';
import { stoppedAccountSchema } from '../../stores/tables/queries/items.js';
import { followClosures } from './closures.js';
import {
  findPendingOrders,
  ordersDue,
  referenceTo,
  tryConfirming,
  waiting,
  type PendingOrder,
  type Waiting,
} from './pending-orders.js';
import { checkPlan, planField, planOf } from './plan-digest.js';
import { planRun, type Plan } from './plan.js';
import { orderRefSchema, unconfirmed, unconfirmedSchema } from './run-report.js';
import { startDay } from './try-days.js';

export const expirySchema = z.strictObject({ plan: planField, dry_run: z.boolean().default(false) });

export const expiryReportSchema = z.object({
  dry_run: z.boolean(),
  plan: z.string().describe('Give it to the real run, which then ends these orders or none.'),
  expired: z.array(orderRefSchema),
  /** Overdue, but left pending, because a confirmation run would confirm them now. */
  confirmable: z.array(orderRefSchema),
  /** Left pending, because their account could not be read or written, or their fund's NAV history is damaged. */
  skipped: z.array(unconfirmedSchema),
  stopped_accounts: z.array(stoppedAccountSchema),
});

export type ExpiryReport = z.output<typeof expiryReportSchema>;

const EXPIRE = { type: 'ExpireOrder' } as const;

interface Overdue {
  readonly order: PendingOrder;
  readonly confirmable: boolean;
}

export async function expireOverdue(
  services: LedgerServices,
  { plan: expected, dry_run }: z.output<typeof expirySchema>,
  caller: Caller,
  signal?: AbortSignal,
): Promise<ExpiryReport> {
  const { core, tables } = services;
  if (!dry_run) await followClosures(services, caller);
  const catalog = await core.catalog();
  const through = overdueThrough(catalog, core.now());
  const work = await findPendingOrders(tables, through);
  // An order that has yet to move may be overdue on its new day too.
  const mayMove = work.orders.dates.some((date) => isLateClosure(catalog, date));
  const date = mayMove ? through : work.orders.dates.at(-1);
  const request = { ratios: new Map(), force: false, caller, signal: dry_run ? signal : undefined };
  const plan = date === undefined ? undefined : await planRun(services, work, { ...request, date });
  const report: ExpiryReport = {
    dry_run,
    plan: '',
    expired: [],
    confirmable: [],
    skipped: [],
    stopped_accounts: work.stopped,
  };
  const skip = (orders: readonly PendingOrder[], error: unknown): never[] => {
    for (const order of orders) report.skipped.push(unconfirmed(waiting(order, error)));
    return [];
  };
  const note = (overdue: Overdue | Waiting): void => {
    if ('waits' in overdue) report.skipped.push(unconfirmed(overdue));
    else report[overdue.confirmable ? 'confirmable' : 'expired'].push(overdue.order);
  };
  await core.pace(
    work.orders.byCustomer(through),
    ([customerId, orders]) =>
      core
        .dryRun(customerId, caller, (attempt, account) =>
          plan ? sortOverdue(attempt, account, through, plan) : [],
        )
        .catch((error: unknown) => skip(orders, error)),
    { onResult: (overdue) => overdue.forEach(note), signal: request.signal },
  );
  report.plan = planOf(report.expired.map(({ group_id }) => group_id).sort());
  checkPlan(expected, report.plan);
  if (dry_run) return report;

  const expired: PendingOrder[] = [];
  const expire = (order: PendingOrder): Promise<PendingOrder[]> =>
    core.execute(order.customer_id, EXPIRE, caller, order.group_id).then(
      ({ events }) => (events.length > 0 ? [referenceTo(order)] : []),
      (error: unknown) => skip([order], error),
    );
  await core.pace(report.expired, expire, { onResult: (orders) => expired.push(...orders) });
  return { ...report, expired };
}

/** Takes the orders in turn, so that one held back only by an order that expires is spared. */
function sortOverdue(
  attempt: TryCommand,
  account: Account,
  through: IsoDate,
  { days, obstacles }: Plan,
): (Overdue | Waiting)[] {
  const spared = new Set<unknown>();
  // Trying a day may defer an order to the next, and only the orders that are stored can expire.
  const stored = new Set(account.portfolio.pendingOrders.keys());
  return days.flatMap((day, index) => {
    const { date, catalog } = day;
    startDay(attempt, account, day, index === 0);
    return ordersDue(account, days[index - 1]?.date ?? '', date).flatMap(
      ([order, { confirm_date }]): (Overdue | Waiting)[] => {
        const tried = tryConfirming(attempt, order, catalog);
        const waits = 'waits' in tried ? obstacles.trueCause(order.trade_date, tried.waits) : undefined;
        // Its NAV may well be there, so neither it nor an order behind it has waited in vain.
        if (waits?.code === 'STREAM_UNREADABLE' || spared.has(waits?.details.held_back_by))
          spared.add(order.group_id);
        if (!stored.delete(order.group_id) || confirm_date > through) return [];
        if (waits && spared.has(order.group_id)) return [{ order, waits }];
        if (waits) attempt(EXPIRE, order.group_id);
        return [{ order, confirmable: 'events' in tried && tried.events[0]?.type !== 'OrderFailed' }];
      },
    );
  });
}
