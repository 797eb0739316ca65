import { halfUp, least, sum } from './arithmetic.js';
import { unlockDayOf } from './market.js';
import { held } from './shares.js';
import type { Account, Holding, Lot } from './state.js';
import type { Terms } from './terms.js';

// The two ways in which shares move. Each keeps the lots, the cost and the movements in step.

export interface Take {
  readonly lot: Lot;
  readonly qty: bigint;
}

interface Arrival {
  /** By default, the account's next number. */
  readonly id?: string;
  readonly qty: bigint;
  readonly cost: bigint;
  readonly day: number;
  readonly confirmedOn: number;
  readonly terms: Terms;
}

const costKey = ({ fund, distributor }: Holding) => `${fund} ${distributor}`;

export const costOf = ({ costs }: Account, holding: Holding) => costs[costKey(holding)] ?? 0n;

/** The new lot is the account's last. */
export function credit(account: Account, { fund, distributor }: Holding, arrival: Arrival): Account {
  const { qty, cost, day, confirmedOn, terms } = arrival;
  const holding = { fund, distributor };
  const number = account.lots.filter(({ id }) => id.startsWith('LOT-')).length + 1;
  const id = arrival.id ?? `LOT-${String(number).padStart(12, '0')}`;
  const unlocksOn = unlockDayOf(terms, confirmedOn);
  return {
    ...account,
    lots: [...account.lots, { ...holding, id, day: confirmedOn, arrivedOn: day, unlocksOn, left: qty }],
    movements: [...account.movements, { ...holding, day, qty }],
    costs: { ...account.costs, [costKey(holding)]: costOf(account, holding) + cost },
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
export function debit(account: Account, { fund, distributor }: Holding, takes: readonly Take[], day: number) {
  const holding = { fund, distributor };
  const [before, qty] = [held(account, holding), sum(takes.map((take) => take.qty))];
  const lots = account.lots.map((lot) => {
    const take = takes.find((each) => each.lot.id === lot.id);
    return take ? { ...lot, left: lot.left - take.qty } : lot;
  });
  return {
    ...account,
    lots,
    movements: [...account.movements, { ...holding, day, qty: -qty }],
    costs: {
      ...account.costs,
      [costKey(holding)]: halfUp(costOf(account, holding) * (before - qty), before),
    },
  };
}
