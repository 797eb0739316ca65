import type { Account } from '../../account/account.js';
import type { Context } from '../../account/context.js';
import { checkRoomForLots } from '../../account/credit.js';
import { cutOffOf } from '../../catalog/calendar.js';
import { productOf } from '../../catalog/catalog.js';
import { termsAt, type Fund } from '../../catalog/fund.js';
import { familyOf } from '../../catalog/terms.js';
import { liveMoment } from '../../catalog/versions.js';
import { centsOf, centsText, notBelowZero } from '../../decimal.js';
import { LedgerError } from '../../errors.js';
import type { ProductId } from '../../units.js';
import { placeIn, type Deal } from './deal.js';
import { say } from './wording.js';

/** What a purchase must pass when it is asked for. An order that has passed is not held to it again. */
export function checkPurchase(account: Account, deal: Deal, fund: Fund, context: Context): void {
  checkRoomForLots(account, placeIn(deal, fund), 1, deal.rulesVersion);
  if (deal.request.trade_type !== 'subscribe') return;
  const amount = centsOf(deal.request.amount);
  const { min_purchase_amount } = fund.terms;
  if (amount < centsOf(min_purchase_amount)) {
    const message = say.belowMinimumPurchase({ product_id: fund.id, minimum: min_purchase_amount });
    throw new LedgerError('BELOW_MIN_QTY', message, { product_id: fund.id, min_purchase_amount });
  }
  checkDailyLimit(account, deal, fund, amount, context);
}

/** For the customer's whole day in the fund's family, at every distributor. Pending subscriptions count first. */
export function checkDailyLimit(
  account: Account,
  { tradeDate }: Deal,
  fund: Fund,
  amount: bigint,
  { catalog }: Context,
): void {
  const { daily_purchase_limit } = fund.terms;
  const limit = centsOf(daily_purchase_limit);
  if (limit === 0n) return;
  const family = familyOf(fund.id, fund.terms);
  const isInFamily = (id: ProductId): boolean =>
    id === fund.id ||
    familyOf(id, termsAt(productOf(catalog, id), liveMoment(cutOffOf(tradeDate)))) === family;
  let used = 0n;
  for (const [id, bought] of account.surveillance.days.get(tradeDate)?.boughtByProduct ?? [])
    if (isInFamily(id)) used += bought;
  for (const { request, trade_date } of account.portfolio.pendingOrders.values()) {
    if (trade_date === tradeDate && request.trade_type === 'subscribe' && isInFamily(request.product_id))
      used += centsOf(request.amount);
  }
  if (used + amount <= limit) return;
  const remaining_amount = centsText(notBelowZero(limit - used));
  throw new LedgerError(
    'PURCHASE_LIMIT_EXCEEDED',
    say.overDailyLimit({
      product_id: fund.id,
      limit: daily_purchase_limit,
      remaining: remaining_amount,
      date: tradeDate,
      amount: centsText(amount),
    }),
    { product_id: fund.id, trade_date: tradeDate, daily_purchase_limit, remaining_amount },
  );
}
