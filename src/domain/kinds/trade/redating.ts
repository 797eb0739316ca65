import { cutOffOf, firstOpenDay } from '../../catalog/calendar.js';
import { currentPolicy, productOf, type CatalogView } from '../../catalog/catalog.js';
import { termsAt } from '../../catalog/fund.js';
import { liveMoment } from '../../catalog/versions.js';
import { isoInstant, type IsoDate } from '../../dates.js';
import { confirmationDayOf } from './deal.js';
import type { Order } from './events.js';
import { productsOf } from './requests.js';

/** The order with that trade date, and the cut-off and the confirmation day that follow from it now. */
export function datedOn(order: Order, trade_date: IsoDate, catalog: CatalogView): Order {
  const cutOff = cutOffOf(trade_date);
  const terms = productsOf(order.request).map((id) => termsAt(productOf(catalog, id), liveMoment(cutOff)));
  const confirm_date = confirmationDayOf(trade_date, terms, currentPolicy(catalog), catalog);
  return { ...order, trade_date, cancel_until: isoInstant(cutOff), confirm_date };
}

/** The order on the first later trading day that is not fixed. */
export function postponed(order: Order, catalog: CatalogView): Order {
  const products = productsOf(order.request).map((id) => productOf(catalog, id));
  return datedOn(order, firstOpenDay(catalog, products, order.trade_date), catalog);
}
