import { hash } from 'node:crypto';
import { positionAt, type Account, type Position } from '../../domain/account/account.js';
import type { Context } from '../../domain/account/context.js';
import { freeQty, openLot } from '../../domain/account/free-shares.js';
import { positionOn } from '../../domain/account/freezes.js';
import { placeOf } from '../../domain/account/place.js';
import { isRecorded } from '../../domain/catalog/action-list.js';
import { runBefore } from '../../domain/catalog/actions.js';
import { productOf } from '../../domain/catalog/catalog.js';
import { dateOf, type IsoDate } from '../../domain/dates.js';
import {
  atLeastZero,
  cut2,
  decimal,
  moneyText,
  ONE,
  quotient,
  round2,
  sharesText,
  smaller,
  sum,
  ZERO,
  type Decimal,
} from '../../domain/decimal.js';
import { LedgerError } from '../../domain/errors.js';
import { DIRECT } from '../../domain/units.js';
import type { Adjustment } from '../../domain/kinds/adjustment/events.js';
import type { Credit } from '../../domain/kinds/trade/events.js';
import type { Difference } from '../../domain/pricing/repricing.js';
import { groupBy } from '../../domain/slices.js';
import type { TryCommand } from '../../ledger/dry-run.js';
import type { CorrectionImpact } from './schemas.js';

type AffectedTrade = CorrectionImpact['affected_trades'][number];
type AdjustmentRow = CorrectionImpact['adjustments'][number];

type Bought = Pick<Credit, 'product_id' | 'distributor_id' | 'trade_date' | 'nav_date' | 'nav' | 'lot'>;

export interface RepricedTrade extends Pick<
  AffectedTrade,
  'group_id' | 'customer_id' | 'trade_type' | 'trade_date'
> {
  readonly isMispriced: boolean;
  readonly difference: Difference;
  /** The shares that it bought, with the right NAV. */
  readonly bought: Bought | undefined;
}

export interface Remedy {
  readonly trade: AffectedTrade;
  readonly adjustment: AdjustmentRow | undefined;
}

/** What earlier adjustments have left to put right. */
type Outstanding = Pick<Difference, 'shares' | 'cost'>;

const ID_PREFIX = 'NAV-';

/** Puts one account's trades right in shares as far as an import would accept, and in cash for what was sold. */
export function remediesFor(
  trades: readonly RepricedTrade[],
  account: Account,
  attempt: TryCommand,
  context: Context,
): Remedy[] {
  const earlier = groupBy(
    account.records.adjustments.values(),
    (made) => `${made.group_id} ${made.product_id}`,
  );
  return trades.flatMap(({ isMispriced, difference, bought, ...trade }): Remedy[] => {
    const made = earlier.get(`${trade.group_id} ${bought?.product_id}`) ?? [];
    const splitSince = (date: IsoDate): Decimal =>
      bought ? splitRatioSince(bought.product_id, date, context) : ONE;
    const ratio = splitSince(bought?.nav_date ?? '');
    const shares = difference.shares.times(ratio);
    const outstanding = outstandingOf({ ...difference, shares }, made, splitSince);
    // A NAV that is changed back leaves the trade right, but an adjustment made meanwhile has to be undone.
    if (!isMispriced && outstanding.shares.isZero()) return [];
    const asCash = bought ? soldSince(account, bought, outstanding.shares) : ZERO;
    // The id is the same until the row is imported, so that no difference is applied twice.
    const id = ID_PREFIX + hash('sha256', `${trade.group_id} ${made.length}`).slice(0, 20);
    const row = bought && adjustmentFor(account, bought, outstanding, context, id, trade.group_id);
    const adjustment = row && isAccepted(row, attempt) ? row : undefined;
    const owed = {
      shares_difference: sharesText(cut2(shares).minus(asCash)),
      cash_difference: moneyText(difference.cash.plus(round2(asCash.times(bought?.nav ?? 0).div(ratio)))),
      shares_as_cash: sharesText(asCash),
      shares_waiting: sharesText(outstanding.shares.minus(asCash).minus(adjustment?.qty ?? 0)),
    };
    return [{ trade: { ...trade, ...owed }, adjustment }];
  });
}

