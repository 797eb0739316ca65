import { nextLotId, type Account, type Position } from '../../account/account.js';
import { actionToGive } from '../../account/actions-due.js';
import type { Context } from '../../account/context.js';
import { withFreezesOf } from '../../account/freezes.js';
import { newestFirst, type Lot } from '../../account/lots.js';
import { placeOf, positionKey, type Place } from '../../account/place.js';
import { checkNotClosed } from '../../account/status.js';
import { entitledQty, isEntitled } from '../../account/timing.js';
import { withTotal } from '../../account/total.js';
import { payDateOf } from '../../catalog/actions.js';
import { addTradingDays } from '../../catalog/calendar.js';
import { productOf } from '../../catalog/catalog.js';
import { distributorOf } from '../../catalog/distributors.js';
import type { DividendMethod } from '../../catalog/events.js';
import { dateOf, startOf, type IsoDate } from '../../dates.js';
import {
  centsOf,
  cut2,
  fromCents,
  moneyText,
  round2,
  sharesText,
  smaller,
  sum,
  ZERO,
  type Decimal,
} from '../../decimal.js';
import { holdingAfterCredit } from '../../pricing/holding.js';
import { sharesFor } from '../../pricing/subscription.js';
import type { FreezeState } from '../freeze/events.js';
import type { DividendChoice, DividendEvent, FrozenPart } from './events.js';

export function chooseMethod(
  account: Account,
  choice: DividendChoice,
  { catalog }: Context,
): DividendEvent[] {
  checkNotClosed(account);
  productOf(catalog, choice.product_id);
  distributorOf(catalog, choice.distributor_id);
  return chosenMethod(account, placeOf(choice)) === choice.method
    ? []
    : [{ type: 'DividendMethodChosen', data: choice }];
}

/** The last method that was chosen for a holding before an instant. */
export function chosenMethod(
  { records }: Account,
  place: Place,
  before = Infinity,
): DividendMethod | undefined {
  return records.dividendMethods.findLast(
    (each) => each.chosenAt < before && positionKey(each) === positionKey(place),
  )?.method;
}

export function payDividend(
  account: Account,
  place: Place,
  ex_date: IsoDate,
  context: Context,
): DividendEvent[] {
  const { action, position } = actionToGive(account, place, ex_date, context) ?? {};
  if (action?.kind !== 'dividend' || !position) return [];
  const { nav, share_rounding, dividend_method } = action.terms;
  const bought = (cash: Decimal): Decimal => fromCents(sharesFor(centsOf(cash), nav, share_rounding).qty);
  const entitled = entitledQty(position, ex_date);
  const amount = round2(entitled.times(action.per_share));
  // A closed account, which a late declaration may still reach, can hold no shares.
  const method =
    account.status === 'closed'
      ? 'cash'
      : (chosenMethod(account, place, startOf(ex_date)) ?? dividend_method);
  const parts = frozenParts(withFreezesOf(dateOf(context.now), position).freezes, amount, entitled);
  const toReinvest = method === 'reinvest' ? amount : sum(parts.map(([, part]) => part));
  const qty = bought(toReinvest);
  // What buys no hundredth of a share is paid out, and not lost.
  const reinvested = qty.isZero() ? ZERO : toReinvest;
  const valuation = { nav, nav_date: ex_date };
  const holding = holdingAfterCredit(position.holding, centsOf(qty), centsOf(reinvested), valuation);
  const data = {
    product_id: place.productId,
    distributor_id: place.distributorId,
    ex_date,
    pay_date: payDateOf(action, context.catalog),
    per_share: action.per_share,
    entitled_qty: sharesText(entitled),
    method,
    amount: moneyText(amount),
    cash_paid: moneyText(amount.minus(reinvested)),
    reinvested_amount: moneyText(reinvested),
    nav,
    share_rounding,
    lot: qty.isZero() ? null : reinvestedLot(account, position, qty, ex_date, context),
    freezes: qty.isZero() ? [] : grownFreezes(parts, qty, bought, method === 'cash'),
    holding: withTotal(account, place, holding, valuation),
  };
  return [{ type: 'DividendPaid', data }];
}

type Part = readonly [freeze: FreezeState, amount: Decimal];

/** In all they take no more than the dividend. */
function frozenParts(freezes: readonly FreezeState[], amount: Decimal, entitled: Decimal): Part[] {
  let left = amount;
  return freezes.flatMap((freeze): Part[] => {
    const part = smaller(left, cut2(amount.times(freeze.qty).div(entitled)));
    left = left.minus(part);
    return part.isZero() ? [] : [[freeze, part]];
  });
}

/** Where only the freezes' parts were reinvested, the last takes what rounding leaves, so that no new share is free. */
function grownFreezes(
  parts: readonly Part[],
  qty: Decimal,
  bought: (cash: Decimal) => Decimal,
  takeAll: boolean,
): FrozenPart[] {
  let left = qty;
  return parts.map(([{ freeze_id, qty: previous_qty, ends_on }, part], index) => {
    const added = takeAll && index === parts.length - 1 ? left : smaller(left, bought(part));
    left = left.minus(added);
    return {
      freeze_id,
      previous_qty,
      amount: moneyText(part),
      qty: sharesText(added.plus(previous_qty)),
      ends_on,
    };
  });
}

/** It unlocks with the newest entitled lot. */
function reinvestedLot(
  account: Account,
  position: Position,
  shares: Decimal,
  exDate: IsoDate,
  { catalog }: Context,
): Lot {
  const qty = sharesText(shares);
  const lot = {
    lot_id: nextLotId(account),
    confirmed_at: addTradingDays(catalog, exDate, 1),
    qty,
    remain_qty: qty,
  };
  for (const { lot_id, unlocks_on } of newestFirst(position))
    if (isEntitled(position, lot_id, exDate)) return unlocks_on ? { ...lot, unlocks_on } : lot;
  return lot;
}
