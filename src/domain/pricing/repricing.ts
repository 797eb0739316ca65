import { decimal, sum, ZERO, type Decimal } from '../decimal.js';
import type { Credit, Debit } from '../kinds/trade/events.js';
import type { Trade } from '../kinds/trade/group.js';
import { priceLot } from './redemption.js';
import { sharesFor, topUpFee } from './subscription.js';

/** What a trade would have given at other NAVs, less what it gave. */
export interface Difference {
  readonly shares: Decimal;
  /** In what bought those shares. */
  readonly cost: Decimal;
  /** In what was paid out. */
  readonly cash: Decimal;
}

/** Prices a completed trade's own lots again, at the rates that it recorded. */
export function reprice(
  { tradeType, debits, credit, completed }: Trade,
  navOf: (leg: Debit | Credit) => string,
): Difference {
  const netOf = (debit: Debit): Decimal =>
    sum(
      debit.lots.map(({ qty, fee_rate }) => {
        const { amount, fee } = priceLot(decimal(qty), decimal(navOf(debit)), fee_rate);
        return amount.minus(fee);
      }),
    );
  const paidOut = debits.filter(({ forced }) => forced || tradeType === 'redeem');
  const cash = sum(paidOut.map((debit) => netOf(debit).minus(debit.net_amount)));
  if (!credit) return { shares: ZERO, cost: ZERO, cash };

  const [out] = debits;
  let netAmount = decimal(credit.net_amount);
  if (out && completed?.type === 'ConvertCompleted') {
    const { out_subscription, in_subscription, diff_fee_mode } = completed.data;
    netAmount = netOf(out)
      .minus(topUpFee(netOf(out), out_subscription, in_subscription, diff_fee_mode).fee)
      .plus(out.income?.paid ?? 0);
  }
  const { qty } = sharesFor(netAmount, decimal(navOf(credit)), credit.share_rounding);
  return { shares: qty.minus(credit.qty), cost: netAmount.minus(credit.net_amount), cash };
}
