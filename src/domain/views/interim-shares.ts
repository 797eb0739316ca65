import { isOlder, type Lot } from '../account/lots.js';
import { cut2, Decimal, sum, ZERO } from '../decimal.js';
import type { LotId } from '../units.js';

type Lots = Map<LotId, { readonly lot: Lot; readonly qty: Decimal }>;

/**
 * Gives a past view's lots the shares of a late split that name no lot. They belong to those that were sold later as
 * old shares, in proportion. The oldest lots take what is left over, and none goes below nothing.
 */
export function spreadInterim(lots: Lots, interim: Decimal, soldLater: ReadonlyMap<LotId, Decimal>): void {
  const open = [...lots.values()]
    .filter(({ qty }) => qty.gt(0))
    .sort((a, b) => (isOlder(a.lot, b.lot) ? -1 : 1));
  const sold = open.filter(({ lot }) => soldLater.has(lot.lot_id));
  const soldOf = ({ lot_id }: Lot): Decimal => soldLater.get(lot_id) ?? ZERO;
  const allSold = sum(sold.map(({ lot }) => soldOf(lot)));
  let left = interim;
  function give(lot: Lot, wanted: Decimal): void {
    const qty = lots.get(lot.lot_id)?.qty ?? ZERO;
    const given = Decimal.max(wanted, qty.neg());
    lots.set(lot.lot_id, { lot, qty: qty.plus(given) });
    left = left.minus(given);
  }
  for (const { lot } of sold) give(lot, cut2(interim.times(soldOf(lot)).div(allSold)));
  for (const { lot } of [...sold, ...open]) give(lot, left);
}
