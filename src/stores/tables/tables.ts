import type { Knex } from 'knex';
import type { z } from 'zod';
import { core } from '../../../projections/core/core.js';
import type { Projection, ProjectionName } from '../../../projections/projection.js';
import { reference } from '../../../projections/reference/reference.js';
import { risk } from '../../../projections/risk/risk.js';
import type { IsoDate } from '../../domain/dates.js';
import { parse } from '../../domain/fields.js';
import { pageQuerySchema, type Page, type PageQuery } from '../../domain/paging.js';
import type { SumsQuery } from '../../domain/views/period-sums.js';
import type { LiveTables, TablesOptions } from './live-tables.js';
import { alerts } from './queries/alerts.js';
import { auditLog } from './queries/audit-log.js';
import { accountsDue } from './queries/confirmations-due.js';
import { customerNames, tradesPricedAt, unknownStreams } from './queries/core.js';
import { customers } from './queries/customers.js';
import * as filters from './queries/filters.js';
import { groups } from './queries/groups.js';
import { holdingCount, holdingsOf } from './queries/holders.js';
import * as evening from './queries/evening.js';
import type * as items from './queries/items.js';
import { movements } from './queries/movements.js';
import { failedRiskChecks, ordersOfDay, pendingOrders, transfersInTransit } from './queries/open-work.js';
import type { PendingOrders } from './queries/pending-orders.js';
import { holdingsAsOf, type TakeHolding } from './queries/register.js';
import { stoppedAccounts } from './queries/stopped-accounts.js';
import { outstandingShares, periodSums, type TableSums } from './queries/sums.js';
import type { OnProgress } from './runner/run-projections.js';
import type { ProjectionStatus } from './runner/status.js';
import { engineFor, type Engine } from './sql/database.js';

export type { OnProgress, ProjectionStatus };

type List<Filter, Item> = (filter?: Filter) => Promise<Page<Item>>;

/**
 * Every query sees all that the log held when it was asked, or else rejects with `PROJECTION_BEHIND`.
 * None answers while a restore is unfinished. Those that tell a run who is affected also reject if the tables have
 * lost any of the rows.
 */
export interface Tables {
  readonly engine: Engine;
  /** Keeps the tables current from a worker thread, until `close`. */
  readonly start: () => Promise<void>;
  /** Tells the worker that the log has grown. */
  readonly wake: () => void;
  /** Rejects if MySQL has another schema than this version's, but not if it is unreachable. */
  readonly checkSchema: () => Promise<void>;
  readonly catchUp: (onProgress?: OnProgress) => Promise<void>;
  /** For a caller that reads one projection, and must not fail or wait with the others. */
  readonly catchUpOn: (name: ProjectionName) => Promise<void>;
  /** Never rejects. */
  readonly status: () => Promise<ProjectionStatus[]>;
  readonly close: () => Promise<void>;

  /** Newest first. `from` and `to` are trade dates. */
  readonly groups: List<filters.GroupFilter, items.GroupItem>;
  /** All that moved shares or cash and is no trade, by date and then by customer, both from the last. */
  readonly movements: List<filters.MovementFilter, items.MovementItem>;
  /** By trade date, then by customer, then as placed. */
  readonly pendingOrders: (through?: IsoDate) => Promise<PendingOrders>;
  /** The group ids of one trade date's orders, by customer and then as placed. */
  readonly ordersOfDay: (filter: filters.DayFilter) => Promise<Page<string>>;
  readonly failedRiskChecks: List<PageQuery, items.FailedRiskCheckItem>;
  /** Newest first. */
  readonly alerts: List<filters.AlertFilter, items.AlertItem>;
  /** Newest first. */
  readonly auditLog: List<filters.AuditFilter, items.AuditItem>;
  readonly customers: List<filters.CustomerFilter, items.CustomerItem>;
  readonly customerNames: () => Promise<items.CustomerName[]>;
  readonly unknownStreams: (streams: readonly string[]) => Promise<string[]>;
  /** The accounts that a projection has set aside: its tables lack whatever came after the damage. */
  readonly stoppedAccounts: (name: ProjectionName) => Promise<items.StoppedAccount[]>;
  /** Each fund's shares that count from before a date, those in transit too. A fund that has none may be left out. */
  readonly outstandingShares: (
    productIds: readonly string[],
    before: IsoDate,
  ) => Promise<Map<string, string>>;
  /** Every fund's postings, added up around a period. */
  readonly periodSums: (query: SumsQuery) => Promise<TableSums>;
  /** Gives `take` a fund's holdings in order, now or as of a date. They count only if it resolves with their sums. */
  readonly holdingsAsOf: (
    productId: string,
    date: IsoDate | null,
    take: TakeHolding,
  ) => Promise<TableSums | undefined>;
  /**
   * Pages of every holding that a fund has had until now, in order. No transaction is open between pages.
   * It rejects before the first page if a holding that has shares is lost.
   */
  readonly holdingsOf: (productId: string) => AsyncIterable<items.HoldingItem[]>;
  /** How many holdings `holdingsOf` would give. It reads, and checks, all the fund's holdings. */
  readonly holdingCount: (productId: string) => Promise<number>;
  /** The transfers whose debit is stored and whose arrival is not. */
  readonly transfersInTransit: () => Promise<items.TransferInTransitItem[]>;
  /** Gives `take` the accounts that have something to confirm to a distributor on a date, some more than once. */
  readonly accountsDue: (
    distributorId: string,
    date: IsoDate,
    take: (ids: string[]) => void,
  ) => Promise<void>;
  /** How many orders are pending and how many a trade date has, with the transfers that are stuck. */
  readonly orderCounts: (date: IsoDate, now: number) => Promise<evening.OrderCounts>;
  /** The sign-offs of an evening that have not been withdrawn. */
  readonly signOffs: (date: IsoDate) => Promise<evening.SignOffItem[]>;
  readonly openCorrections: () => Promise<evening.OpenCorrectionItem[]>;
  /** The ids of the groups that have a leg priced at one NAV, oldest first. */
  readonly tradesPricedAt: (productId: string, navDate: IsoDate) => Promise<string[]>;
}

