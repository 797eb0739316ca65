import type { Position } from '../../account/account.js';
import type { Lot } from '../../account/lots.js';
import type { Timing } from '../../account/state.js';
import { changesSince, dayOfChange } from '../../account/timing.js';
import { laterOf, type IsoDate } from '../../dates.js';
import { atLeastZero, decimal, Decimal, fromCents, sharesText, sum, ZERO } from '../../decimal.js';
import type { Split } from './events.js';

// A split that is declared late finds movements after its ex-date. These say what it does on each of those days.

/** A lot is split no earlier than it came, and loses no shares before a reversal has returned them. */
export function dayOfLot({ origins }: Position, lot: Lot, change: Decimal, exDate: IsoDate): IsoDate {
  const origin = origins.get(lot.lot_id);
  const came = laterOf(exDate, origin ? dayOfChange(origin) : '');
  return change.isNegative() ? laterOf(came, lot.arrived_on ?? '') : came;
}

/**
 * On each day, the split is that of the old shares which were held by then, and it takes no more than there were. The
 * open lots cannot show all of that, since some of those shares have gone since. This gives the rest.
 */
export function interimChanges(
  position: Position,
  exDate: IsoDate,
  lots: Split['lots'],
  changeOf: (oldQty: Decimal) => Decimal,
): NonNullable<Split['interim']> {
  const recent = changesSince(position, exDate);
  const days = [
    ...new Set([exDate, ...recent.map(({ timing }) => laterOf(exDate, dayOfChange(timing)))]),
  ].sort();
  const heldWithout = (isLeftOut: (timing: Timing) => boolean): Decimal =>
    decimal(position.holding.qty).minus(
      sum(recent.flatMap(({ timing, shares }) => (isLeftOut(timing) ? fromCents(shares) : []))),
    );
  let shown = ZERO;
  return days.flatMap((date, index) => {
    const held = heldWithout((timing) => dayOfChange(timing) > date);
    const old = atLeastZero(heldWithout((timing) => dayOfChange(timing) > date || timing.countsOn >= exDate));
    const inLots = sum(lots.filter((each) => (each.date ?? exDate) <= date).map(({ qty }) => qty));
    const rest = index === days.length - 1 ? ZERO : Decimal.max(changeOf(old), held.neg()).minus(inLots);
    const qty = rest.minus(shown);
    shown = rest;
    return qty.isZero() ? [] : [{ date, qty: sharesText(qty) }];
  });
}

/** The part of a split's change that counts before a date. */
export function changeBefore({ ex_date, lots, interim = [] }: Split, before: IsoDate): Decimal {
  return sum([...lots, ...interim].flatMap(({ date = ex_date, qty }) => (date < before ? qty : [])));
}
