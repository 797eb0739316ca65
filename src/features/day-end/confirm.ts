import { z } from 'zod';
import { cutOffOf } from '../../domain/catalog/calendar.js';
import { productOf } from '../../domain/catalog/catalog.js';
import { dealingDayEvents, type DayToFix } from '../../domain/catalog/dealing-day.js';
import { LedgerError, type ErrorCode } from '../../domain/errors.js';
import { dateField, idField, ratioField } from '../../domain/fields.js';
import type { Caller } from '../../ledger/caller.js';
import { checkPolicy } from '../../ledger/policy-guard.js';
import type { TryCommand } from '../../ledger/dry-run.js';
import type { LedgerServices } from '../../ledger/services.js';
import type { OnProgress } from '../../stores/tables/tables.js';
import {
  daysToFix,
  findPendingOrders,
  trueCause,
  withDaysFixed,
  type DamagedFunds,
  type PendingOrder,
} from './pending-orders.js';
import { RunTally, type Attempt, type ConfirmationReport, type Waiting } from './run-report.js';

export const confirmationSchema = z.strictObject({
  date: dateField,
  /** By product: the part of each order out of it that is confirmed on a day of large redemptions. */
  ratios: z.record(idField, ratioField).default({}),
  dry_run: z.boolean().default(false),
});

type AccountOrders = readonly [customerId: string, orders: readonly PendingOrder[]];

const CONFIRM = { type: 'ConfirmOrder' } as const;

/** These are about the ledger and not about one order, so they end the run. Running it again goes on from there. */
const ENDS_THE_RUN = new Set<ErrorCode>(['LEDGER_UNAVAILABLE', 'OUTCOME_UNKNOWN', 'POLICY_MISMATCH']);

export async function confirmDay(
  { core, tables }: LedgerServices,
  { date, ratios: given, dry_run }: z.output<typeof confirmationSchema>,
  caller: Caller,
  onProgress?: OnProgress,
  signal?: AbortSignal,
): Promise<ConfirmationReport> {
  const ratios = new Map(Object.entries(given));
  const catalog = await core.catalog();
  checkPolicy(core.policy, catalog);
  for (const productId of ratios.keys()) productOf(catalog, productId);
  if (core.now() < cutOffOf(date)) {
    throw new LedgerError(
      'STATE_CONFLICT',
      `Orders for ${date} come in until 15:00 in Shanghai. Confirm after that.`,
    );
  }
  const work = await findPendingOrders(tables, date);
  work.fundsByDate.set(date, new Set([...(work.fundsByDate.get(date) ?? []), ...ratios.keys()]));
  const { days, damaged } = await daysToFix(core, work.fundsByDate, (day, id) =>
    day === date ? ratios.get(id) : undefined,
  );
  checkRatiosCanBeFixed(days, damaged);

  const tally = new RunTally();
  const count = (attempt: Attempt): void =>
    tally.add('waits' in attempt ? { ...attempt, waits: trueCause(attempt.waits, damaged) } : attempt);
  const advance = (done: number): void => onProgress?.(done, work.orders);
  // For a real run too, so that a ratio in conflict stops it before anything is stored.
  const assumed = withDaysFixed(catalog, days);
  const tryAccount = ([customerId, orders]: AccountOrders): Promise<Attempt[]> =>
    core
      .dryRun(customerId, caller, (attempt) => orders.map((order) => tryConfirming(attempt, order)), assumed)
      .catch((error: unknown) => orders.map((order) => waiting(order, error)));
  const confirm = (order: PendingOrder): Promise<Attempt> =>
    core.execute(order.customer_id, CONFIRM, caller, order.group_id).then(
      ({ events }) => ({ order, events }),
      (error: unknown) => waiting(order, error),
    );

  if (dry_run) {
    await core.pace(work.accounts, tryAccount, {
      weightOf: ([, orders]) => orders.length,
      onResult: (attempts) => attempts.forEach(count),
      onProgress: advance,
      signal,
    });
  } else {
    for (const day of days) await core.changeCatalog(caller, (current) => dealingDayEvents(current, day));
    await core.pace([...work.accounts.values()].flat(), confirm, { onResult: count, onProgress: advance });
  }
  return { ...tally.report(date, dry_run), stopped_accounts: work.stopped };
}

/** A ratio is stored with its NAV. Dropping it in silence would let a later run confirm in full. */
function checkRatiosCanBeFixed(days: readonly DayToFix[], damaged: DamagedFunds): void {
  for (const { date, funds } of days) {
    const fund = funds.find(({ nav, ratio }) => nav === undefined && ratio !== undefined);
    if (!fund) continue;
    const { product_id } = fund;
    const message = `${product_id} has a ratio but no NAV dated ${date}. Import the NAV first.`;
    throw trueCause(new LedgerError('NAV_NOT_READY', message, { product_id }), damaged);
  }
}

export function tryConfirming(attempt: TryCommand, order: PendingOrder): Attempt {
  try {
    return { order, events: attempt(CONFIRM, order.group_id) };
  } catch (error) {
    return waiting(order, error);
  }
}

/** Throws an error that ends the run. */
export function waiting(order: PendingOrder, error: unknown): Waiting {
  if (!(error instanceof LedgerError) || ENDS_THE_RUN.has(error.code)) throw error;
  return { order, waits: error };
}
