import { currentPolicy } from '../domain/catalog/catalog.js';
import { policyEvents } from '../domain/catalog/changes.js';
import { DEFAULT_POLICY, type Policy } from '../domain/policy.js';
import { callerOf, type Caller } from './caller.js';
import type { LedgerCore } from './core.js';
import { policyMismatches } from './policy-guard.js';

export interface PolicyView {
  /** False until the first write. `policy` is then what that write would record. */
  readonly recorded: boolean;
  readonly policy: Policy;
  /** What this process sets to another value. It refuses to trade while there is any. */
  readonly mismatches: Partial<Policy>;
}

export interface Policies {
  policy(): Promise<PolicyView>;
  /** Records the values that this process sets. Those that it does not set stay as recorded. */
  applyPolicy(caller?: Partial<Caller>): Promise<PolicyView>;
}

export function createPolicies(core: LedgerCore): Policies {
  async function policy(): Promise<PolicyView> {
    const catalog = await core.catalog();
    const recorded = catalog.policies.length > 0;
    const mismatches = policyMismatches(core.policy, catalog).map((name) => [name, core.policy[name]]);
    return {
      recorded,
      policy: recorded ? { ...currentPolicy(catalog) } : { ...DEFAULT_POLICY, ...core.policy },
      mismatches: Object.fromEntries(mismatches) as Partial<Policy>,
    };
  }

  return {
    policy,
    async applyPolicy(caller) {
      await core.changeCatalog(callerOf(caller), (catalog, now) =>
        policyEvents(catalog, { ...currentPolicy(catalog), ...core.policy }, now),
      );
      return policy();
    },
  };
}
