import type { DividendMethod } from '../catalog/events.js';
import { laterOf, type IsoDate } from '../dates.js';
import { ZERO, type Decimal } from '../decimal.js';
import type { Adjustment } from '../kinds/adjustment/events.js';
import type { Alert, AlertHandling } from '../kinds/alert/events.js';
import type { ExchangeRecords } from '../kinds/application/records.js';
import type { Customer } from '../kinds/customer/events.js';
import type { AccountStatus } from '../kinds/account-status/events.js';
import type { FreezeState } from '../kinds/freeze/events.js';
import type { OpeningLot, OpeningLots } from '../kinds/opening-lots/events.js';
import type { Order } from '../kinds/trade/events.js';
import { AS_ADDED, LongList, type ListOrder } from '../long-list.js';
import { LongMap } from '../long-map.js';
import {
  DIRECT,
  type CustomerId,
  type DistributorId,
  type GroupId,
  type LotId,
  type Money,
  type ProductId,
} from '../units.js';
import { lotList, type Holding, type LotQueue } from './lots.js';
import type { Place } from './place.js';

/** From when a change counts for dividends, splits and a money fund's income. A date that does not apply is ''. */
export interface Timing {
  /** An action whose ex-date is later than this sees the change. */
  readonly countsOn: IsoDate;
  /** Income follows the change from the day after this, */
  readonly earnsAfter: IsoDate;
  /** or from the first trading day after this, if that is later. */
  readonly orderedOn: IsoDate;
}

/** What consecutive movements with one timing did to a holding, in cents. */
export interface Change {
  readonly timing: Timing;
  readonly shares: bigint;
  /** Income that a trade settled. */
  readonly incomePaid: bigint;
}

interface Dated {
  readonly timing: Pick<Timing, 'countsOn' | 'earnsAfter'>;
}

const lastDayOf = ({ timing }: Dated): IsoDate => laterOf(timing.countsOn, timing.earnsAfter);

export const BY_LAST_DAY: ListOrder<Dated> = {
  name: 'changes',
  itemsPerPage: 32,
  isBefore: (a, b) => lastDayOf(a) < lastDayOf(b),
  keyOf: ({ timing: { countsOn, earnsAfter } }) => ({ timing: { countsOn, earnsAfter } }),
};

/** A holding, with its lots and the claims on them. */
export interface PositionState extends Place, LotQueue {
  holding: Holding;
  reserved: Decimal;
  frozen: Decimal;
  /** Pending orders out of this fund, by trade date and then as placed. */
  readonly orders: Order[];
  /** From this date on, no lot is locked or has yet to arrive, so a trade need not look at them all. */
  restrictedUntil: IsoDate;
  /** Those that have not been released. */
  freezes: readonly FreezeState[];
  /** Its shares on a past day are today's less the later of these. A carry lets the old ones go. */
  readonly changes: LongList<Change, Dated>;
  /** The earliest day on which any movement counted, so that the actions from before it cost a trade nothing. */
  countsFrom: IsoDate | undefined;
  /** Of the movement that brought each open lot. */
  readonly origins: LongMap<Timing>;
  /** The ex-date of the last dividend or split that it has had. */
  actedThrough: IsoDate;
  /** The last row of income that has been carried, and what stayed unpaid then, in cents. */
  carried: { readonly through: IsoDate; readonly unpaid: bigint };
  /** Which kind of file brought its opening lots. */
  openedBy: OpeningLots['source'] | undefined;
}

/** An order or a reinvestment that has been priced, and whose confirmation day a new closure may still move. */
export interface Confirmation {
  readonly tradeDate: IsoDate;
  readonly confirmedAt: IsoDate;
  /** The calendar that `confirmedAt` follows. */
  readonly catalogRevision: number;
  /** `keepsLock` says that the lot's lock is another lot's, and does not follow its own date. */
  readonly bought: (Place & { readonly lotId: LotId; readonly keepsLock?: boolean }) | undefined;
}

/** What the customer holds and has ordered. It grows with open lots and orders, and not with history. */
interface Portfolio {
  /** By `positionKey`. */
  readonly positions: Map<string, PositionState>;
  /** `direct`, and every other at which there is a position. */
  distributors: readonly DistributorId[];
  readonly pendingOrders: Map<GroupId, Order>;
  readonly confirmations: Map<GroupId, Confirmation>;
  /** The day on which old confirmations were last let go. */
  confirmationsSweptOn: IsoDate;
  lastLotNumber: number;
  /** The latest time from which a trade, an order or an adjustment took its date, in epoch milliseconds. */
  dealtAt: number;
}

