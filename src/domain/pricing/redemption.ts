import { Failure } from '../../messages/failure.js';
import type { Lot } from '../account/lots.js';
import type { RedemptionTier } from '../catalog/events.js';
import type { Fund } from '../catalog/fund.js';
import { daysBetween, type IsoDate } from '../dates.js';
import { centsOf, centsText, decimal, sharesText, smaller, type Decimal } from '../decimal.js';
import { LedgerError } from '../errors.js';
import { say as forgery } from '../forgery-wording.js';
import type { LotDebit } from '../kinds/trade/events.js';
import type { Nav, ProductId, Rate } from '../units.js';
import { marketValue, timesRate } from './whole-units.js';
import { say } from './wording.js';

/** Shares to take from one lot. `lot` is what they leave of it. */
export interface Take {
  readonly lot: Lot;
  readonly qty: Decimal;
}

/** A lot, its shares, and those of them that may be taken. */
export interface Offer {
  readonly lot: Lot;
  readonly held: Decimal;
  readonly free: Decimal;
}

/** In cents. */
interface Proceeds {
  readonly amount: bigint;
  readonly fee: bigint;
}

/** Takes `qty` from lots in the order given. */
export function takeFirstIn(offers: Iterable<Offer>, qty: Decimal): Take[] {
  const takes: Take[] = [];
  let wanted = qty;
  for (const { lot, held, free } of offers) {
    if (free.isZero()) continue;
    const taken = smaller(wanted, free);
    takes.push({ lot: withRemainder(lot, held.minus(taken)), qty: taken });
    if (taken === wanted) return takes;
    wanted = wanted.minus(taken);
  }
  throw new Failure(forgery.lotsShort({ qty: sharesText(wanted) }));
}

/** The lots, with the first `passOver` shares set aside. */
export function* offersOf(lots: Iterable<Lot>, passOver: Decimal): Generator<Offer> {
  let toPass = passOver;
  for (const lot of lots) {
    const held = decimal(lot.remain_qty);
    if (toPass.isZero()) {
      yield { lot, held, free: held };
      continue;
    }
    const passed = smaller(toPass, held);
    toPass = toPass.minus(passed);
    yield { lot, held, free: held.minus(passed) };
  }
}

export function withRemainder(lot: Lot, remainder: Decimal): Lot {
  return { ...lot, remain_qty: sharesText(remainder) };
}

export function holdDaysOf(lot: Pick<Lot, 'confirmed_at'>, heldUntil: IsoDate): number {
  return Math.max(0, daysBetween(lot.confirmed_at, heldUntil));
}

export function tierFor(tiers: readonly RedemptionTier[], holdDays: number): RedemptionTier | undefined {
  return tiers.find((tier) => holdDays >= tier.min_hold_days && holdDays < (tier.max_hold_days ?? Infinity));
}

/** One lot's amount is rounded, and then its fee, before either is added to any other's. */
export function priceLot(qty: bigint, nav: Nav, rate: Rate): Proceeds {
  const amount = marketValue(qty, nav);
  return { amount, fee: timesRate(amount, rate) };
}

export function priceRedemption(
  takes: readonly Take[],
  fund: Fund,
  nav: Nav,
  heldUntil: IsoDate,
): Proceeds & { readonly lots: readonly LotDebit[] } {
  let [totalAmount, totalFee] = [0n, 0n];
  const lots = takes.map((take): LotDebit => {
    const holdDays = holdDaysOf(take.lot, heldUntil);
    const tier = tierFor(fund.redemptionTiers, holdDays);
    if (!tier) throw feeRuleMissing(fund.id, holdDays);
    const qty = centsOf(take.qty);
    const { amount, fee } = priceLot(qty, nav, tier.rate);
    totalAmount += amount;
    totalFee += fee;
    return {
      lot: take.lot,
      hold_days: holdDays,
      qty: centsText(qty),
      amount: centsText(amount),
      fee_rate: tier.rate,
      fee: centsText(fee),
      fee_to_fund: centsText(timesRate(fee, tier.to_fund_ratio)),
    };
  });
  return { lots, amount: totalAmount, fee: totalFee };
}

function feeRuleMissing(productId: ProductId, holdDays: number): LedgerError {
  return new LedgerError('FEE_RULE_MISSING', say.noFee({ product_id: productId, days: holdDays }), {
    product_id: productId,
    hold_days: holdDays,
  });
}
