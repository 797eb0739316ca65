import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { afterCommit, type OnError } from './ledger/after-commit.js';
import { createAudit, type Audit } from './features/audit/audit.js';
import { createBooks, type Books } from './features/books/books.js';
import { createDayEnd, type DayEnd } from './features/day-end/day-end.js';
import { createEvenings, type Evenings } from './features/evening/evening.js';
import { createExchange, type Exchange } from './features/exchange/exchange.js';
import { createImporter, type Importer } from './features/imports/importer.js';
import { createSettingUp, type SettingUp } from './features/setup/setup.js';
import { createSubmissions, type Submissions } from './features/submissions/submissions.js';
import { createActions, type Actions } from './ledger/actions.js';
import { createBackground } from './ledger/background/background.js';
import { createBookmarks } from './ledger/bookmarks/bookmarks.js';
import { createCore, type CoreOptions } from './ledger/core.js';
import { createCustomers, type Customers } from './ledger/customers.js';
import { createGroups, type Groups } from './ledger/groups.js';
import { createHoldings, type Holdings } from './ledger/holdings.js';
import { createPolicies, type Policies } from './ledger/policies.js';
import { createProducts, type Products } from './ledger/products.js';
import { createTrading, type Trading } from './ledger/trading.js';
import { createTransfers, type Transfers } from './ledger/transfers.js';
import { openSnapshots } from './ledger/snapshots/open-snapshots.js';
import type { Snapshots } from './ledger/snapshots/snapshots.js';
import { watchDamage } from './ledger/stream-damage.js';
import { DamageFolder } from './stores/damage-folder.js';
import { DamageList } from './stores/log/damage.js';
import { createLogger, type Logger } from './process/logger.js';
import { openLog } from './stores/open-log.js';
import { openGuard, type WatchCheckpoints } from './stores/open-guard.js';
import { watchClock } from './ledger/clock-watch.js';
import { createOperations, type Operations } from './features/operations/operations.js';
import type { Page } from './domain/paging.js';
import { createVerificationRuns, type VerificationRuns } from './features/operations/verification-run.js';
import type { LedgerServices } from './ledger/services.js';
import { openCoordination } from './stores/redis/coordination.js';
import { createRiskDesk, type RiskDesk } from './features/risk-desk/risk-desk.js';
import { readSettings, type Environment } from './process/settings.js';
import { watchCheckpoints } from './stores/tables/checkpoint-watch.js';
import type { CustomerFilter } from './stores/tables/queries/filters.js';
import type { CustomerItem } from './stores/tables/queries/items.js';
import { createTables } from './stores/tables/tables.js';

export interface LedgerOptions {
  /** Named like the environment variables. Default: `process.env`. No `.env` file is read. */
  readonly settings?: Environment;
  /** Epoch milliseconds. Default: `Date.now`. */
  readonly now?: () => number;
  readonly logger?: Logger;
  readonly onError?: OnError;
  /**
   * Who keeps the tables current. `true`, the default: a worker thread. `false`: each query, before it reads.
   * `'elsewhere'`: another process, for which a query waits briefly.
   */
  readonly projections?: boolean | 'elsewhere';
}

export interface Ledger
  extends
    Trading,
    Transfers,
    Groups,
    Customers,
    Holdings,
    Products,
    Actions,
    Policies,
    SettingUp,
    Importer,
    Submissions,
    Exchange,
    DayEnd,
    Evenings,
    RiskDesk,
    Audit,
    VerificationRuns,
    Books,
    Operations {
  /** Every customer by id, or those that a search finds. */
  customers(filter?: CustomerFilter): Promise<Page<CustomerItem>>;
  /** Finishes what was accepted, and lets go of every store. */
  close(): Promise<void>;
}

/** A ledger as this package's own interfaces see it. A host sees only `Ledger`. */
export interface AssembledLedger extends Ledger {
  readonly services: LedgerServices;
}

/** The services that a simulation supplies itself. */
export type Substitutes = Partial<
  Pick<LedgerServices, 'log' | 'tables' | 'coordination'> &
    Pick<CoreOptions, 'riskRules' | 'sleep' | 'random' | 'accountCacheBytes'> & {
      watchCheckpoints: WatchCheckpoints;
      bookmarkSpacing: number;
      openSnapshots: (damage: DamageList) => Snapshots;
    }
