import type { Knex } from 'knex';
import { addIndexes } from '../../../../migrations/create-table.js';
import { DATABASES, type DatabaseName, type Projection } from '../../../../projections/projection.js';
import type { Settings } from '../../../process/settings.js';
import { accountsOf } from '../admin/accounts.js';
import { createDatabase, migrate } from '../admin/migrate.js';
import { connectMysql, mysqlDatabase } from '../sql/connect.js';
import { snapshotConfig } from '../sql/database.js';
import { MIGRATIONS_TABLE, runMigrations } from '../sql/schema.js';
import { swapTables } from './mysql-swap.js';
import { anotherRebuild, createShadowTables, type Shadow, type ShadowStore } from './shadow-tables.js';

/** Long enough for the server to notice that a killed rebuild has gone. */
const LOCK_WAIT_SECONDS = 2;

/** A shadow database beside each live one. No setting can name a database with a `$`, so none is another's. */
export async function openMysqlShadows(settings: Settings): Promise<ShadowStore> {
  // A missing password is reported now rather than after the work.
  accountsOf(settings);
  const shadowName = (database: DatabaseName): string => `${mysqlDatabase(settings, database)}$rebuild`;
  const admin = connectMysql(settings, 'ADMIN');
  const opened: Knex[] = [];

  function connect(database: string): Knex {
    const db = connectMysql(settings, 'ADMIN', database);
    opened.push(db);
    return db;
  }

  async function dropShadow(): Promise<void> {
    for (const each of DATABASES) await admin.raw('DROP DATABASE IF EXISTS ??', [shadowName(each)]);
  }

  async function shadowFor(database: DatabaseName, projections: readonly Projection[]): Promise<Shadow> {
    const names = { live: mysqlDatabase(settings, database), shadow: shadowName(database) };
    for (const name of Object.values(names)) await createDatabase(admin, name);
    const [live, shadow] = [connect(names.live), connect(names.shadow)];
    // This refuses a newer schema. A lost database stays empty, or a running server would fill it too.
    if (await live.schema.hasTable(MIGRATIONS_TABLE)) await runMigrations(live, database);
    const tables = await createShadowTables(shadow, database, projections);
    return {
      projections,
      db: shadow,
      async addIndexes() {
        for (const [name, { indexes }] of tables) await addIndexes(shadow, name, indexes);
      },
      async snapshotLive() {
        const trx = await live.transaction(snapshotConfig(live));
        return { db: trx, close: () => trx.rollback() };
      },
      publish: (approve) => swapTables(live, shadow, names.shadow, [...tables.keys()], approve),
    };
  }

  try {
    await takeLock(admin, settings.MYSQL_CORE_DATABASE);
    await dropShadow();
  } catch (error) {
    await admin.destroy();
    throw error;
  }
  return {
    shadowFor,
    finish: async () => void (await migrate(settings)),
    async close() {
      await Promise.allSettled(opened.map((db) => db.destroy()));
      // If the server has gone, the next rebuild clears these.
      await dropShadow().catch(() => undefined);
      await admin.destroy();
    },
  };
}

/** The lock ends with its connection. */
async function takeLock(admin: Knex, database: string): Promise<void> {
  const lock = admin.raw('GET_LOCK(?, ?) AS held', [`rebuild:${database}`, LOCK_WAIT_SECONDS]);
  if ((await admin.first<{ held: number }>(lock)).held !== 1) throw anotherRebuild();
}
