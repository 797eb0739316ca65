import type { ShareRounding, SubscriptionFee } from '../catalog/events.js';
import type { Fund } from '../catalog/fund.js';
import {
  atLeastZero,
  cut2,
  decimal,
  memoizedDecimal,
  moneyText,
  ONE,
  quotient,
  rateText,
  round,
  round2,
  ZERO,
  type Decimal,
} from '../decimal.js';
import { LedgerError } from '../errors.js';
import { memoize } from '../memoize.js';
import type { DiffFeeMode } from '../policy.js';
import type { Rate } from '../units.js';
import { say } from './wording.js';

const onePlus = memoize((rate: Rate) => ONE.plus(rate));

/** The fund's fee for a gross amount. A discount reduces a rate, never a flat fee. */
export function subscriptionFeeFor(fund: Fund, amount: Decimal, discount: Rate | undefined): SubscriptionFee {
  const tier = fund.subscriptionTiers?.findLast(({ min_amount }) => amount.gte(memoizedDecimal(min_amount)));
  if (tier && tier.flat_fee !== null) return { rate: null, flat_fee: tier.flat_fee };
  const rate = tier?.rate ?? fund.terms.subscribe_fee_rate;
  return { rate: discount === undefined ? rate : rateText(decimal(rate).times(discount)), flat_fee: null };
}

/** What a subscriber pays out of a gross amount. The rate is on the net amount. */
export function feeOn(amount: Decimal, fee: SubscriptionFee): Decimal {
  return fee.rate === null ? decimal(fee.flat_fee) : amount.minus(quotient(amount, onePlus(fee.rate), 2));
}

export function checkCoversFlatFee(amount: Decimal, { flat_fee }: SubscriptionFee): void {
  if (flat_fee === null || amount.gt(flat_fee)) return;
  throw new LedgerError('BELOW_MIN_QTY', say.belowFlatFee({ amount: moneyText(amount), fee: flat_fee }));
}

export interface TopUp {
  readonly fee: Decimal;
  readonly mode: DiffFeeMode;
}

/** What a conversion pays because the fund that it enters charges more than the one that it leaves. */
export function topUpFee(
  amount: Decimal,
  out: SubscriptionFee,
  into: SubscriptionFee,
  mode: DiffFeeMode,
): TopUp {
  if (mode === 'fee_diff' || out.rate === null || into.rate === null) {
    return { fee: atLeastZero(feeOn(amount, into).minus(feeOn(amount, out))), mode: 'fee_diff' };
  }
  const inRate = memoizedDecimal(into.rate);
  const outRate = memoizedDecimal(out.rate);
  if (inRate.lte(outRate)) return { fee: ZERO, mode };
  const gap = inRate.minus(outRate);
  // c·i/(1+i) − c·o/(1+o) is c·(i−o) / ((1+i)(1+o)). One division leaves one exact value to round.
  const divisor = mode === 'amount_diff' ? onePlus(into.rate).times(onePlus(out.rate)) : ONE.plus(gap);
  return { fee: quotient(amount.times(gap), divisor, 2), mode };
}

export function roundShares(exact: Decimal, rounding: ShareRounding): Decimal {
  return rounding === 'down' ? cut2(exact) : round2(exact);
}

interface SharesBought {
  readonly qty: Decimal;
  /** Exact shares less `qty`. The fund's assets bear it. */
  readonly roundingDiff: Decimal;
}

export function sharesFor(netAmount: Decimal, nav: Decimal, rounding: ShareRounding): SharesBought {
  const exact = netAmount.div(nav);
  const qty = roundShares(exact, rounding);
  return { qty, roundingDiff: round(exact.minus(qty), 4) };
}
