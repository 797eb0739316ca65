import { dryRunLog } from '../stores/log/dry-run-log.js';
import { createCore, type LedgerCore } from './core.js';

/** For a dry run that spans accounts: the same work on a log that is thrown away, so that each step finds the last. */
export async function withDryRunCore<Value>(
  real: LedgerCore,
  work: (core: LedgerCore) => Promise<Value>,
): Promise<Value> {
  const log = dryRunLog(real.log);
  const { policy, now, riskRules } = real;
  const core = createCore({ log, policy, now, riskRules, snapshots: real.snapshots?.readOnly() });
  try {
    return await work(core);
  } finally {
    await core.close();
    await log.close();
  }
}
