import { spell, units } from './arithmetic.js';
import { free, frozen, held } from './shares.js';
import { nameOf, refuse, thoseThatApply, type Account, type Holding, type Verdict } from './state.js';

export interface Freezing extends Holding {
  readonly key: string;
  readonly qty: string;
  readonly endsOn?: number;
  /** It may take reserved shares. */
  readonly overrides?: boolean;
}

export function freeze(account: Account, request: Freezing): Verdict {
  const { key, fund, distributor, qty, endsOn, overrides } = request;
  const name = nameOf(request);
  const answer = { client_request_id: key, product_id: fund, distributor_id: distributor, qty };
  const known = account.freezes.find((each) => each.name === name);
  if (known) return { answer: { ...answer, qty: spell(known.qty) } };
  const most = overrides ? held(account, request) - frozen(account, request) : free(account, request);
  const refusals = thoseThatApply({
    VALIDATION_FAILED: endsOn !== undefined && endsOn < account.today,
    INSUFFICIENT_SHARES: units(qty) > most,
  });
  if (refusals.length > 0) return { refusals };
  const freezes = [...account.freezes, { name, fund, distributor, qty: units(qty), released: false, endsOn }];
  return { answer, next: { ...account, freezes } };
}

export function release(account: Account, name: string): Verdict {
  const found = account.freezes.find((each) => each.name === name);
  if (!found) return refuse('FREEZE_NOT_FOUND');
  const freezes = account.freezes.map((each) => (each === found ? { ...each, released: true } : each));
  const answer = { product_id: found.fund, distributor_id: found.distributor };
  return { answer, next: found.released ? undefined : { ...account, freezes } };
}

/** Gives the freezes that are named these sizes. */
export function withFreezes(account: Account, resized: readonly { name: string; qty: bigint }[]): Account {
  const freezes = account.freezes.map((each) => ({
    ...each,
    ...resized.find(({ name }) => name === each.name),
  }));
  return { ...account, freezes };
}
