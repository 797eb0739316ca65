import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as yieldToTimers } from 'node:timers/promises';
import type Database from 'better-sqlite3';
import type { Knex } from 'knex';
import { addIndexes, createTable, indexName, type TableSpec } from '../../../../migrations/create-table.js';
import { PROJECTIONS } from '../../../../projections/index.js';
import type { DatabaseName, Projection } from '../../../../projections/projection.js';
import type { Settings } from '../../../process/settings.js';
import { openSqlite } from '../../log/embedded/driver.js';
import { connectSqlite } from '../sql/connect.js';
import { isCorruption } from '../sql/damage.js';
import { codeOf, inTransaction, whenUnlocked } from '../sql/database.js';
import { runMigrations } from '../sql/schema.js';
import { sqliteFile } from '../sql/sqlite-file.js';
import { addAgain, sqliteAdditions } from './additions.js';
import { anotherRebuild, createShadowTables, type Shadow, type ShadowStore } from './shadow-tables.js';

const LOCK_FILE = 'lock';

/** The folder `rebuild` in the data folder, which exists only while one runs or after one was killed. */
export function openSqliteShadows(settings: Settings): Promise<ShadowStore> {
  const folder = join(settings.LEDGER_DATA_DIR, 'rebuild');
  const lock = lockFile(join(folder, LOCK_FILE));
  for (const name of readdirSync(folder)) if (name !== LOCK_FILE) rmSync(join(folder, name));
  const opened: Knex[] = [];

  async function shadowFor(database: DatabaseName, wanted: readonly Projection[]): Promise<Shadow> {
    const [liveFile, file] = [sqliteFile(settings, database), join(folder, `${database}.db`)];
    let isLost = await isCorrupt(liveFile, database);
    const projections = isLost ? PROJECTIONS.filter((each) => each.database === database) : wanted;
    const db = connectSqlite(file);
    opened.push(db);
    await db.raw('PRAGMA journal_mode = MEMORY');
    await db.raw('PRAGMA synchronous = OFF');
    const tables = await createShadowTables(db, database, projections);
    return {
      projections,
      db,
      async snapshotLive() {
        const live = connectSqlite(liveFile);
        try {
          const trx = await whenUnlocked(() => live.transaction());
          return { db: trx, close: () => Promise.resolve(trx.rollback()).finally(() => live.destroy()) };
        } catch (error) {
          await live.destroy();
          if (isCorruption(error)) return undefined;
          throw error;
        }
      },
      publish(approve) {
        if (isLost) rmSync(liveFile, { force: true });
        isLost = false;
        return withFile(liveFile, database, (live) => copyInto(live, file, tables, approve));
      },
    };
  }

  return Promise.resolve({
    shadowFor,
    async close() {
      await Promise.allSettled(opened.map((db) => db.destroy()));
      rmSync(folder, { recursive: true, force: true });
      lock.close();
    },
  });
}

/** The system frees a file's lock when its process dies. */
function lockFile(file: string): Database.Database {
  const lock = openSqlite(file, { timeout: 0 });
  try {
    return lock.exec('PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE');
  } catch (error) {
    lock.close();
    throw codeOf(error) === 'SQLITE_BUSY' ? anotherRebuild() : error;
  }
}

async function withFile<T>(file: string, database: DatabaseName, work: (db: Knex) => Promise<T>): Promise<T> {
  const db = connectSqlite(file);
  try {
    await runMigrations(db, database);
    return await work(db);
  } finally {
    await db.destroy();
  }
}

/** Nothing in a corrupt file can be trusted, not even its list of free pages, so all of it is replaced. */
async function isCorrupt(file: string, database: DatabaseName): Promise<boolean> {
  const check = (db: Knex): Promise<{ quick_check: string }[]> =>
    whenUnlocked(() => db.raw<{ quick_check: string }[]>('PRAGMA quick_check(1)'));
  try {
    return (await withFile(file, database, check))[0]?.quick_check !== 'ok';
  } catch (error) {
    if (isCorruption(error)) return true;
    throw error;
  }
}

async function copyInto(
  live: Knex,
  shadowFile: string,
  tables: ReadonlyMap<string, TableSpec>,
  approve: (live: Knex) => Promise<boolean>,
): Promise<boolean> {
  // Indexes are sorted on disk, which keeps memory flat.
  await live.raw('PRAGMA temp_store = FILE');
  await whenUnlocked(() => live.raw('ATTACH ? AS shadow', [shadowFile]));
  const published = await inTransaction(live, async (trx) => {
    if (!(await approve(trx))) return false;
    const migrated = [...tables].flatMap(([name, { indexes = {} }]) => [
      name,
      ...Object.keys(indexes).map((by) => indexName(name, by)),
    ]);
    const additions = await sqliteAdditions(trx, migrated);
    for (const [name, spec] of tables) {
      await trx.raw('DROP TABLE IF EXISTS main.??', [name]);
      await createTable(trx, name, { ...spec, indexes: {} });
      await trx.raw('INSERT INTO main.?? SELECT * FROM shadow.??', [name, name]);
      await yieldToTimers();
      await addIndexes(trx, name, spec.indexes);
    }
    for (const addition of additions) await addAgain(trx, addition);
    return true;
  });
  // The WAL now holds a whole copy of the tables. If a reader is in the way, it is reused instead.
  if (published) await live.raw('PRAGMA main.wal_checkpoint(TRUNCATE)');
  return published;
}