/** Loads no driver and opens nothing until it is first used, so trading neither pays for tables nor needs them. */
export function createTables(options: TablesOptions): Tables {
  let loading: Promise<LiveTables> | undefined;
  let loaded: LiveTables | undefined;
  const live = (): Promise<LiveTables> =>
    (loading ??= import('./live-tables.js').then(({ LiveTables }) => (loaded = new LiveTables(options))));

  const read: LiveTables['read'] = async (projection, query) => (await live()).read(projection, query);

  function list<Schema extends z.ZodType, Item>(
    projection: Projection,
    schema: Schema,
    query: (db: Knex, filter: z.output<Schema>) => Promise<Page<Item>>,
  ): List<z.input<Schema>, Item> {
    return async (input) => {
      const filter = parse(schema, input ?? {});
      return read(projection, (db) => query(db, filter));
    };
  }

  const engine = engineFor(options.settings);
  return {
    engine,
    start: async () => (await live()).start(),
    wake: () => loaded?.wake(),
    checkSchema: async () => (engine === 'mysql' ? (await live()).checkSchema() : undefined),
    catchUp: async (onProgress) => (await live()).catchUp(undefined, onProgress),
    catchUpOn: async (name) => (await live()).catchUp(name),
    status: async () => (await live()).status(),
    close: async () => (await loading)?.close(),
    groups: list(risk, filters.groupFilter, groups),
    movements: list(core, filters.movementFilter, movements),
    pendingOrders: (through) => read(risk, (db) => pendingOrders(db, through)),
    ordersOfDay: list(risk, filters.dayFilter, ordersOfDay),
    failedRiskChecks: list(risk, pageQuerySchema, failedRiskChecks),
    alerts: list(risk, filters.alertFilter, alerts),
    auditLog: list(risk, filters.auditFilter, auditLog),
    customers: list(reference, filters.customerFilter, customers),
    customerNames: () => read(reference, customerNames),
    unknownStreams: (streams) => read(reference, (db) => unknownStreams(db, streams)),
    stoppedAccounts(name) {
      const projection = { core, reference, risk }[name];
      return read(projection, (db) => stoppedAccounts(db, projection));
    },
    outstandingShares: (productIds, before) => read(core, (db) => outstandingShares(db, productIds, before)),
    periodSums: (query) => read(core, (db) => periodSums(db, query)),
    async holdingsAsOf(productId, date, take) {
      // The two share a database. In this order, every holder has a row among the customers.
      await read(core, () => Promise.resolve());
      return read(reference, (db) => holdingsAsOf(db, productId, date, take));
    },
    holdingsOf: (productId) => holdingsOf((query) => read(core, query), productId),
    holdingCount: (productId) => read(core, (db) => holdingCount(db, productId)),
    transfersInTransit: () => read(risk, transfersInTransit),
    accountsDue: (distributorId, date, take) =>
      read(risk, (db) => accountsDue(db, distributorId, date, take)),
    orderCounts: (date, now) => read(risk, (db) => evening.orderCounts(db, date, now)),
    signOffs: (date) => read(risk, (db) => evening.signOffs(db, date)),
    openCorrections: () => read(risk, evening.openCorrections),
    tradesPricedAt: (productId, navDate) => read(core, (db) => tradesPricedAt(db, productId, navDate)),
  };
}
