import type { Knex } from 'knex';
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

/** A migrated database that nobody else reads. It starts without secondary indexes, which slow loading down. */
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

export function tableNamesOf(projections: readonly Projection[]): string[] {
  return projections.flatMap((each) => [...each.tables.map(({ name }) => name), ...recordTablesOf(each)]);
}

export function anotherRebuild(): LedgerError {
  return new LedgerError('STATE_CONFLICT', say.running());
}
