import { halfUp, least, spell, sum } from './arithmetic.js';
import { held } from './shares.js';
import type { Account, Holding, Lot, Take, Timing } from './state.js';

// The ways in which shares move. Each keeps the lots, the cost and the movements in step.

interface Arrival {
  /** By default, the account's next number. */
  readonly id?: string;
  readonly qty: bigint;
  readonly cost: bigint;
  readonly day: number;
  readonly confirmedOn: number;
  readonly unlocksOn: number | undefined;
  readonly timing?: Timing;
}

const costKey = ({ fund, distributor }: Holding) => `${fund} ${distributor}`;

export const costOf = ({ costs }: Account, holding: Holding) => costs[costKey(holding)] ?? 0n;

export function withCostAdded(account: Account, holding: Holding, cost: bigint): Account {
  return { ...account, costs: { ...account.costs, [costKey(holding)]: costOf(account, holding) + cost } };
}

/** A holding as an event states it. */
export function balanceOf(account: Account, holding: Holding) {
  return { qty: spell(held(account, holding)), cost_amount: spell(costOf(account, holding)) };
}

export const timingOn = (day: number): Timing => ({ countsOn: day, earnsAfter: day });

/** Shares cannot stop earning before their lot has begun to. */
export function notBeforeItsLot(timing: Timing, { timing: own }: Lot): Timing {
  const orderedOn = [timing.orderedOn, own.orderedOn].filter((day) => day !== undefined);
  return {
    countsOn: timing.countsOn,
    earnsAfter: Math.max(timing.earnsAfter, own.earnsAfter),
    orderedOn: orderedOn.length > 0 ? Math.max(...orderedOn) : undefined,
  };
}

/** The new lot is the account's last. */
export function credit(account: Account, { fund, distributor }: Holding, arrival: Arrival): Account {
  const { qty, cost, day, confirmedOn, unlocksOn, timing = timingOn(day) } = arrival;
  const number = account.lots.filter(({ id }) => id.startsWith('LOT-')).length + 1;
  const id = arrival.id ?? `LOT-${String(number).padStart(12, '0')}`;
  const lot = { fund, distributor, id, day: confirmedOn, arrivedOn: day, unlocksOn, left: 0n, timing };
  const opened = { ...account, lots: [...account.lots, lot] };
  return withCostAdded(resize(opened, [{ lot, qty }], day, timing), lot, cost);
}

/** Adds signed shares to lots that exist, and leaves the cost alone. */
export function resize(
  account: Account,
  changes: readonly Take[],
  day: number,
  timing = timingOn(day),
): Account {
  const changeOf = ({ id }: Lot) => sum(changes.map(({ lot, qty }) => (lot.id === id ? qty : 0n)));
  const movements = changes.map(({ lot, qty }) => ({
    fund: lot.fund,
    distributor: lot.distributor,
    day,
    qty,
    timing: qty < 0n ? notBeforeItsLot(timing, lot) : timing,
  }));
  return {
    ...account,
    lots: account.lots.map((lot) => ({ ...lot, left: lot.left + changeOf(lot) })),
    movements: [...account.movements, ...movements],
  };
}

/** With the lots laid end to end, the part of each that lies between `passOver` and `passOver + size`. */
export function takesFrom(lots: readonly Lot[], size: bigint, passOver = 0n): Take[] {
  let before = 0n;
  return lots.flatMap((lot) => {
    const start = before > passOver ? before : passOver;
    const qty = least((before += lot.left), passOver + size) - start;
    return qty > 0n ? [{ lot, qty }] : [];
  });
}

/** The shares take their part of the cost with them. */
export function debit(
  account: Account,
  holding: Holding,
  takes: readonly Take[],
  day: number,
  timing?: Timing,
) {
  if (takes.length === 0) return account;
  const after = resize(
    account,
    takes.map(({ lot, qty }) => ({ lot, qty: -qty })),
    day,
    timing,
  );
  const cost = costOf(account, holding);
  return withCostAdded(after, holding, halfUp(cost * held(after, holding), held(account, holding)) - cost);
}
