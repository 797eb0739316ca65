import { atLeastZero, halfUp, ONE, units } from './arithmetic.js';
import { FEES, FUNDS, type Fund, type HolderType, type SubscriptionTier, type Terms } from './terms.js';

export function redemptionRate(fund: Fund, holderType: HolderType, daysHeld: number) {
  const tiers = (holderType === 'institution' && FUNDS[fund].institutionFees) || FEES;
  return units(tiers.findLast(({ days }) => Math.max(0, daysHeld) >= days)!.rate);
}

export function subscriptionTier(fund: Fund, terms: Terms, amount: bigint): SubscriptionTier {
  const tiers = FUNDS[fund].subscriptionFees ?? [{ from: '0.00', rate: terms.subscribe_fee_rate }];
  return tiers.findLast(({ from }) => amount >= units(from))!;
}

export function subscriptionFee({ rate, flat }: SubscriptionTier, amount: bigint) {
  return flat ? units(flat) : amount - halfUp(amount * ONE, ONE + units(rate!));
}

/** c·i/(1+i) − c·o/(1+o), over one denominator. With a flat fee on either side, the difference of the two fees. */
export function topUp(left: SubscriptionTier, entered: SubscriptionTier, amount: bigint) {
  if (!left.rate || !entered.rate)
    return atLeastZero(subscriptionFee(entered, amount) - subscriptionFee(left, amount));
  const [outRate, inRate] = [units(left.rate), units(entered.rate)];
  const dividend = amount * inRate * (ONE + outRate) - amount * outRate * (ONE + inRate);
  return halfUp(atLeastZero(dividend), (ONE + inRate) * (ONE + outRate));
}
