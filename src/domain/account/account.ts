import type { IsoDate } from '../dates.js';
import { decimal, sharesText, ZERO, type Decimal } from '../decimal.js';
import { customerNotFound, LedgerError } from '../errors.js';
import { keyOf, lotIdOf } from '../ids.js';
import type { Adjustment } from '../kinds/adjustment/events.js';
import type { Alert, AlertHandling } from '../kinds/alert/events.js';
import type { Customer } from '../kinds/customer/events.js';
import type { FreezeState } from '../kinds/freeze/events.js';
import type { OpeningLot, OpeningLots } from '../kinds/opening-lots/events.js';
import type { Order } from '../kinds/trade/events.js';
import type { CustomerId, GroupId, LotId, Money, ProductId } from '../units.js';
import type { Holding, LotQueue } from './lots.js';

/** One customer's shares of one fund. */
export interface PositionState extends LotQueue {
  holding: Holding;
  reserved: Decimal;
  frozen: Decimal;
  /** Pending orders out of this fund, by trade date and then as placed. */
  readonly orders: Order[];
  /** Which kind of file brought its opening lots. */
  openedBy: OpeningLots['source'] | undefined;
}

/** What the customer holds and has ordered. It grows with open lots and orders, and not with history. */
interface Portfolio {
  readonly positions: Map<ProductId, PositionState>;
  readonly pendingOrders: Map<GroupId, Order>;
  lastLotNumber: number;
  /** The latest time from which a trade, an order or an adjustment took its date, in epoch milliseconds. */
  dealtAt: number;
}

/** What the risk rules remember of one trade date. */
export interface TradingDay {
  total: Money;
  smallEntries: number;
  readonly legsByProduct: Map<ProductId, number>;
  /** Rules that fire once a day and have. */
  fired: readonly string[];
}

/** What the risk rules remember. A day or a leg is let go once no rule can reach it. */
interface Surveillance {
  readonly days: Map<IsoDate, TradingDay>;
  /** The time of each leg in the probing range, in order. */
  probeTimes: number[];
  /** The watch-list entries that alerts name, each with the two names that the alert compared. */
  readonly reportedMatches: { entry_id: string; matched_name: string | undefined; customerName: string }[];
  /** Groups whose risk check failed and has not been run again, with the revision of their trade. */
  readonly unscreened: Map<GroupId, number>;
}

/** Where in the stream the trades are. Answers are read from the log, not kept. */
interface KeyIndex {
  /** Where each decision under a key starts: nearly always one. */
  readonly revisions: Map<bigint, number | readonly number[]>;
  /** Keys that have only been blocked, and why. A block does not use up its key. */
  readonly blocked: Map<bigint, string>;
  /** Where each accepted request starts, oldest first. */
  readonly requests: number[];
}

/** What was done to the account apart from trades, by id, so that doing it again changes nothing. */
interface Records {
  readonly openingLots: Map<LotId, OpeningLot & { readonly product_id: ProductId }>;
  readonly adjustments: Map<string, Adjustment>;
  /** The lots that adjustments name, those that they created included. */
  readonly adjustedLots: Map<LotId, true>;
  readonly freezes: Map<string, FreezeState>;
  readonly alerts: Map<
    string,
    { readonly alert: Alert; readonly status: 'open' | AlertHandling['decision'] }
  >;
}

/**
 * All that is folded from one customer's stream. Only `keys` and `records` grow with history, and a trade does no
 * more than look an id up in them. Only the fold has this type: everyone else gets an `Account`.
 */
export interface AccountState {
  readonly customerId: CustomerId;
  customer: Customer | undefined;
  /** When its last decision was made, in epoch milliseconds. */
  decidedAt: number;
  readonly portfolio: Portfolio;
  readonly surveillance: Surveillance;
  readonly keys: KeyIndex;
  readonly records: Records;
}

type ReadOnly<State> = State extends string | Decimal
  ? State
  : State extends Map<infer Key, infer Value>
    ? ReadonlyMap<Key, ReadOnly<Value>>
    : { readonly [Name in keyof State]: ReadOnly<State[Name]> };

export type Account = ReadOnly<AccountState>;
export type Position = ReadOnly<PositionState>;

export function emptyAccount(customerId: CustomerId): AccountState {
  return {
    customerId,
    customer: undefined,
    decidedAt: -Infinity,
    portfolio: { positions: new Map(), pendingOrders: new Map(), lastLotNumber: 0, dealtAt: -Infinity },
    surveillance: { days: new Map(), probeTimes: [], reportedMatches: [], unscreened: new Map() },
    keys: { revisions: new Map(), blocked: new Map(), requests: [] },
    records: {
      openingLots: new Map(),
      adjustments: new Map(),
      adjustedLots: new Map(),
      freezes: new Map(),
      alerts: new Map(),
    },
  };
}

export function customerOf(account: Account): Customer {
  if (!account.customer) throw customerNotFound(account.customerId);
  return account.customer;
}

export function isKeyUsed(account: Account, groupId: GroupId): boolean {
  const key = keyOf(groupId);
  return account.keys.revisions.has(key) && !account.keys.blocked.has(key);
}

/** Where the decisions under a group's key start. Blocked attempts of another trade type may be among them. */
export function revisionsOfKey(account: Account, groupId: GroupId): readonly number[] {
  const revisions = account.keys.revisions.get(keyOf(groupId)) ?? [];
  return typeof revisions === 'number' ? [revisions] : revisions;
}

/** Shares that are neither frozen nor promised to a pending order. */
export function freeQty(position: Position | undefined): Decimal {
  if (!position) return ZERO;
  const held = decimal(position.holding.qty);
  return position.frozen.isZero() && position.reserved.isZero()
    ? held
    : held.minus(position.frozen).minus(position.reserved);
}

export function nextLotId(account: Account): LotId {
  let lotNumber = account.portfolio.lastLotNumber + 1;
  while (account.records.openingLots.has(lotIdOf(lotNumber))) lotNumber++;
  return lotIdOf(lotNumber);
}

export function insufficientShares(productId: ProductId, wanted: Decimal, free: Decimal): LedgerError {
  return new LedgerError(
    'INSUFFICIENT_SHARES',
    `Only ${sharesText(free)} shares of ${productId} are free, not ${sharesText(wanted)}. Ask for fewer.`,
    { product_id: productId, requested_qty: sharesText(wanted), free_qty: sharesText(free) },
  );
}
