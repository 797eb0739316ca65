import type { Knex } from 'knex';
import type { DatabaseName, Projection } from '../../../../projections/projection.js';
import type { Settings } from '../../../process/settings.js';
import { connectMysql, connectSqlite, mysqlDatabase, READER_OF, WRITER_OF, type Role } from './connect.js';
import { engineFor } from './database.js';
import { runMigrations } from './schema.js';
import { identityOf, sqliteFile } from './sqlite-file.js';

/** One thread's connections to the live tables, each opened at its first use. */
export interface Connections {
  readonly writer: (projection: Projection) => Promise<Knex>;
  readonly reader: (database: DatabaseName) => Promise<Knex>;
  close(): Promise<void>;
}

export function createConnections(settings: Settings): Connections {
  const isEmbedded = engineFor(settings) === 'sqlite';
  const opened = new Map<string, Promise<Knex>>();
  const identities = new Map<DatabaseName, bigint | undefined>();
  let closed = false;

  async function open(role: Role, database: DatabaseName): Promise<Knex> {
    if (closed) throw new Error('The tables are closed.');
    if (!isEmbedded) return connectMysql(settings, role, mysqlDatabase(settings, database));
    const db = connectSqlite(sqliteFile(settings, database));
    try {
      await runMigrations(db, database);
      identities.set(database, identityOf(sqliteFile(settings, database)));
      return db;
    } catch (error) {
      await db.destroy();
      throw error;
    }
  }

  /** Or a server would go on writing to a file that was deleted, and never see the one that a rebuild made. */
  function dropIfReplaced(database: DatabaseName): void {
    if (!identities.has(database)) return;
    if (identities.get(database) === identityOf(sqliteFile(settings, database))) return;
    identities.delete(database);
    const replaced = opened.get(database);
    replaced?.then((db) => db.destroy()).catch(() => undefined);
    opened.delete(database);
  }

  function connection(role: Role, database: DatabaseName): Promise<Knex> {
    dropIfReplaced(database);
    const key = isEmbedded ? database : role;
    let db = opened.get(key);
    if (!db) {
      db = open(role, database);
      opened.set(key, db);
      db.catch(() => opened.delete(key));
    }
    return db;
  }

  return {
    writer: ({ name, database }) => connection(WRITER_OF[name], database),
    reader: (database) => connection(READER_OF[database], database),
    async close() {
      closed = true;
      await Promise.allSettled([...opened.values()].map(async (db) => (await db).destroy()));
      opened.clear();
    },
  };
}

export async function withConnections<Value>(
  settings: Settings,
  work: (connections: Connections) => Promise<Value>,
): Promise<Value> {
  const connections = createConnections(settings);
  return work(connections).finally(() => connections.close());
}
