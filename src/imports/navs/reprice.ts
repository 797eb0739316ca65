import type { Credit, Debit } from '../../domain/account/events.js';
import type { GroupParts } from '../../domain/account/group.js';
import { atLeastZero, decimal, sum, ZERO, type Decimal } from '../../domain/decimal.js';
import { priceLot } from '../../domain/pricing/redemption.js';
import { sharesFor, topUpFee } from '../../domain/pricing/subscription.js';

/** What the customer should have had, less what the trade gave. */
export interface Difference {
  /** Of the fund bought. */
  readonly qty: Decimal;
  readonly cost: Decimal;
  /** Paid out. */
  readonly cash: Decimal;
}

/** Prices a trade again at other NAVs. It keeps the shares that it sold, and the rates that it was given. */
export function differenceAt(
  { debits, credit, completion }: GroupParts,
  navOf: (leg: Debit | Credit) => string,
): Difference {
  const proceedsOf = (debit: Debit): Decimal =>
    sum(
      debit.lots.map(({ qty, fee_rate }) => {
        const { amount, fee } = priceLot(decimal(qty), decimal(navOf(debit)), fee_rate);
        return amount.minus(fee);
      }),
    );
  const converted = credit && debits.find(({ forced }) => !forced);
  const cash = sum(
    debits.filter((debit) => debit !== converted).map((debit) => proceedsOf(debit).minus(debit.net_amount)),
  );
  if (!credit) return { qty: ZERO, cost: ZERO, cash };

  let invested = decimal(credit.net_amount);
  const { out_subscription, in_subscription, diff_fee_mode } = completion ?? {};
  if (converted && out_subscription && in_subscription && diff_fee_mode) {
    const proceeds = proceedsOf(converted);
    invested = atLeastZero(
      proceeds.minus(topUpFee(proceeds, out_subscription, in_subscription, diff_fee_mode).fee),
    );
  }
  const { qty } = sharesFor(invested, decimal(navOf(credit)), credit.share_rounding);
  return { qty: qty.minus(credit.qty), cost: invested.minus(credit.net_amount), cash };
}