/** What the risk rules and the purchase limits remember of one trade date. */
export interface TradingDay {
  total: Money;
  smallEntries: number;
  readonly legsByProduct: Map<ProductId, number>;
  /** What subscribers paid, and conversions' `in_amount`, in cents. */
  readonly boughtByProduct: Map<ProductId, bigint>;
  /** Rules that fire once a day and have. */
  fired: readonly string[];
}

/** What the risk rules remember. A day or a leg is let go once no rule can reach it. */
interface Surveillance {
  readonly days: Map<IsoDate, TradingDay>;
  /** The time of each leg in the probing range, in order. */
  probeTimes: number[];
  /** The watch-list entries that alerts name, each with the two names that the alert compared. */
  readonly reportedMatches: {
    alertId: string;
    entry_id: string;
    matched_name: string | undefined;
    customerName: string;
  }[];
  /** Groups whose risk check failed and has not been run again, with the revision of their trade. */
  readonly unscreened: Map<GroupId, number>;
}

/** Where in the stream the trades are. Answers are read from the log, not kept. */
interface KeyIndex {
  /** Where each decision under a key starts: nearly always one. */
  readonly revisions: LongMap<number | readonly number[]>;
  /** Keys that have only been blocked, and why. A block does not use up its key. */
  readonly blocked: LongMap<string>;
  /** Where each accepted request starts, oldest first. */
  readonly requests: LongList<number>;
}

/** What was done to the account apart from trades, by id, so that doing it again changes nothing. */
interface Records {
  readonly openingLots: LongMap<OpeningLot & Place>;
  readonly adjustments: LongMap<Adjustment>;
  /** The lots that adjustments name, those that they created included. */
  readonly adjustedLots: LongMap<true>;
  /** The groups of the trades that have been reversed. */
  readonly reversed: LongMap<true>;
  /** These two are rare, so they are replaced on each change and cost an account nothing until then. */
  dividendMethods: readonly (Place & { readonly method: DividendMethod; readonly chosenAt: number })[];
  /** Transfers from this account whose arrival it has not recorded yet. */
  inTransit: readonly GroupId[];
  readonly freezes: LongMap<FreezeState>;
  /** Oldest first. */
  readonly freezeIds: LongList<string>;
  readonly alerts: LongMap<{ readonly alert: Alert; readonly status: 'open' | AlertHandling['decision'] }>;
}

/**
 * All that is folded from one customer's stream. Whatever grows with history is a `LongMap` or a `LongList`, so
 * that a snapshot stays small. Only the fold has this type: everyone else gets an `Account`.
 */
export interface AccountState {
  readonly customerId: CustomerId;
  customer: Customer | undefined;
  status: AccountStatus;
  /** When its last decision was made, in epoch milliseconds. */
  decidedAt: number;
  readonly portfolio: Portfolio;
  readonly surveillance: Surveillance;
  readonly keys: KeyIndex;
  readonly records: Records;
  /** Undefined until an exchange file reaches the stream. It grows with applications, as `keys` does with trades. */
  exchange: ExchangeRecords | undefined;
}

const ONLY_DIRECT = [DIRECT];
const NONE: readonly never[] = [];
const NOT_CARRIED = { through: '', unpaid: 0n };

export function emptyAccount(customerId: CustomerId): AccountState {
  return {
    customerId,
    customer: undefined,
    status: 'active',
    exchange: undefined,
    decidedAt: -Infinity,
    portfolio: {
      positions: new Map(),
      distributors: ONLY_DIRECT,
      pendingOrders: new Map(),
      confirmations: new Map(),
      confirmationsSweptOn: '',
      lastLotNumber: 0,
      dealtAt: -Infinity,
    },
    surveillance: { days: new Map(), probeTimes: [], reportedMatches: [], unscreened: new Map() },
    keys: { revisions: new LongMap(), blocked: new LongMap(), requests: new LongList(AS_ADDED) },
    records: {
      openingLots: new LongMap(),
      adjustments: new LongMap(),
      adjustedLots: new LongMap(),
      dividendMethods: NONE,
      reversed: new LongMap(),
      inTransit: NONE,
      freezes: new LongMap(),
      freezeIds: new LongList(AS_ADDED),
      alerts: new LongMap(),
    },
  };
}

export function emptyPosition({ productId, distributorId }: Place, holding: Holding): PositionState {
  return {
    productId,
    distributorId,
    holding,
    lots: lotList(),
    reserved: ZERO,
    frozen: ZERO,
    orders: [],
    restrictedUntil: '',
    freezes: NONE,
    changes: new LongList(BY_LAST_DAY),
    countsFrom: undefined,
    origins: new LongMap(),
    actedThrough: '',
    carried: NOT_CARRIED,
    openedBy: undefined,
  };
}
