import { positionAt, type Account } from '../../account/account.js';
import type { Context } from '../../account/context.js';
import { newestFirst } from '../../account/lots.js';
import { unlessDirect } from '../../account/place.js';
import type { Confirmation } from '../../account/state.js';
import { withTotal } from '../../account/total.js';
import { addTradingDays, cutOffOf } from '../../catalog/calendar.js';
import { productOf, type CatalogView } from '../../catalog/catalog.js';
import { termsAt } from '../../catalog/fund.js';
import { unlockDateOf } from '../../catalog/terms.js';
import { momentAt } from '../../catalog/versions.js';
import type { IsoDate } from '../../dates.js';
import { decimal } from '../../decimal.js';
import { valuedHolding } from '../../pricing/holding.js';
import type { GroupId } from '../../units.js';
import type { Order, RedatedLot, TradeEvent } from './events.js';
import { datedOn, postponed } from './redating.js';
import { productsOf } from './requests.js';

// A holiday that grows: the market closes on a day that orders and lots were already dated by.

/** Moves the dates of one order, pending or priced, past the days that have been closed since it got them. */
export function followCalendar(account: Account, context: Context): TradeEvent[] {
  const { catalog, groupId } = context;
  const pending = account.portfolio.pendingOrders.get(groupId);
  const order = pending && movedOrder(pending, catalog);
  if (order)
    return [
      { type: 'OrderMoved', data: { order, previous_trade_date: pending.trade_date, reason: 'closure' } },
    ];
  const confirmation = account.portfolio.confirmations.get(groupId);
  const days = confirmation ? daysLost(confirmation, catalog) : 0;
  if (!confirmation || days === 0) return [];
  const { tradeDate: trade_date, confirmedAt: previous_confirmed_at } = confirmation;
  const confirmed_at = addTradingDays(catalog, previous_confirmed_at, days);
  const redated = redatedLot(account, confirmation, confirmed_at, context);
  return [{ type: 'ConfirmationMoved', data: { trade_date, confirmed_at, previous_confirmed_at, redated } }];
}

/** The groups that `followCalendar` may have to move. */
export function groupsOverClosures({ portfolio }: Account, catalog: CatalogView): GroupId[] {
  if (catalog.lateClosures.length === 0) return [];
  return [
    ...[...portfolio.pendingOrders].filter(([, order]) => spansClosure(order, catalog)),
    ...[...portfolio.confirmations].filter(([, confirmation]) => daysLost(confirmation, catalog) > 0),
  ].map(([groupId]) => groupId);
}

export function movedOrder(order: Order, catalog: CatalogView): Order | undefined {
  if (!spansClosure(order, catalog)) return undefined;
  const { trade_date, request } = order;
  const isDealt = productsOf(request).some((id) => catalog.fixedDays.get(trade_date)?.has(id));
  if (!isDealt && isLateClosure(catalog, trade_date)) return postponed(order, catalog);
  const moved = datedOn(order, trade_date, catalog);
  return moved.confirm_date > order.confirm_date ? moved : undefined;
}

export function isLateClosure({ lateClosures }: CatalogView, day: IsoDate): boolean {
  return lateClosures.some(({ date }) => date === day);
}

function spansClosure({ trade_date, confirm_date }: Order, { lateClosures }: CatalogView): boolean {
  return lateClosures.some(({ date }) => trade_date <= date && date <= confirm_date);
}

/** The trading days that it counted, and that have been closed since. */
export function daysLost(
  { tradeDate, confirmedAt, catalogRevision }: Omit<Confirmation, 'bought'>,
  { lateClosures }: CatalogView,
): number {
  return lateClosures.filter(
    ({ date, revision }) => revision > catalogRevision && tradeDate < date && date <= confirmedAt,
  ).length;
}

function redatedLot(
  account: Account,
  { bought, tradeDate, confirmedAt }: Confirmation,
  confirmed_at: IsoDate,
  { catalog }: Context,
): RedatedLot | null {
  const position = bought && positionAt(account, bought);
  if (!position) return null;
  for (const before of newestFirst(position)) {
    if (before.confirmed_at < confirmedAt) break;
    if (before.lot_id !== bought.lotId) continue;
    const product = productOf(catalog, position.productId);
    // The lot keeps the lock that it was bought with, whatever the fund's has become.
    const fixed = catalog.fixedDays.get(tradeDate)?.get(product.id);
    const terms = termsAt(product, momentAt(cutOffOf(tradeDate), fixed?.revision));
    const unlocks_on =
      before.unlocks_on && ((!bought.keepsLock && unlockDateOf(terms, confirmed_at)) || before.unlocks_on);
    // The total that the holding last recorded may be out of date, so both are valued afresh.
    const valuation = product.latestNav ?? { nav_date: position.holding.as_of };
    const holding = valuedHolding(
      decimal(position.holding.qty),
      decimal(position.holding.cost_amount),
      valuation,
    );
    return {
      product_id: product.id,
      distributor_id: unlessDirect(position.distributorId),
      before,
      after: { ...before, confirmed_at, unlocks_on },
      holding: withTotal(account, position, holding, valuation),
    };
  }
  return null;
}
