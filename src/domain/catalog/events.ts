import type { Instant, IsoDate } from '../dates.js';
import type { EventsOf } from '../decision.js';
import type { DiffFeeMode, Policy } from '../policy.js';
import type { DistributorId, Money, Nav, ProductId, Rate, Shares } from '../units.js';

export const PRODUCT_TYPES = ['stock', 'mixed', 'bond', 'index', 'money'] as const;
export const PRODUCT_RISK_LEVELS = ['R1', 'R2', 'R3', 'R4', 'R5'] as const;
export const MIN_HOLD_ACTIONS = ['force_transfer', 'force_redeem'] as const;
export const SHARE_ROUNDINGS = ['half_up', 'down'] as const;
export const HOLDER_TYPES = ['individual', 'institution'] as const;
export const DIVIDEND_METHODS = ['cash', 'reinvest'] as const;
export const EXCHANGE_VERSIONS = ['20', '21', '22'] as const;
/** The steps of an evening that happen outside the ledger. */
export const SIGNED_STEPS = ['files_in', 'settlement', 'files_out'] as const;

export type SignedStep = (typeof SIGNED_STEPS)[number];
export type HolderType = (typeof HOLDER_TYPES)[number];
export type DividendMethod = (typeof DIVIDEND_METHODS)[number];
export type ProductRiskLevel = (typeof PRODUCT_RISK_LEVELS)[number];
export type ShareRounding = (typeof SHARE_ROUNDINGS)[number];

/** A limit, a lock or a threshold of 0 is lifted. */
export interface ProductTerms {
  readonly name: string;
  readonly product_type: (typeof PRODUCT_TYPES)[number];
  readonly risk_level: ProductRiskLevel;
  readonly fund_company: string;
  readonly ta_code: string;
  readonly subscribe_fee_rate: Rate;
  readonly can_subscribe: boolean;
  readonly can_redeem: boolean;
  readonly min_hold_qty: Shares;
  readonly min_hold_action: (typeof MIN_HOLD_ACTIONS)[number];
  readonly min_redeem_qty: Shares;
  /** Null: the policy's. */
  readonly confirm_days: number | null;
  /** Null: the policy's. */
  readonly diff_fee_mode: DiffFeeMode | null;
  readonly share_rounding: ShareRounding;
  /** The classes of one fund share it. Null: the product is a family by itself. */
  readonly family_id: string | null;
  readonly share_class: string | null;
  readonly min_purchase_amount: Money;
  /** For one customer, family and trade date. */
  readonly daily_purchase_limit: Money;
  /** At most one of the two is set. */
  readonly lock_months: number;
  readonly lock_days: number;
  /** Null: the policy's. */
  readonly nav_stale_days: number | null;
  readonly large_redemption_threshold: Rate;
  readonly dividend_method: DividendMethod;
  /** The first day on which a money fund's income accrues. Null: it does not. */
  readonly income_from: IsoDate | null;
  readonly income_compounds: boolean;
  /** Trading days from the trade date to the payment. */
  readonly settle_purchase_days: number;
  readonly settle_redeem_days: number;
  readonly settle_convert_days: number;
}

export interface Distributor {
  readonly distributor_id: DistributorId;
  readonly name: string;
  /** One that is not active takes no new trades. */
  readonly active: boolean;
  /** The version of JR/T 0017 that it exchanges files in. */
  readonly exchange_version: (typeof EXCHANGE_VERSIONS)[number];
  /** It judges suitability itself, so the ledger does not. */
  readonly assesses_customers: boolean;
}

/** Covers `[min_hold_days, max_hold_days)`. */
export interface RedemptionTier {
  readonly min_hold_days: number;
  readonly max_hold_days: number | null;
  readonly rate: Rate;
  readonly to_fund_ratio: Rate;
}

export type SubscriptionFee =
  { readonly rate: Rate; readonly flat_fee: null } | { readonly rate: null; readonly flat_fee: Money };

/** Covers gross amounts in `[min_amount, max_amount)`. */
export type SubscriptionTier = SubscriptionFee & {
  readonly min_amount: Money;
  readonly max_amount: Money | null;
};

/** When a version of something starts to apply. */
export interface Effective {
  /** The day that the file gave. Null: from the moment of import. */
  readonly effective_from: IsoDate | null;
  /** The instant that this comes to. Null: from the beginning. */
  readonly applies_from: Instant | null;
}

export interface DatedNav {
  readonly nav_date: IsoDate;
  readonly nav: Nav;
}

/** Nothing is priced on the other two figures. They are kept so that a dividend or a split shows against the next file. */
export interface PublishedNav extends DatedNav {
  readonly cumulative_nav?: Nav;
  readonly dividends_to_date?: Money;
}

export interface ProductNav extends DatedNav {
  readonly product_id: ProductId;
}

/** What every order of one fund and day is confirmed at. */
export interface DealingTerms {
  readonly product_id: ProductId;
  readonly nav: Nav;
  /** Below 1 on a day of large redemptions. */
  readonly ratio: Rate;
  /** What the ratio was decided on, for the fund's whole family. Releases before 0.3.0 recorded none of them. */
  readonly outstanding_qty?: Shares;
  readonly net_redemption_qty?: Shares;
  readonly is_large?: boolean;
}

