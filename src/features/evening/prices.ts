import { actionOn } from '../../domain/catalog/actions.js';
import type { Catalog, Product } from '../../domain/catalog/catalog.js';
import { accruesBy } from '../../domain/catalog/income.js';
import { lastRow } from '../../domain/catalog/income-rows.js';
import { addDays, type IsoDate } from '../../domain/dates.js';
import { decimal } from '../../domain/decimal.js';
import type { LedgerServices } from '../../ledger/services.js';
import type { PendingCount } from '../../stores/tables/queries/evening.js';
import { navOn, Obstacles } from '../day-end/navs-of-day.js';
import type { FileDays } from '../exchange/outgoing/days.js';
import type { Evening } from './schemas.js';

/** One evening, with what every step asks about. */
export interface Day {
  readonly date: IsoDate;
  readonly catalog: Catalog;
  /** By id. */
  readonly products: readonly Product[];
  readonly days: FileDays;
  readonly isClosed: boolean;
  /** Dated on or before the day. */
  readonly pending: readonly PendingCount[];
}

export interface Prices extends Omit<Evening['navs'], 'state'> {
  /** The funds that have the day's NAV, and are not fixed yet. */
  readonly unfixed: string[];
}

/** A fund that has no shares, no orders and nothing that goes ex needs no NAV. */
export async function pricesOn({ core, tables }: LedgerServices, day: Day): Promise<Prices> {
  const { date, catalog, products, days } = day;
  const shares = await tables.outstandingShares([...catalog.products.keys()], addDays(date, 1));
  const ordered = ordersByFund(day);
  const prices: Prices = { expected: 0, missing: [], missing_income: [], unfixed: [] };
  for (const product of products) {
    const { id: product_id, fixedThrough, income } = product;
    const accrues = accruesBy(product, date);
    if (day.isClosed && !accrues) continue;
    const orders = ordered.get(product_id) ?? 0;
    const action = actionOn(product, date);
    const isNeeded = orders > 0 || (action !== undefined && !action.isFinished);
    // A later run has closed the day of a fund that had nothing to deal on it.
    const isFixed = catalog.fixedDays.get(date)?.has(product_id) || (fixedThrough > date && !isNeeded);
    const hasNav =
      isFixed || (await navOn(core, catalog, date, product_id, false, new Obstacles())) !== undefined;
    if (hasNav && !isFixed) prices.unfixed.push(product_id);
    if (!isNeeded && decimal(shares.get(product_id) ?? '0').isZero()) continue;
    prices.expected++;
    const published_through = lastRow(income)?.date ?? null;
    if (accrues && (published_through ?? '') < date)
      prices.missing_income.push({ product_id, published_through });
    else if (!hasNav && !day.isClosed)
      prices.missing.push({ product_id, orders, due_on: days.after(date, days.lagOf(product_id, date) - 1) });
  }
  return prices;
}

function ordersByFund({ date, pending }: Day): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { trade_date, from_product_id, to_product_id, orders } of pending)
    for (const id of trade_date === date ? [from_product_id, to_product_id] : [])
      if (id !== null) counts.set(id, (counts.get(id) ?? 0) + orders);
  return counts;
}
