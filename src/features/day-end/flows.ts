import type { CatalogView } from '../../domain/catalog/catalog.js';
import type { IsoDate } from '../../domain/dates.js';
import { decimal, quotient, ZERO, type Decimal } from '../../domain/decimal.js';
import { tradeIn } from '../../domain/kinds/trade/group.js';
import type { Asked } from '../../domain/kinds/trade/requests.js';
import type { Attempt } from './pending-orders.js';

interface Flow {
  readonly sharesOut: Decimal;
  readonly sharesIn: Decimal;
}

const NONE: Flow = { sharesOut: ZERO, sharesIn: ZERO };

/** The shares that leave and enter each fund. */
export class Flows {
  readonly #funds = new Map<string, Flow>();

  of(productId: string): Flow {
    return this.#funds.get(productId) ?? NONE;
  }

  has(productId: string): boolean {
    return this.#funds.has(productId);
  }

  /** Adds what an order moved, if it was confirmed. */
  addPriced(attempt: Attempt): void {
    const { debits = [], credit } = ('events' in attempt && tradeIn(attempt.events)) || {};
    for (const { product_id, qty } of debits) this.#add(product_id, 'sharesOut', qty);
    if (credit) this.#add(credit.product_id, 'sharesIn', credit.qty);
  }

  addShares(productId: string, qty: Decimal | string): void {
    this.#add(productId, 'sharesIn', qty);
  }

  /** An order that cannot be priced yet counts before fees, at the day's NAVs or else the latest. */
  addEstimate(asked: Asked, date: IsoDate, { fixedDays, products }: CatalogView): void {
    const { from_product_id: from, to_product_id: into, requested_qty: qty, requested_amount } = asked;
    const navOf = (id: string): string | undefined =>
      fixedDays.get(date)?.get(id)?.nav ?? products.get(id)?.latestNav?.nav;
    if (from && qty) this.#add(from, 'sharesOut', qty);
    if (!into) return;
    const amount = from && qty ? decimal(qty).times(navOf(from) ?? 0) : decimal(requested_amount ?? '0');
    const nav = navOf(into);
    this.#add(into, 'sharesIn', nav ? quotient(amount, decimal(nav), 2) : ZERO);
  }

  #add(productId: string, side: keyof Flow, qty: Decimal | string): void {
    const flow = this.of(productId);
    this.#funds.set(productId, { ...flow, [side]: flow[side].plus(qty) });
  }
}