/** What one share of a date has become. */
function splitRatioSince(productId: string, date: IsoDate, { catalog }: Context): Decimal {
  return productOf(catalog, productId).actions.reduce(
    (ratio, action) =>
      action.kind === 'split' && isRecorded(action) && action.ex_date > date
        ? ratio.times(action.ratio)
        : ratio,
    ONE,
  );
}

function outstandingOf(
  { shares, cost }: Difference,
  made: readonly Adjustment[],
  splitSince: (date: IsoDate) => Decimal,
): Outstanding {
  const adjusted = sum(made.map(({ qty, date }) => splitSince(date).times(qty)));
  const costs = made.map(({ qty, cost_amount = 0 }) => `${qty.startsWith('-') ? '-' : ''}${cost_amount}`);
  return { shares: cut2(shares.minus(adjusted)), cost: cost.minus(sum(costs)) };
}

/** Reserved and frozen shares may yet be freed and taken back, so listing them as cash could charge for them twice. */
function soldSince(account: Account, bought: Bought, owed: Decimal): Decimal {
  const position = positionAt(account, placeOf(bought));
  const { lot } = bought;
  const left = (position && openLot(position, lot.lot_id)?.lot.remain_qty) ?? ZERO;
  return smaller(owed.plus(left), ZERO);
}

function adjustmentFor(
  account: Account,
  { product_id, distributor_id = DIRECT, trade_date, lot }: Bought,
  outstanding: Outstanding,
  context: Context,
  adjustment_id: string,
  group_id: string,
): AdjustmentRow | undefined {
  const isDebit = outstanding.shares.lt(0);
  const position = positionOn(account, placeOf({ product_id, distributor_id }), dateOf(context.now));
  const { shares, cost } = isDebit ? recoverable(position, lot.lot_id, outstanding) : outstanding;
  if (shares.isZero()) return undefined;
  // A new closure may have moved the lot since it was bought.
  const { confirmed_at } = (position && openLot(position, lot.lot_id)?.lot) ?? lot;
  const date = adjustmentDate(product_id, confirmed_at, context);
  return {
    adjustment_id,
    customer_id: account.customerId,
    product_id,
    qty: sharesText(shares),
    date,
    reason: `A NAV that priced the trade of ${trade_date} was corrected`,
    lot_id: isDebit ? lot.lot_id : null,
    cost_amount: moneyText(atLeastZero(isDebit ? cost.neg() : cost)),
    group_id,
    distributor_id,
    confirmed_at: isDebit || confirmed_at === date ? null : confirmed_at,
  };
}

/** The lot's own date, unless that is still to come, or a fixed day, an action or a carry has closed the books on it. */
function adjustmentDate(productId: string, confirmedAt: IsoDate, { catalog, now }: Context): IsoDate {
  const today = dateOf(now);
  const product = productOf(catalog, productId);
  const isOpen = product.fixedThrough < confirmedAt && (runBefore(product)?.date ?? '') <= confirmedAt;
  return isOpen && confirmedAt < today ? confirmedAt : today;
}

/**
 * Only the trade's own lot gives shares back. It never grows, so a later purchase cannot turn a difference that
 * was settled in cash into an adjustment as well.
 */
function recoverable(position: Position | undefined, lotId: string, owed: Outstanding): Outstanding {
  if (!position) return { shares: ZERO, cost: ZERO };
  const free = smaller(freeQty(position), openLot(position, lotId)?.free ?? ZERO);
  const shares = smaller(owed.shares.neg(), free).neg();
  const cost = quotient(owed.cost.times(shares), owed.shares, 2);
  return { shares, cost: smaller(cost.neg(), decimal(position.holding.cost_amount)).neg() };
}

function isAccepted(
  { customer_id, lot_id, confirmed_at, ...row }: AdjustmentRow,
  attempt: TryCommand,
): boolean {
  try {
    attempt({
      type: 'AdjustShares',
      adjustment: { ...row, lot_id: lot_id ?? undefined, confirmed_at: confirmed_at ?? undefined },
    });
    return true;
  } catch (error) {
    if (error instanceof LedgerError) return false;
    throw error;
  }
}
