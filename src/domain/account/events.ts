import type { EventsOf, ProductRiskLevel, ShareRounding, SubscriptionFee } from '../catalog/events.js';
import type { IsoDate } from '../dates.js';
import type { ErrorCode } from '../errors.js';
import type { DiffFeeMode } from '../policy.js';
import type {
  Adjustment,
  AlertHandling,
  CustomerRiskLevel,
  Dealing,
  FreezeRequest,
  TradeRequest,
} from './requests.js';

// Decimals are strings. Events hold the state that they leave, whole, so applying one computes no figure.

export interface Customer {
  readonly name: string;
  readonly risk_level: CustomerRiskLevel | null;
  readonly risk_expires_at: IsoDate | null;
  readonly assessed_at: IsoDate | null;
}

export interface Lot {
  readonly lot_id: string;
  readonly confirmed_at: IsoDate;
  /** As credited. */
  readonly qty: string;
  readonly remain_qty: string;
}

export interface Holding {
  readonly qty: string;
  readonly cost_amount: string;
  /** Null, like `pnl_pct`, while the fund has no NAV. */
  readonly market_value: string | null;
  readonly as_of: IsoDate;
  readonly pnl_pct: string | null;
}

export interface OpeningLot {
  readonly lot_id: string;
  readonly confirmed_at: IsoDate;
  readonly qty: string;
  readonly cost_amount: string;
}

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
  readonly placed_at: string;
  /** The revision of its `…Requested` event, which orders an account's orders as they were placed. */
  readonly placed_revision: number;
  readonly cancel_until: string;
  /** The confirmation day, by the calendar and terms known when it was placed. */
  readonly confirm_date: IsoDate;
}

/** What was taken from one lot, and at what fee. `lot` is what it left. */
export interface LotDebit {
  readonly lot: Lot;
  readonly hold_days: number;
  readonly qty: string;
  readonly amount: string;
  readonly fee_rate: string;
  readonly fee: string;
  readonly fee_to_fund: string;
}

/** One row of `core_trade`. `holding` is what it left. */
interface LegBase {
  readonly trade_id: string;
  readonly product_id: string;
  readonly trade_date: IsoDate;
  readonly nav: string;
  readonly nav_date: IsoDate;
  readonly qty: string;
  /** Out: before the fee. In: what a subscriber paid, or a conversion's `in_amount`. */
  readonly amount: string;
  readonly holding: Holding;
}

export interface Debit extends LegBase {
  /** The redemption of a remainder below the minimum holding. */
  readonly forced: boolean;
  readonly redeem_fee: string;
  /** `amount` less the fee. */
  readonly net_amount: string;
  readonly lots: readonly LotDebit[];
}

export interface Credit extends LegBase {
  /** What bought shares, after fees. */
  readonly net_amount: string;
  readonly share_rounding: ShareRounding;
  readonly rounding_diff: string;
  readonly lot: Lot;
}

/** Running totals for the risk rules, so that no trade has to look at earlier ones. */
export interface Activity {
  /** The trade date's amount view, with this trade. */
  readonly day_total: string;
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
  readonly requested_qty: string;
  readonly forced_full_transfer: boolean;
  readonly max_lots: number;
  /** The day's large-redemption ratio, if it had one. */
  readonly ratio: string | null;
}

export interface ConvertCompletion extends OutSideCompletion {
  readonly diff_fee: string;
  readonly diff_fee_mode: DiffFeeMode;
  /** After any discount. */
  readonly out_subscription: SubscriptionFee;
  readonly in_subscription: SubscriptionFee;
}

export interface SubscribeCompletion extends Completion {
  readonly subscribe_fee: string;
  /** After any discount. */
  readonly subscription: SubscriptionFee;
}

export interface Unsuitability {
  readonly reason: 'not_assessed' | 'assessment_expired' | 'risk_level_too_high';
  readonly product_id: string;
  readonly product_risk_level: ProductRiskLevel;
  readonly customer_risk_level: CustomerRiskLevel | null;
}

export interface Freeze extends FreezeRequest {
  readonly freeze_id: string;
  readonly frozen_at: string;
  readonly frozen_by: string;
}

export const RULE_IDS = [
  'RISK-001',
  'RISK-002',
  'RISK-003',
  'RISK-004',
  'RISK-005',
  'RISK-006',
  'R-02',
  'AML',
] as const;
export type RuleId = (typeof RULE_IDS)[number];

export interface RuleHit {
  readonly rule: RuleId;
  readonly observed: string;
  readonly threshold: string;
  /** RISK-003 and R-02: the fund. */
  readonly product_id?: string;
  /** AML: the watch-list entry, and which of its names matched. */
  readonly entry_id?: string;
  readonly matched_name?: string;
}

export interface Leg {
  readonly trade_id: string;
  readonly trade_type: 'redeem' | 'subscribe';
  readonly product_id: string;
  readonly amount: string;
  readonly qty: string;
}

export interface Alert {
  readonly alert_id: string;
  /** Null for an alert that a name raised outside any trade. */
  readonly group_id: string | null;
  /** The trade date, or else the day on which it was raised. */
  readonly date: IsoDate;
  readonly raised_at: string;
  readonly rules: readonly RuleHit[];
  readonly legs: readonly Leg[];
}

/** `lot` is what the adjustment left of it, and `qty` the signed change. */
export interface AdjustedLot {
  readonly lot: Lot;
  readonly qty: string;
}

interface AccountEventData {
  CustomerRegistered: Customer;
  CustomerUpdated: Customer;
  /** `source` is the kind of file: a `holdings` row becomes one lot. */
  OpeningLotsLoaded: {
    product_id: string;
    source: 'lots' | 'holdings';
    lots: readonly OpeningLot[];
    holding: Holding;
  };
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
  OrderCancelled: { order: Order };
  OrderFailed: { order: Order; error_code: ErrorCode; message: string };
  OrderExpired: { order: Order };
  SharesFrozen: Freeze;
  SharesReleased: { freeze: Freeze };
  SharesAdjusted: { adjustment: Adjustment; lots: readonly AdjustedLot[]; holding: Holding };
  RiskAlertRaised: Alert;
  RiskAlertHandled: AlertHandling & { alert: Alert };
  RiskCheckFailed: { error: string };
  RiskCheckPassed: Record<string, never>;
}

export type AccountEvent = EventsOf<AccountEventData>;
