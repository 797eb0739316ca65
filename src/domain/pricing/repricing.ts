import { centsOf, fromCents, ZERO, type Decimal } from '../decimal.js';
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
  const netOf = (debit: Debit): bigint =>
    debit.lots.reduce((net, { qty, fee_rate }) => {
      const { amount, fee } = priceLot(centsOf(qty), navOf(debit), fee_rate);
      return net + amount - fee;
    }, 0n);
  const paidOut = debits.filter(({ forced }) => forced || tradeType === 'redeem');
  const cash = fromCents(
    paidOut.reduce((more, debit) => more + netOf(debit) - centsOf(debit.net_amount), 0n),
  );
  if (!credit) return { shares: ZERO, cost: ZERO, cash };

  const [out] = debits;
  let netAmount = centsOf(credit.net_amount);
  if (out && completed?.type === 'ConvertCompleted') {
    const { out_subscription, in_subscription, diff_fee_mode } = completed.data;
    const { fee } = topUpFee(netOf(out), out_subscription, in_subscription, diff_fee_mode);
    netAmount = netOf(out) - fee + centsOf(out.income?.paid ?? '0.00');
  }
  const { qty } = sharesFor(netAmount, navOf(credit), credit.share_rounding);
  return {
    shares: fromCents(qty).minus(credit.qty),
    cost: fromCents(netAmount).minus(credit.net_amount),
    cash,
  };
}