>;

export function createLedger(options: LedgerOptions = {}): Promise<Ledger> {
  return assembleLedger(options, {});
}

export async function assembleLedger(
  options: LedgerOptions,
  substitutes: Substitutes,
): Promise<AssembledLedger> {
  const services = await openServices(options, substitutes);
  const { core, tables, coordination, log, guard } = services;
  // A command that runs once has cached no account, and reads what it needs afresh.
  const stopWatching = substitutes.log ? undefined : watchDamage(log, options.projections !== false);
  const { stop: stopVerifying, ...verificationRuns } = createVerificationRuns(services, (options) =>
    ledger.verify(options),
  );
  let closing: Promise<void> | undefined;

  async function close(): Promise<void> {
    services.bookmarks.close();
    await Promise.all([stopVerifying(), services.background.close(), core.close()]);
    services.snapshots?.store.close();
    guard.close();
    stopWatching?.();
    await Promise.allSettled([tables.close(), coordination.close()]);
    await log.close();
  }

  const trading = createTrading(core, coordination.withExecutionRight);
  const ledger: Ledger = {
    ...trading,
    ...createTransfers(core),
    ...createGroups(core),
    ...createCustomers(core),
    ...createHoldings(services),
    ...createProducts(core),
    ...createActions(core),
    ...createPolicies(core),
    ...createSettingUp(services),
    ...createImporter(services),
    ...createSubmissions(services, trading),
    ...createExchange(services),
    ...createDayEnd(services),
    ...createEvenings(services),
    ...createRiskDesk(services),
    ...createAudit(services),
    ...verificationRuns,
    ...createBooks(services),
    ...createOperations(services),
    customers: tables.customers,
    close: () => (closing ??= close()),
  };
  if (options.projections !== false) {
    try {
      await tables.checkSchema();
      if (options.projections !== 'elsewhere') await tables.start();
    } catch (error) {
      await ledger.close();
      throw error;
    }
  }
  // The settings hold secrets, so a host that logs or copies its ledger must not come across them.
  return Object.defineProperty(ledger as AssembledLedger, 'services', { get: () => services });
}

async function openServices(options: LedgerOptions, substitutes: Substitutes): Promise<LedgerServices> {
  const settings = readSettings(options.settings ?? process.env);
  const logger = options.logger ?? createLogger(settings.LOG_LEVEL);
  const watch: WatchCheckpoints | undefined = substitutes.log
    ? substitutes.watchCheckpoints
    : (guard) => watchCheckpoints(settings, guard);
  const guard = await openGuard(substitutes.log ?? (await openLog(settings)), logger, watch);
  const damage = substitutes.log
    ? new DamageList()
    : new DamageFolder(join(settings.LEDGER_DATA_DIR, 'damaged'));
  const log = Object.assign(guard.log, { damage });
  const tables =
    substitutes.tables ??
    createTables({ settings, log, logger, passive: options.projections === 'elsewhere' });
  const coordination = substitutes.coordination ?? (await openCoordination(settings, logger));
  const follow = afterCommit({ tables, coordination, logger }, options.onError);
  const onStored: typeof follow = (decision) => (follow(decision), bookmarks.notice(decision));
  const snapshots =
    substitutes.openSnapshots?.(damage) ??
    (substitutes.log ? undefined : openSnapshots(settings, logger, damage));
  const { now } = options;
  const core = createCore({ ...substitutes, log, snapshots, policy: settings.policy, now, onStored });
  const { sleep = setTimeout, random = Math.random } = substitutes;
  const runtime = { now: core.now, sleep, random };
  const clockSkew = watchClock(log, core.now);
  const background = createBackground(!substitutes.log, options.projections !== false);
  const bookmarks = createBookmarks(
    { settings, log, tables, logger },
    core,
    background,
    substitutes.bookmarkSpacing,
  );
  return {
    settings,
    logger,
    log,
    guard,
    core,
    snapshots,
    runtime,
    tables,
    coordination,
    clockSkew,
    background,
    bookmarks,
  };
}
