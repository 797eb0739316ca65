import type { Background } from './background/background.js';
import type { Bookmarks } from './bookmarks/bookmarks.js';
import type { LedgerCore } from './core.js';
import type { Snapshots } from './snapshots/snapshots.js';
import type { Runtime } from './write-path/stream-queue.js';
import type { EventLog } from '../stores/log/event-log.js';
import type { Guard } from '../stores/open-guard.js';
import type { ClockSkew } from './clock-watch.js';
import type { Logger } from '../process/logger.js';
import type { Coordination } from '../stores/redis/coordination.js';
import type { Settings } from '../process/settings.js';
import type { Tables } from '../stores/tables/tables.js';

/** What a ledger's features are built from. None of it is public. */
export interface LedgerServices {
  readonly settings: Settings;
  readonly logger: Logger;
  /** Under its guard, so it stops once it is seen to have lost an event. */
  readonly log: EventLog;
  readonly guard: Guard;
  readonly core: LedgerCore;
  /** Only the write path uses them, and `verify` checks them. A log that a test supplies has none by default. */
  readonly snapshots: Snapshots | undefined;
  readonly runtime: Runtime;
  readonly tables: Tables;
  readonly coordination: Coordination;
  readonly clockSkew: ClockSkew;
  readonly background: Background;
  readonly bookmarks: Bookmarks;
}
