import { units } from './arithmetic.js';
import { free } from './shares.js';
import { nameOf, refuse, type Account, type Holding, type Verdict } from './state.js';

export interface Freezing extends Holding {
  readonly key: string;
  readonly qty: string;
}

export function freeze(account: Account, request: Freezing): Verdict {
  const { key, fund, distributor, qty } = request;
  const name = nameOf(request);
  const answer = { client_request_id: key, product_id: fund, distributor_id: distributor, qty };
  if (account.freezes.some((each) => each.name === name)) return { answer };
  if (units(qty) > free(account, request)) return refuse('INSUFFICIENT_SHARES');
  const freezes = [...account.freezes, { name, fund, distributor, qty: units(qty), released: false }];
  return { answer, next: { ...account, freezes } };
}

export function release(account: Account, name: string): Verdict {
  const found = account.freezes.find((each) => each.name === name);
  if (!found) return refuse('FREEZE_NOT_FOUND');
  const freezes = account.freezes.map((each) => (each === found ? { ...each, released: true } : each));
  const answer = { product_id: found.fund, distributor_id: found.distributor };
  return { answer, next: found.released ? undefined : { ...account, freezes } };
}
