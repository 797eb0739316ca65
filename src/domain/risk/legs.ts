import type { Legs, TradeLeg } from '../kinds/trade/events.js';
import type { Money } from '../units.js';

/** In the order of their events: out, in, then any forced redemption. */
export function legsOf({ debits, credit }: Legs): readonly TradeLeg[] {
  return credit ? (debits as readonly TradeLeg[]).toSpliced(1, 0, credit) : debits;
}

/** The legs that count wherever money is totalled: a conversion's money is counted once, as it leaves. */
export function amountView(trade: Legs): readonly TradeLeg[] {
  return trade.tradeType === 'subscribe' ? legsOf(trade) : trade.debits;
}

/** Both are unsigned with two places, so the longer text is the larger amount, and neither need be parsed. */
export function reaches(amount: Money, threshold: Money): boolean {
  return amount.length === threshold.length ? amount >= threshold : amount.length > threshold.length;
}