export interface DeclaredDividend {
  readonly kind: 'dividend';
  readonly ex_date: IsoDate;
  readonly per_share: Money;
  /** Null: two trading days after the ex-date. */
  readonly pay_date: IsoDate | null;
}

export interface DeclaredSplit {
  readonly kind: 'split';
  /** The day of the first NAV in new shares. */
  readonly ex_date: IsoDate;
  /** New shares for one old. */
  readonly ratio: Rate;
}

/** A dividend or a split. A fund has at most one on an ex-date. */
export type Declaration = DeclaredDividend | DeclaredSplit;

/** What every holding gets an action on, so that a later change reaches none of them. */
export interface ActionTerms extends Pick<ProductTerms, 'share_rounding' | 'dividend_method'> {
  /** Of the ex-date. */
  readonly nav: Nav;
}

/** A money fund's income for the days from `from` through `date`. */
export interface IncomeRow {
  readonly date: IsoDate;
  readonly income_per_10000: Money;
  /** Null for a row before `income_from`, which is only history. */
  readonly from: IsoDate | null;
  /** Whether unpaid income earns too. */
  readonly compounds: boolean;
}

export interface WatchlistEntry {
  readonly entry_id: string;
  readonly name: string;
  readonly aliases: readonly string[];
  readonly list: string | null;
  readonly active: boolean;
}

export interface ImportSummary {
  readonly kind: string;
  readonly file_name: string | null;
  readonly sha256: string;
  readonly rows: number;
  readonly changed: number;
}

/** `date` is the evening's trade date. A settlement names no distributor. */
interface SignOffData {
  readonly date: IsoDate;
  readonly step: SignedStep;
  readonly distributor_ids: readonly DistributorId[];
  readonly note: string | null;
}

interface CatalogEventData {
  PolicyRecorded: { policy: Policy; applies_from: Instant | null };
  /** `is_newest`: no other version of the product starts later. `kept`: the terms that a dated row left empty. */
  ProductTermsSet: Effective & {
    product_id: ProductId;
    terms: ProductTerms;
    is_newest: boolean;
    kept?: readonly (keyof ProductTerms)[];
  };
  /** With a `holder_type`, only such holders get the schedule. */
  RedemptionFeesSet: Effective & {
    product_id: ProductId;
    holder_type?: HolderType;
    tiers: readonly RedemptionTier[];
  };
  SubscriptionFeesSet: Effective & { product_id: ProductId; tiers: readonly SubscriptionTier[] };
  LatestNavsPublished: { navs: readonly ProductNav[] };
  /** Version 0.1.0 wrote no `fixes_calendar`, and its days follow the latest calendar. */
  DealingDayFixed: { date: IsoDate; funds: readonly DealingTerms[]; fixes_calendar?: true };
  /** From here on, the fund is one that deals by orders. */
  FirstOrderPlaced: { product_id: ProductId };
  /** It replaces a declaration for the same ex-date. */
  ActionDeclared: { product_id: ProductId; action: Declaration };
  ActionWithdrawn: { product_id: ProductId; ex_date: IsoDate };
  /** A run has begun to give it to the holders, or has begun again. It can no longer change. */
  ActionRecorded: { product_id: ProductId; action: Declaration; terms: ActionTerms };
  /** Every holding has had it. */
  ActionFinished: { product_id: ProductId; ex_date: IsoDate };
  /** In date order. A row replaces the one of its date. */
  IncomePublished: { product_id: ProductId; rows: readonly IncomeRow[] };
  /** A run has begun to carry the income through `date`, so nothing up to that day can change. */
  CarryRecorded: { product_id: ProductId; date: IsoDate };
  /** Every holding has had that carry. */
  CarryFinished: { product_id: ProductId; date: IsoDate };
  /** An operator's word. Nothing is decided on it. */
  StepSignedOff: SignOffData;
  SignOffWithdrawn: SignOffData;
  /** An operator's word that the corrections before `next_revision` of the fund's NAV stream are settled. */
  CorrectionClosed: {
    product_id: ProductId;
    next_revision: number;
    cash_to_pay: Money;
    cash_to_collect: Money;
    /** The adjustments, waiting trades, pending orders and stopped accounts that were left. */
    unadjusted: number;
    note: string | null;
  };
  DistributorsSet: { distributors: readonly Distributor[] };
  /** `uncovered`: the weekdays of which nothing is known yet. Without it, the whole year is known. */
  CalendarYearSet: { year: number; closures: readonly IsoDate[]; uncovered?: readonly IsoDate[] };
  WatchlistUpdated: { entries: readonly WatchlistEntry[] };
  FileImported: ImportSummary;
  /** Once, before the first certificate's number is digested. */
  CertificateSaltSet: { salt: string };
}

interface NavEventData {
  NavsRecorded: { navs: readonly PublishedNav[] };
  NavCorrected: PublishedNav & { previous_nav: Nav };
}

export type CatalogEvent = EventsOf<CatalogEventData>;
export type NavEvent = EventsOf<NavEventData>;
