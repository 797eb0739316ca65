import type { Holding, Lot } from '../../account/lots.js';
import type { ProductRiskLevel, ShareRounding, SubscriptionFee } from '../../catalog/events.js';
import type { Instant, IsoDate } from '../../dates.js';
import type { EventsOf } from '../../decision.js';
import type { ErrorCode } from '../../errors.js';
import type { Explained } from '../../explanation.js';
import type { DiffFeeMode } from '../../policy.js';
import type { DistributorId, GroupId, Money, Nav, ProductId, Rate, Shares } from '../../units.js';
import type { CustomerRiskLevel } from '../customer/events.js';
import type { Dealing, TradeRequest, TradeType } from './requests.js';

// Decimals are strings. Events hold the state that they leave, whole, so applying one computes no figure.

/** A request as it was accepted. */
export type Placement = ImmediatePlacement | Order;

interface PlacementBase {
  readonly request: TradeRequest;
  readonly trade_date: IsoDate;
}

export interface ImmediatePlacement extends PlacementBase {
  readonly dealing: 'immediate';
}

export interface Order extends PlacementBase {
  readonly dealing: 'order';
  readonly placed_at: Instant;
  /** The revision of the decision that placed it, which orders an account's orders as they were placed. */
  readonly placed_revision: number;
  readonly cancel_until: Instant;
  /** The confirmation day, by the calendar and terms known when it was placed or moved. */
  readonly confirm_date: IsoDate;
  /** The redemption whose rest it is. */
  readonly deferred_from?: GroupId;
}

/** What was taken from one lot, and at what fee. `lot` is what it left. */
export interface LotDebit {
  readonly lot: Lot;
  readonly hold_days: number;
  readonly qty: Shares;
  readonly amount: Money;
  readonly fee_rate: Rate;
  readonly fee: Money;
  readonly fee_to_fund: Money;
}

/** One side of a trade. `holding` is what it left. */
export interface TradeLeg {
  readonly trade_id: string;
  readonly product_id: ProductId;
  /** Left out for `direct`. */
  readonly distributor_id?: DistributorId | undefined;
  readonly trade_date: IsoDate;
  readonly nav: Nav;
  readonly nav_date: IsoDate;
  readonly qty: Shares;
  /** Out: before the fee. In: what a subscriber paid, or a conversion's `in_amount`. */
  readonly amount: Money;
  /** Out: `amount` less the fee. In: what bought shares, after fees. */
  readonly net_amount: Money;
  readonly holding: Holding;
}

export interface Debit extends TradeLeg {
  /** The redemption of a remainder below the minimum holding. */
  readonly forced: boolean;
  readonly redeem_fee: Money;
  readonly lots: readonly LotDebit[];
  /** A money fund's unpaid income, which the trade settles through that day. It is not in `net_amount`. */
  readonly income?: { readonly paid: Money; readonly through: IsoDate } | undefined;
}

export interface Credit extends TradeLeg {
  readonly share_rounding: ShareRounding;
  readonly rounding_diff: string;
  readonly lot: Lot;
}

/** Running totals for the risk rules, so that no trade has to look at earlier ones. */
export interface Activity {
  /** The trade date's amount view, with this trade. */
  readonly day_total: Money;
  /** The small entries in it. */
  readonly small_entries: number;
  /** This trade's legs in the probing range. */
  readonly probing_legs: number;
}

export interface Completion {
  readonly nav_stale: boolean;
  readonly confirmed_at: IsoDate;
  readonly activity: Activity;
  /** Present when an order is confirmed. An immediate trade's placement opens the same decision. */
  readonly order?: Order;
}

export interface OutSideCompletion extends Completion {
  readonly requested_qty: Shares;
  readonly forced_full_transfer: boolean;
  readonly max_lots: number;
  /** The day's large-redemption ratio, if it had one. */
  readonly ratio: Rate | null;
}

export interface ConvertCompletion extends OutSideCompletion {
  readonly diff_fee: Money;
  readonly diff_fee_mode: DiffFeeMode;
  /** After any discount. */
  readonly out_subscription: SubscriptionFee;
  readonly in_subscription: SubscriptionFee;
}

export interface SubscribeCompletion extends Completion {
  readonly subscribe_fee: Money;
  /** After any discount. */
  readonly subscription: SubscriptionFee;
}

export interface Unsuitability {
  readonly reason: 'not_assessed' | 'assessment_expired' | 'risk_level_too_high';
  readonly product_id: ProductId;
  readonly product_risk_level: ProductRiskLevel;
  readonly customer_risk_level: CustomerRiskLevel | null;
}

/** What a large redemption left, as an order in a group of its own. */
export interface Deferral {
  readonly deferred_to: GroupId;
  readonly order: Order;
}

/** A lot that a new closure gives another date. */
export interface RedatedLot {
  readonly product_id: ProductId;
  readonly distributor_id?: DistributorId | undefined;
  readonly before: Lot;
  readonly after: Lot;
  readonly holding: Holding;
}

interface TradeEventData {
  ConvertRequested: Placement;
  SubscribeRequested: Placement;
  RedeemRequested: Placement;
  LotsDebited: Debit;
  LotCredited: Credit;
  ConvertCompleted: ConvertCompletion;
  SubscribeCompleted: SubscribeCompletion;
  RedeemCompleted: OutSideCompletion;
  TradeBlocked: {
    request: TradeRequest;
    dealing: Dealing;
    trade_date: IsoDate;
    unsuitability: Unsuitability;
  };
  /** It follows the `RedeemCompleted` of one group, and is the request of another. */
  RedemptionDeferred: Deferral;
  /** `order` has the new dates. A large redemption moves an order of which it would confirm less than 0.01 share. */
  OrderMoved: { order: Order; previous_trade_date: IsoDate; reason: 'closure' | 'large_redemption' };
  /** Of an order that has been priced. Its figures stand. */
  ConfirmationMoved: {
    trade_date: IsoDate;
    confirmed_at: IsoDate;
    previous_confirmed_at: IsoDate;
    redated: RedatedLot | null;
  };
  OrderCancelled: { order: Order };
  OrderFailed: { order: Order; error_code: ErrorCode } & Explained;
  OrderExpired: { order: Order };
}

export type TradeEvent = EventsOf<TradeEventData>;

export type CompletedEvent = Extract<TradeEvent, { type: `${string}Completed` }>;
export type EndingEvent = Extract<TradeEvent, { type: 'OrderCancelled' | 'OrderFailed' | 'OrderExpired' }>;

/** What a trade moved. A conversion has both sides, and a forced redemption is a second debit. */
export interface Legs {
  readonly tradeType: TradeType;
  readonly debits: readonly Debit[];
  readonly credit: Credit | undefined;
}
