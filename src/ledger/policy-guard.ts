import { currentPolicy, type CatalogView } from '../domain/catalog/catalog.js';
import { LedgerError } from '../domain/errors.js';
import type { Policy } from '../domain/policy.js';
import { say } from './wording.js';

/** The settings that this process sets to something other than the ledger has recorded. */
export function policyMismatches(explicit: Partial<Policy>, catalog: CatalogView): (keyof Policy)[] {
  if (catalog.policies.length === 0) return [];
  const recorded = currentPolicy(catalog);
  return (Object.keys(explicit) as (keyof Policy)[]).filter((name) => explicit[name] !== recorded[name]);
}

/** Trading on would silently ignore what the operator asked for. */
export function checkPolicy(explicit: Partial<Policy>, catalog: CatalogView): void {
  const names = policyMismatches(explicit, catalog);
  if (names.length === 0) return;
  const differences = names.map((name) =>
    say.policyDiffers({ name, here: String(explicit[name]), recorded: String(currentPolicy(catalog)[name]) }),
  );
  throw new LedgerError('POLICY_MISMATCH', say.policyMismatch({ differences }), { settings: names });
}
