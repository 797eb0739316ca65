import type { Knex } from 'knex';
import { createTable, type TableSpec } from '../../../../migrations/create-table.js';
import { MIGRATIONS } from '../../../../migrations/index.js';
import { tablesAfter } from '../../../../migrations/migration.js';
import { recordTablesOf, type DatabaseName, type Projection } from '../../../../projections/projection.js';
import { LedgerError } from '../../../domain/errors.js';
import { say } from './wording.js';

/** Where a rebuild works. There is one at a time for a ledger, and opening it clears what a killed one left. */
export interface ShadowStore {
  shadowFor(database: DatabaseName, projections: readonly Projection[]): Promise<Shadow>;
  /** Puts right what the published tables still need. */
  finish?(): Promise<void>;
  close(): Promise<void>;
}

export interface Snapshot {
  readonly db: Knex;
  close(): PromiseLike<unknown>;
}

/** A database that nobody else reads, with the tables that are being rebuilt. */
export interface Shadow {
  /** Those that were asked for, and any others that are lost with them. */
  readonly projections: readonly Projection[];
  readonly db: Knex;
  /** Called once most rows are in, unless `publish` makes the indexes. */
  addIndexes?(): Promise<void>;
  /** The live tables as they stand at their first read. Nothing if their file cannot be opened at all. */
  snapshotLive(): Promise<Snapshot | undefined>;
  /** Replaces the live tables and their checkpoints at once, if `approve` agrees while their writers are held. */
  publish(approve: (live: Knex) => Promise<boolean>): Promise<boolean>;
}

/** Makes the projections' tables without their secondary indexes, which slow loading down. Gives their whole definitions. */
export async function createShadowTables(
  db: Knex,
  database: DatabaseName,
  projections: readonly Projection[],
): Promise<Map<string, TableSpec>> {
  const names = projections.flatMap((each) => [
    ...each.tables.map(({ name }) => name),
    ...recordTablesOf(each),
  ]);
  const tables = new Map([...tablesAfter(MIGRATIONS[database])].filter(([name]) => names.includes(name)));
  for (const [name, spec] of tables) await createTable(db, name, { ...spec, indexes: {} });
  return tables;
}

export function anotherRebuild(): LedgerError {
  return new LedgerError('STATE_CONFLICT', say.running());
}
