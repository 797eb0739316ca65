import type { IsoDate } from '../dates.js';
import { decimal, ZERO, type Decimal } from '../decimal.js';
import { customerNotFound } from '../errors.js';
import { keyOf, lotIdOf } from '../ids.js';
import type { Alert, Customer, Freeze, Holding, OpeningLot, Order } from './events.js';
import type { LotQueue } from './lot-queue.js';
import type { Adjustment, AlertHandling } from './requests.js';

/** One customer's shares of one fund. */
export interface Position extends LotQueue {
  holding: Holding;
  reserved: Decimal;
  frozen: Decimal;
  /** Pending orders out of this fund, by trade date and then as placed. */
  readonly orders: Order[];
  /** Which kind of file brought its opening lots. */
  openedBy: 'lots' | 'holdings' | undefined;
}

/** What the risk rules remember of one trade date. */
export interface TradingDay {
  total: string;
  smallEntries: number;
  readonly legsByProduct: Map<string, number>;
  /** Rules that fire once a day and have. */
  fired: readonly string[];
}

export interface AlertState {
  readonly alert: Alert;
  readonly status: 'open' | AlertHandling['decision'];
}

/** A watch-list entry that an alert names, with the two names that the alert compared. */
export interface ReportedMatch {
  readonly entry_id: string;
  readonly matched_name: string | undefined;
  readonly customerName: string;
}

export interface FreezeState extends Freeze {
  readonly released_at: string | null;
  readonly released_by: string | null;
}

/** All that is folded from one customer's stream. */
export interface Account {
  readonly customerId: string;
  customer: Customer | undefined;
  /** When its last decision was made, in epoch milliseconds. */
  decidedAt: number;
  /** The latest time from which one of its trades, orders or adjustments took its date. */
  dealtAt: number;
  readonly positions: Map<string, Position>;
  /** Where each decision under a key starts: nearly always one. Answers are read from the log, not kept. */
  readonly revisionsByKey: Map<bigint, number | readonly number[]>;
  /** Keys that have only been blocked, and why. A block does not use up its key. */
  readonly blockedKeys: Map<bigint, string>;
  /** Where each accepted request starts, oldest first. */
  readonly requestRevisions: number[];
  readonly pendingOrders: Map<string, Order>;
  readonly openingLots: Map<string, OpeningLot & { readonly product_id: string }>;
  readonly adjustments: Map<string, Adjustment>;
  /** The lots that adjustments name, those that they created included. */
  readonly adjustedLots: Map<string, true>;
  readonly freezes: Map<string, FreezeState>;
  lastLotNumber: number;
  readonly days: Map<IsoDate, TradingDay>;
  /** The time of every leg in the probing range, in order. */
  readonly probeTimes: number[];
  readonly alerts: Map<string, AlertState>;
  readonly reportedMatches: ReportedMatch[];
  /** Groups whose risk check failed and has not been run again, with the revision of their trade. */
  readonly unscreened: Map<string, number>;
}

export function emptyAccount(customerId: string): Account {
  return {
    customerId,
    customer: undefined,
    decidedAt: -Infinity,
    dealtAt: -Infinity,
    positions: new Map(),
    revisionsByKey: new Map(),
    blockedKeys: new Map(),
    requestRevisions: [],
    pendingOrders: new Map(),
    openingLots: new Map(),
    adjustments: new Map(),
    adjustedLots: new Map(),
    freezes: new Map(),
    lastLotNumber: 0,
    days: new Map(),
    probeTimes: [],
    alerts: new Map(),
    reportedMatches: [],
    unscreened: new Map(),
  };
}

export function customerOf(account: Account): Customer {
  if (!account.customer) throw customerNotFound(account.customerId);
  return account.customer;
}

export function isKeyUsed(account: Account, groupId: string): boolean {
  const key = keyOf(groupId);
  return account.revisionsByKey.has(key) && !account.blockedKeys.has(key);
}

/** Where the decisions under a group's key start. Blocked attempts of another trade type may be among them. */
export function revisionsOfKey(account: Account, groupId: string): readonly number[] {
  const revisions = account.revisionsByKey.get(keyOf(groupId)) ?? [];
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

export function nextLotId(account: Account): string {
  let lotNumber = account.lastLotNumber + 1;
  while (account.openingLots.has(lotIdOf(lotNumber))) lotNumber++;
  return lotIdOf(lotNumber);
}
