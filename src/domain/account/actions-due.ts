import { isRecorded, type Action, type RecordedAction } from '../catalog/action-list.js';
import { productOf, type CatalogView, type Product } from '../catalog/catalog.js';
import type { IsoDate } from '../dates.js';
import { LedgerError } from '../errors.js';
import { holdingGroupIdOf } from '../ids.js';
import { productsOf } from '../kinds/trade/requests.js';
import type { GroupId, ProductId } from '../units.js';
import { term } from '../wording.js';
import { positionAt, type Account, type Position } from './account.js';
import type { Context } from './context.js';
import type { Place } from './place.js';
import { entitledQty, hasDealtAcross } from './timing.js';
import { say } from './wording.js';

/** The first dividend or split that has gone ex by a date, and that the holding may still have to get. */
export function actionDue(
  account: Account,
  product: Product,
  place: Place,
  through: IsoDate,
): Action | undefined {
  if (product.actions.length === 0) return undefined;
  const position = positionAt(account, place);
  const earliest = earliestOrder(account, place)?.date;
  return product.actions.find(
    (action) =>
      action.ex_date > (position?.actedThrough ?? '') &&
      action.ex_date <= through &&
      (!isRecorded(action) ||
        action.ex_date > (earliest ?? through) ||
        (position && isReachedBy(action, position))),
  );
}

/** Old shares that were all sold after the ex-date still have to be split for the days before that. */
function isReachedBy({ kind, ex_date }: Action, position: Position): boolean {
  return !entitledQty(position, ex_date).isZero() || (kind === 'split' && hasDealtAcross(position, ex_date));
}

/** From an ex-date until each of the customer's holdings in the fund has had the action, its shares stand still. */
export function checkNoActionDue(
  account: Account,
  catalog: CatalogView,
  productId: ProductId,
  date: IsoDate,
  distributors = account.portfolio.distributors,
): void {
  const product = productOf(catalog, productId);
  if (product.actions.length === 0) return;
  for (const distributorId of distributors) {
    const action = actionDue(account, product, { productId, distributorId }, date);
    if (action) throw waitsFor(action, productId);
  }
}

/** The action of an ex-date, for a holding that can have it now. Nothing if it has had it, or is not entitled. */
export function actionToGive(
  account: Account,
  place: Place,
  exDate: IsoDate,
  { catalog, groupId }: Context,
): { action: RecordedAction; position: Position } | undefined {
  const action = actionDue(account, productOf(catalog, place.productId), place, exDate);
  if (!action) return undefined;
  if (action.ex_date < exDate || !isRecorded(action)) throw waitsFor(action, place.productId);
  const earlier = earliestOrder(account, place);
  if (earlier && earlier.date < exDate) {
    const message = say.waitsForOrder({ group_id: earlier.groupId });
    throw new LedgerError('STATE_CONFLICT', message, { held_back_by: earlier.groupId });
  }
  if (groupId !== holdingGroupIdOf(action.kind, account.customerId, place, exDate))
    throw new LedgerError(
      'STATE_CONFLICT',
      say.actionChanged({ ex_date: exDate, kind: term[action.kind]() }),
    );
  return { action, position: positionAt(account, place) as Position };
}

/** Of the pending orders into or out of a holding. */
export function earliestOrder(
  { portfolio }: Account,
  place: Place,
): { groupId: GroupId; date: IsoDate } | undefined {
  let earliest: ReturnType<typeof earliestOrder>;
  for (const [groupId, { request, trade_date }] of portfolio.pendingOrders) {
    if (request.distributor_id !== place.distributorId || !productsOf(request).includes(place.productId))
      continue;
    if (!earliest || trade_date < earliest.date) earliest = { groupId, date: trade_date };
  }
  return earliest;
}

function waitsFor({ kind, ex_date }: Action, product_id: ProductId): LedgerError {
  return new LedgerError('STATE_CONFLICT', say.actionDue({ product_id, date: ex_date, kind: term[kind]() }), {
    product_id,
    ex_date,
  });
}
