import type { Context } from '../../account/context.js';
import { lastEarningDay, paidThrough, unpaidIncome } from '../../account/unpaid-income.js';
import { productOf } from '../../catalog/catalog.js';
import { lastRow } from '../../catalog/income-rows.js';
import { checkPublished, incomeFrom } from '../../catalog/income.js';
import { decimal, Decimal, moneyText } from '../../decimal.js';
import type { Money } from '../../units.js';
import type { Deal } from './deal.js';
import type { Debit } from './events.js';
import type { SharePlan } from './shares.js';

/**
 * The unpaid income that a trade settles: if it empties the holding, or leaves too few shares to cover a negative
 * income. An order waits until the last day on which its shares earn is published. Anything else settles what is.
 */
export function incomeSettled(
  deal: Deal,
  { position, qty, forcedRedemption }: SharePlan,
  proceeds: Money,
  { catalog }: Context,
): Debit['income'] {
  const product = productOf(catalog, position.productId);
  const start = incomeFrom(product);
  if (start === null) return undefined;
  const lastDay = deal.dealing === 'order' ? lastEarningDay(deal.tradeDate, catalog) : deal.tradeDate;
  if (lastDay < start) return undefined;
  const left = decimal(position.holding.qty)
    .minus(qty)
    .minus(forcedRedemption?.qty ?? 0);
  // A trade of a later day may have settled these days while the order waited, and they must not be settled twice.
  const settlesThrough = paidThrough(position, lastDay);
  const unpaid = unpaidIncome(position, product, catalog, settlesThrough);
  if (!left.isZero() && left.plus(unpaid).gte(0)) return undefined;
  if (deal.confirming) checkPublished(product, lastDay);
  const through = lastRow(product.income, settlesThrough)?.date;
  // A loss takes no more than the trade gives, and the rest stays unpaid.
  return through === undefined
    ? undefined
    : { paid: moneyText(Decimal.max(unpaid, decimal(proceeds).neg())), through };
}
