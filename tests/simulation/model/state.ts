import { dateOf } from './calendar.js';
import type { Fund, HolderType, Terms } from './terms.js';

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

export interface Lot extends Holding {
  readonly id: string;
  /** From when it counts as held. */
  readonly day: number;
  /** The date of the movement that brought it. */
  readonly arrivedOn: number;
  readonly unlocksOn: number | undefined;
  readonly left: bigint;
}

/** Signed shares, and the day from which they count. */
export interface Movement extends Holding {
  readonly day: number;
  readonly qty: bigint;
}

export interface Group {
  /** The model's name for it: see `nameOf` and `restOf`. */
  readonly name: string;
  readonly trade: Trade;
  readonly day: number;
  /** Once it is priced: its confirmation day, and the lot that it bought, with the terms of that. */
  readonly priced?: { readonly confirmedOn: number; readonly bought?: { lotId: string; terms: Terms } };
  /** The fields of the ledger's answer that the model knows. */
  readonly result: { readonly status: string; readonly [field: string]: any };
}

export interface Freeze extends Holding {
  readonly name: string;
  readonly qty: bigint;
  readonly released: boolean;
}

/** Never changed, only replaced, so that every past state can be kept. */
export interface Account {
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
}

/** Without `next`, nothing is stored. Where several refusals apply, the ledger may give any. */
export interface Verdict {
  readonly refusals?: readonly string[];
  readonly answer?: any;
  readonly next?: Account;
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
