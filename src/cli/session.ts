import { userInfo } from 'node:os';
import type { Ledger, LedgerOptions } from '../create-ledger.js';
import type { Caller } from '../ledger/caller.js';

/** Opens the ledger that the settings name, and closes it whatever becomes of `work`. */
export async function withLedger<Value>(
  work: (ledger: Ledger, caller: Caller) => Promise<Value>,
  options: LedgerOptions = { projections: false },
): Promise<Value> {
  const { createLedger } = await import('../create-ledger.js');
  const { newTraceId } = await import('../ledger/caller.js');
  const ledger = await createLedger(options);
  try {
    return await work(ledger, { actor: cliActor(), traceId: newTraceId() });
  } finally {
    await ledger.close();
  }
}

export function cliActor(): string {
  try {
    return `cli:${userInfo().username}`;
  } catch {
    // A container may run under an id that has no name.
    return `cli:${process.getuid?.()}`;
  }
}
