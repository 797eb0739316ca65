import type { Knex } from 'knex';
import { MIGRATIONS } from '../../../../migrations/index.js';
import { migrationSourceFor } from '../../../../migrations/migration.js';
import type { DatabaseName } from '../../../../projections/projection.js';
import { LedgerError } from '../../../domain/errors.js';
import { codeOf, driverReasonOf, engineOf, inTransaction, whenUnlocked } from './database.js';
import { say } from './wording.js';

/** knex's record of the migrations that have run. Each database's reader needs SELECT on it. */
export const MIGRATIONS_TABLE = 'knex_migrations';

const NOT_SET_UP = /^ER_(NO_SUCH_TABLE|BAD_DB_ERROR|(DB|TABLE)?ACCESS_DENIED_ERROR)$/;

/** Safe to repeat, to interrupt, and to run from several processes at once. On MySQL, as the administrator. */
export async function runMigrations(db: Knex, database: DatabaseName): Promise<void> {
  if (await whenUnlocked(() => isMigrated(db, database))) return;
  // Only for a connection that holds the lock, since it depends on the tables that are there.
  const configOf = async (locked: Knex): Promise<Knex.MigratorConfig> => ({
    migrationSource: await migrationSourceFor(locked, MIGRATIONS[database]),
    tableName: MIGRATIONS_TABLE,
    disableTransactions: true,
  });
  if (engineOf(db) === 'sqlite') {
    await inTransaction(db, async (trx) => {
      // Takes the write lock now: knex would hide SQLITE_BUSY in an error of its own, which is not retried.
      await trx.raw('PRAGMA user_version = 0');
      await trx.migrate.latest(await configOf(trx));
    });
    return;
  }
  // knex's lock is a row, which a killed process leaves set. This one ends with its connection.
  const lock = "CONCAT('migrate:', MD5(DATABASE()))";
  const { held } = await db.first<{ held: number }>(db.raw(`GET_LOCK(${lock}, 60) AS held`));
  if (held !== 1) throw new LedgerError('BUSY', say.migrating());
  try {
    const config = await configOf(db);
    await db.migrate.forceFreeMigrationsLock(config);
    await db.migrate.latest(config);
  } finally {
    await db.raw(`DO RELEASE_LOCK(${lock})`);
  }
}

/** Throws unless a MySQL database has exactly this version's schema. An unreachable server passes. */
export async function checkMysqlSchema(db: Knex, database: DatabaseName): Promise<void> {
  let problem = say.olderSchema();
  try {
    if (await hasEveryMigration(db, database)) return;
  } catch (error) {
    if (error instanceof LedgerError) throw error;
    if (!NOT_SET_UP.test(codeOf(error))) return;
    problem = driverReasonOf(error);
  }
  throw new LedgerError('STATE_CONFLICT', say.notReady({ database, problem }));
}

async function isMigrated(db: Knex, database: DatabaseName): Promise<boolean> {
  return (await db.schema.hasTable(MIGRATIONS_TABLE)) && hasEveryMigration(db, database);
}

async function hasEveryMigration(db: Knex, database: DatabaseName): Promise<boolean> {
  const known = MIGRATIONS[database].map(({ name }) => name);
  const applied = await db(MIGRATIONS_TABLE).pluck<string[]>('name');
  const unknown = applied.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw new LedgerError('STATE_CONFLICT', say.laterMigration({ database, migration: unknown }));
  }
  return known.every((name) => applied.includes(name));
}
