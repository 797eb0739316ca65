import { compareAge, type Lot } from '../account/lots.js';
import { cut2, Decimal, sum, ZERO } from '../decimal.js';
import type { LotId } from '../units.js';

interface ViewedLot {
  readonly lot: Lot;
  qty: Decimal;
}

/**
 * Gives a past view's lots the shares of a late split that name no lot. They belong to those that were sold later as
 * old shares, in proportion. The oldest lots take what is left over, and none is taken below nothing.
 */
export function spreadInterim(
  lots: readonly ViewedLot[],
  interim: Decimal,
  soldLater: ReadonlyMap<LotId, Decimal>,
): readonly ViewedLot[] {
  if (interim.isZero()) return lots;
  const spread = lots.map((each) => ({ ...each })).sort((a, b) => compareAge(a.lot, b.lot));
  const open = spread.filter(({ qty }) => qty.gt(0));
  const soldOf = ({ lot }: ViewedLot): Decimal => soldLater.get(lot.lot_id) ?? ZERO;
  const sold = open.filter((each) => soldOf(each).gt(0));
  const allSold = sum(sold.map(soldOf));
  let left = interim;
  function give(entry: ViewedLot, wanted: Decimal): void {
    const given = Decimal.max(wanted, entry.qty.neg());
    entry.qty = entry.qty.plus(given);
    left = left.minus(given);
  }
  for (const entry of sold) give(entry, cut2(interim.times(soldOf(entry)).div(allSold)));
  for (const entry of [...sold, ...open, ...spread.slice(-1)]) if (!left.isZero()) give(entry, left);
  return spread;
}
