import { dateOf } from './calendar.js';
import type { DividendMethod, Fund, HolderType, Terms } from './terms.js';

/** One customer's shares of a fund at a distributor. */
export interface Holding {
  readonly fund: Fund;
  readonly distributor: string;
}

/** A conversion has both funds. Quantities and amounts have exactly two places. */
export interface Trade {
  readonly key: string;
  readonly distributor: string;
  readonly dealing: 'immediate' | 'order';
  readonly from?: Fund;
  readonly into?: Fund;
  /** Shares out of `from`, or else the money to subscribe with. */
  readonly size: string;
  /** When the distributor took the order. */
  readonly appliedAt?: number;
  /** What a large redemption leaves of it is not deferred. */
  readonly cancelsRest?: true;
}

/** When a change of shares begins to matter. */
export interface Timing {
  /** A dividend or a split sees it if it goes ex after this day. */
  readonly countsOn: number;
  /** Income follows it from the day after this, and no sooner than the trading day after `orderedOn`. */
  readonly earnsAfter: number;
  readonly orderedOn?: number;
}

export interface Lot extends Holding {
  readonly id: string;
  /** From when it counts as held. */
  readonly day: number;
  /** The date of the movement that brought it. */
  readonly arrivedOn: number;
  readonly unlocksOn: number | undefined;
  readonly left: bigint;
  readonly timing: Timing;
}

/** Shares that leave a lot, which is as it was before. */
export interface Take {
  readonly lot: Lot;
  readonly qty: bigint;
}

/** Signed shares, and the day from which they count. */
export interface Movement extends Holding {
  readonly day: number;
  readonly qty: bigint;
  readonly timing: Timing;
}

/** What a trade did, as far as a closure or a reversal needs it. */
export interface Priced {
  readonly confirmedOn: number;
  readonly sold?: { readonly takes: readonly Take[]; readonly cost: bigint };
  readonly bought?: { readonly lotId: string; readonly terms: Terms };
}

export interface Group {
  /** The model's name for it: see `nameOf` and `restOf`. */
  readonly name: string;
  readonly trade: Trade;
  readonly day: number;
  /** As it was sent, once a split has scaled `trade`. */
  readonly sent?: Trade;
  readonly priced?: Priced;
  /** The fields of the ledger's answer that the model knows. */
  readonly result: { readonly status: string; readonly [field: string]: any };
}

export interface Freeze extends Holding {
  readonly name: string;
  readonly qty: bigint;
  readonly released: boolean;
  /** Its last day. */
  readonly endsOn?: number;
}

/** A dividend or a split that a holding has had. */
export interface Given extends Holding {
  readonly day: number;
  readonly entitled: bigint;
  /** The lot that a dividend bought. */
  readonly bought?: { readonly lotId: string; readonly confirmedOn: number };
}

/** Income that a carry or a trade has turned into shares or cash. */
export interface Settlement extends Holding {
  readonly amount: bigint;
  /** The last day whose income it covers. */
  readonly through: number;
  readonly carriedOn?: number;
  /** Those that a carry knew of. One that is imported later does not change what it has settled. */
  readonly closures?: readonly number[];
}

export interface Transfer extends Holding {
  readonly key: string;
  readonly qty: string;
  readonly reason: 'inheritance' | 'gift' | 'court' | 'custody';
  readonly receiver: string;
  readonly toDistributor: string;
  /** The name of the freeze whose shares a court moves. */
  readonly freeze?: string;
}

/** A transfer whose shares have left. */
export interface Debited {
  /** Unique in the ledger: see `transferIdOf`. */
  readonly id: string;
  readonly transfer: Transfer;
  readonly day: number;
  readonly cost: bigint;
  readonly takes: readonly Take[];
  /** The sender's account knows that the receiver has them. */
  readonly hasArrived: boolean;
}

export type Status = 'active' | 'frozen' | 'closed';

/** Never changed, only replaced, so that every past state can be kept. */
export interface Account {
  readonly customer: string;
  readonly status: Status;
  /** The day on which it is looked at, which says whether a freeze has ended. */
  readonly today: number;
  readonly rating: number;
  readonly holderType: HolderType;
  /** The times of its last decision, and of its last trade, order or adjustment. */
  readonly decidedAt: number;
  readonly dealtAt: number;
  readonly lots: readonly Lot[];
  readonly movements: readonly Movement[];
  /** By `"<fund> <distributor>"`. */
  readonly costs: Readonly<Record<string, bigint>>;
  /** By name, as placed. */
  readonly groups: ReadonlyMap<string, Group>;
  readonly freezes: readonly Freeze[];
  readonly adjustmentIds: readonly string[];
  readonly methods: readonly (Holding & { readonly method: DividendMethod; readonly day: number })[];
  readonly given: readonly Given[];
  readonly settlements: readonly Settlement[];
  readonly debited: readonly Debited[];
  /** The ids of the transfers that it has been credited with. */
  readonly received: readonly string[];
}

/** Without `next`, nothing is stored. Where several refusals apply, the ledger may give any. */
export interface Verdict {
  readonly refusals?: readonly string[];
  readonly answer?: any;
  readonly next?: Account;
  /** The fields of the decision's first event that the model knows, where those are not the answer's. */
  readonly event?: object;
}

export const refuse = (...refusals: string[]): Verdict => ({ refusals });

/** The codes whose conditions hold. */
export function thoseThatApply(conditions: Record<string, unknown>) {
  return Object.keys(conditions).filter((code) => conditions[code]);
}

/** A key belongs to a customer and a distributor. */
export const nameOf = ({ key, distributor }: Pick<Trade, 'key' | 'distributor'>) => `${distributor}/${key}`;

/** The name of the order that takes over what a large redemption leaves. */
export const restOf = (name: string) => `${name}+`;

export const isRest = ({ name }: Group) => name.endsWith('+');

export const fundsOf = ({ from, into }: Trade) => [from, into].filter((fund) => fund !== undefined);

export function pendingOrders({ groups }: Account) {
  return [...groups.values()].filter(({ result }) => result.status === 'pending');
}

/** By trade date, and then as placed. */
export const ordersInTurn = (account: Account) => pendingOrders(account).sort((a, b) => a.day - b.day);

/** Stores a group with a new status, and answers with it. */
export function record(account: Account, group: Omit<Group, 'result'>, status: string, figures = {}) {
  const { key, distributor } = group.trade;
  const result = {
    status,
    client_request_id: key,
    distributor_id: distributor,
    trade_date: dateOf(group.day),
    ...figures,
  };
  const groups = new Map(account.groups).set(group.name, { ...group, result });
  return { answer: result, next: { ...account, groups } };
}
