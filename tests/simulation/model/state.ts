import { sum, timeOn, units } from './arithmetic.js';
import { CUSTOMERS, FIRST_DAY, FUND_IDS, FUNDS, type Fund } from './terms.js';

/** A conversion has both funds. Quantities and amounts have exactly two places. */
export interface Trade {
  readonly key: string;
  readonly dealing: 'immediate' | 'order';
  readonly from?: Fund;
  readonly into?: Fund;
  /** Shares out of `from`, or else the money to subscribe with. */
  readonly size: string;
}

export interface Lot {
  readonly id: string;
  readonly fund: Fund;
  readonly day: number;
  readonly left: bigint;
}

export interface Group {
  readonly trade: Trade;
  readonly day: number;
  /** The fields of the ledger's answer that the model knows. */
  readonly result: { readonly status: string; readonly [field: string]: unknown };
}

/** Never changed, only replaced, so that every past state can be kept. */
export interface Account {
  readonly rating: number;
  /** The times of its last decision, and of its last trade or order. */
  readonly decidedAt: number;
  readonly dealtAt: number;
  readonly lots: readonly Lot[];
  readonly costs: Readonly<Partial<Record<Fund, bigint>>>;
  /** By key, as placed. */
  readonly groups: ReadonlyMap<string, Group>;
  readonly freezes: readonly { key: string; fund: Fund; qty: bigint; released: boolean }[];
}

/** What an operator changes. */
export interface Terms {
  readonly rate: string;
  readonly isSuspended: boolean;
}

export interface Market {
  readonly latest: Readonly<Record<Fund, { day: number; nav: bigint }>>;
  /** In the order in which they were made. */
  readonly changes: readonly { fund: Fund; terms: Terms; from: number }[];
  /** By `"<fund> <day>"`. */
  readonly fixed: Readonly<Record<string, { nav: bigint; ratio: bigint; terms: Terms }>>;
}

export const OPENING_MARKET = {
  latest: Object.fromEntries(FUND_IDS.map((id) => [id, { day: FIRST_DAY - 1, nav: units(FUNDS[id].nav) }])),
  changes: [],
  fixed: {},
} as unknown as Market;

/** Of the changes that had been made by then, the last one made wins. */
export function termsOf({ changes }: Pick<Market, 'changes'>, fund: Fund, time = Infinity): Terms {
  const change = changes.findLast((each) => each.fund === fund && each.from <= time);
  return change?.terms ?? { rate: FUNDS[fund].rate, isSuspended: false };
}

export function openingAccount(customer: string): Account {
  const { rating, lots: opening } = CUSTOMERS[customer]!;
  const lots = opening.map(([fund, qty, held], index) => ({
    id: `L${index + 1}`,
    fund,
    day: FIRST_DAY - held,
    left: units(qty),
  }));
  const costs = Object.fromEntries(lots.map(({ fund }) => [fund, held({ lots }, fund)]));
  const times = { decidedAt: timeOn(FIRST_DAY, 9), dealtAt: -Infinity };
  return { rating, ...times, lots, costs, groups: new Map(), freezes: [] };
}

export function held({ lots }: Pick<Account, 'lots'>, fund: Fund, beforeDay = Infinity) {
  return sum(lots.filter((lot) => lot.fund === fund && lot.day < beforeDay).map(({ left }) => left));
}

export function pendingOrders({ groups }: Account) {
  return [...groups.values()].filter(({ result }) => result.status === 'pending');
}

export function reserved(account: Account, fund: Fund) {
  return sum(pendingOrders(account).map(({ trade }) => (trade.from === fund ? units(trade.size) : 0n)));
}

export function frozen({ freezes }: Account, fund: Fund) {
  return sum(freezes.map((freeze) => (freeze.fund === fund && !freeze.released ? freeze.qty : 0n)));
}

/** With `beforeDay`, only what an order of that day may use. */
export function free(account: Account, fund: Fund, beforeDay = Infinity) {
  return held(account, fund, beforeDay) - reserved(account, fund) - frozen(account, fund);
}
