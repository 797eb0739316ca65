import type { IsoDate } from '../dates.js';
import type { Decision } from '../decision.js';
import type { LotDebit, TradeLeg } from '../kinds/trade/events.js';
import type { CustomerId, GroupId, Money, Shares } from '../units.js';
import type { Holding, Lot } from './lots.js';
import type { Place } from './place.js';
import type { Timing } from './state.js';

export type TradePostingKind = 'subscribe' | 'redeem' | 'convert_in' | 'convert_out' | 'forced_redeem';

/** `redating` takes a lot out and puts it back with another date, so it is no movement of shares. */
export type PostingKind =
  | TradePostingKind
  | 'opening'
  | 'adjustment'
  | 'dividend'
  | 'income'
  | 'split'
  | 'transfer_in'
  | 'transfer_out'
  | 'reversal'
  | 'redating';

/** What one event does to one holding. */
export interface Movement extends Place {
  readonly kind: PostingKind;
  /** What the whole movement left. */
  readonly holding: Holding;
  /** The side of a trade that it is, if it was priced. */
  readonly leg?: TradeLeg | undefined;
}

/** Shares and cost are positive as they come in, and cash as it goes to the holder. */
export interface LotChange {
  /** What it left of the lot. Null where only cash moves, and for a late split's change to shares that have gone since. */
  readonly lot: Lot | null;
  /** The day from which it counts. */
  readonly date: IsoDate;
  readonly qty: Shares;
  /** Null for shares that take their part of the holding's cost, which depends on what else counts by that date. */
  readonly cost: Money | null;
  readonly payment?: Payment | undefined;
  /** By default it follows from `date`. */
  readonly timing?: Timing | undefined;
}

export interface Payment {
  /** What the shares were dealt for. The holder gets this less the fee. */
  readonly cash: Money;
  readonly fee: Money;
  /** For shares that leave: the fee's rate, the days held that chose it, and the part of it that the fund keeps. */
  readonly redemption?: Pick<LotDebit, 'hold_days' | 'fee_rate' | 'fee_to_fund'>;
  /** For shares that come in: the exact shares less those credited, to four places. */
  readonly roundingDiff?: string;
  /** For a reversal: the kind of the posting whose figures it negates. */
  readonly reverses?: TradePostingKind;
  /** For a reversal: the date of that posting. */
  readonly tradeDate?: IsoDate;
}

/** One change to one lot, or a payment beside them. Whatever adds up shares or money reads postings, and no event. */
export interface Posting extends Movement, LotChange {
  readonly customerId: CustomerId;
  readonly groupId: GroupId;
  /** Whether it is the last of its movement. */
  readonly isLast: boolean;
}

/** Shares that an order or a freeze holds back from now on. None ends the claim. */
export interface Claim extends Place {
  readonly id: string;
  readonly as: 'reserved' | 'frozen';
  readonly qty: Shares;
  /** The last day of a freeze that has one. */
  readonly endsOn?: IsoDate | undefined;
}

export function postingsFor(
  { subject: customerId, groupId }: Decision<unknown>,
  { kind, productId, distributorId, holding, leg }: Movement,
  changes: readonly LotChange[],
): Posting[] {
  return changes.map(({ lot, date, qty, cost, payment, timing }, index) => {
    const isLast = index === changes.length - 1;
    return {
      customerId,
      groupId,
      kind,
      productId,
      distributorId,
      holding,
      leg,
      lot,
      date,
      qty,
      cost,
      payment,
      timing,
      isLast,
    };
  });
}

/** Shares in transit belong to their fund's total, so neither side of a transfer changes that. */
export function isTransfer({ kind }: Movement): boolean {
  return kind === 'transfer_in' || kind === 'transfer_out';
}

export function cashChange(date: IsoDate, cash: Money, timing?: Timing): LotChange {
  return { lot: null, date, qty: '0.00', cost: '0.00', payment: { cash, fee: '0.00' }, timing };
}

export function timingOn(date: IsoDate): Timing {
  return { countsOn: date, earnsAfter: date, orderedOn: '' };
}
