import type { ShareRounding, SubscriptionFee } from '../catalog/events.js';
import type { Fund } from '../catalog/fund.js';
import { centsOf, centsText, decimal, notBelowZero, rateText, wholeQuotient } from '../decimal.js';
import { LedgerError } from '../errors.js';
import type { DiffFeeMode } from '../policy.js';
import type { Nav, Rate } from '../units.js';
import { navUnits, rateUnits, roundShares, WHOLE_NAV, WHOLE_RATE } from './whole-units.js';
import { say } from './wording.js';

// Amounts are in cents, and shares in hundredths.

const onePlus = (rate: Rate): bigint => WHOLE_RATE + rateUnits(rate);

/** The fund's fee for a gross amount. A discount reduces a rate, never a flat fee. */
export function subscriptionFeeFor(fund: Fund, amount: bigint, discount: Rate | undefined): SubscriptionFee {
  const tier = fund.subscriptionTiers?.findLast(({ min_amount }) => amount >= centsOf(min_amount));
  if (tier && tier.flat_fee !== null) return { rate: null, flat_fee: tier.flat_fee };
  const rate = tier?.rate ?? fund.terms.subscribe_fee_rate;
  return { rate: discount === undefined ? rate : rateText(decimal(rate).times(discount)), flat_fee: null };
}

/** What a subscriber pays out of a gross amount. The rate is on the net amount. */
export function feeOn(amount: bigint, fee: SubscriptionFee): bigint {
  if (fee.rate === null) return centsOf(fee.flat_fee);
  return amount - wholeQuotient(amount * WHOLE_RATE, onePlus(fee.rate));
}

export function checkCoversFlatFee(amount: bigint, { flat_fee }: SubscriptionFee): void {
  if (flat_fee === null || amount > centsOf(flat_fee)) return;
  throw new LedgerError('BELOW_MIN_QTY', say.belowFlatFee({ amount: centsText(amount), fee: flat_fee }));
}

interface TopUp {
  readonly fee: bigint;
  readonly mode: DiffFeeMode;
}

/** What a conversion pays because the fund that it enters charges more than the one that it leaves. */
export function topUpFee(
  amount: bigint,
  out: SubscriptionFee,
  into: SubscriptionFee,
  mode: DiffFeeMode,
): TopUp {
  if (mode === 'fee_diff' || out.rate === null || into.rate === null)
    return { fee: notBelowZero(feeOn(amount, into) - feeOn(amount, out)), mode: 'fee_diff' };
  const gap = notBelowZero(rateUnits(into.rate) - rateUnits(out.rate));
  if (mode === 'rate_diff') return { fee: wholeQuotient(amount * gap, WHOLE_RATE + gap), mode };
  // c·i/(1+i) − c·o/(1+o) is c·(i−o) / ((1+i)(1+o)). One division leaves one exact value to round.
  return { fee: wholeQuotient(amount * gap * WHOLE_RATE, onePlus(into.rate) * onePlus(out.rate)), mode };
}

interface SharesBought {
  readonly qty: bigint;
  /** Exact shares less `qty`, in ten-thousandths. The fund's assets bear it. */
  readonly roundingDiff: bigint;
}

export function sharesFor(netAmount: bigint, nav: Nav, rounding: ShareRounding): SharesBought {
  const [paid, price] = [netAmount * WHOLE_NAV, navUnits(nav)];
  const qty = roundShares(paid, price, rounding);
  return { qty, roundingDiff: wholeQuotient(100n * (paid - qty * price), price) };
}
