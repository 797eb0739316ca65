import type { LedgerCore } from './ledger/core.js';
import type { Runtime } from './ledger/write-path/stream-queue.js';
import type { EventLog } from './log/event-log.js';
import type { Guard } from './open-guard.js';
import type { ClockSkew } from './operations/clock-watch.js';
import type { Logger } from './runtime/logger.js';
import type { Coordination } from './redis/coordination.js';
import type { Settings } from './runtime/settings.js';
import type { Tables } from './tables/tables.js';

/** What a ledger's features are built from. None of it is public. */
export interface LedgerParts {
  readonly settings: Settings;
  readonly logger: Logger;
  /** Under its guard, so it stops once it is seen to have lost an event. */
  readonly log: EventLog;
  readonly guard: Guard;
  readonly core: LedgerCore;
  readonly runtime: Runtime;
  readonly tables: Tables;
  readonly coordination: Coordination;
  readonly clockSkew: ClockSkew;
}

const partsByLedger = new WeakMap<object, LedgerParts>();

export function keepParts(ledger: object, parts: LedgerParts): void {
  partsByLedger.set(ledger, parts);
}

/** For the router and the CLI, which are handed a ledger and need its settings and logger too. */
export function partsOf(ledger: object): LedgerParts {
  const parts = partsByLedger.get(ledger);
  if (!parts) throw new TypeError('Expected the ledger that createLedger resolves to.');
  return parts;
}
