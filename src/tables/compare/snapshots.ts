import type { Knex } from 'knex';
import type { DatabaseName, Row, Table } from '../../../projections/projection.js';
import type { Settings } from '../../settings.js';
import { createConnections } from '../sql/connections.js';
import { engineOf, whenUnlocked } from '../sql/database.js';
import { whereBeyond } from '../sql/where-beyond.js';

const PAGE_ROWS = 1000;

/** MySQL drops an application account's connection after ten silent seconds. */
const KEEP_ALIVE_MS = 2000;

/** Each database as it stood at its first read, however long the reading takes. */
export interface Snapshots {
  of(database: DatabaseName): Promise<Knex>;
  close(): Promise<void>;
}

export function createSnapshots(settings: Settings): Snapshots {
  const connections = createConnections(settings);
  const open = new Map<DatabaseName, Knex.Transaction>();
  const keepAlive = setInterval(() => {
    for (const trx of open.values()) trx.raw('SELECT 1').catch(() => undefined);
  }, KEEP_ALIVE_MS).unref();

  return {
    async of(database) {
      const trx = open.get(database) ?? (await beginSnapshot(await connections.reader(database)));
      open.set(database, trx);
      return trx;
    },
    async close() {
      clearInterval(keepAlive);
      await Promise.allSettled([...open.values()].map((trx) => trx.rollback()));
      await connections.close();
    },
  };
}

/** Whatever the server's default: under READ COMMITTED, each statement would see another state. */
export function snapshotConfig(db: Knex): Knex.TransactionConfig {
  return engineOf(db) === 'mysql' ? { isolationLevel: 'repeatable read' } : {};
}

function beginSnapshot(db: Knex): Promise<Knex.Transaction> {
  return db.transaction(snapshotConfig(db));
}

/** A whole table in key order, a page at a time. */
export async function* pagesOf(db: Knex, table: Table): AsyncGenerator<Row[]> {
  for (let last: Row | undefined; ;) {
    const query = db(table.name)
      .select(table.columns)
      .orderBy([...table.key])
      .limit(PAGE_ROWS);
    if (last)
      whereBeyond(
        db,
        query,
        table.key,
        '>',
        table.key.map((column) => last?.[column] ?? null),
      );
    const rows = (await whenUnlocked(() => query)) as Row[];
    yield rows;
    if (rows.length < PAGE_ROWS) return;
    last = rows.at(-1);
  }
}
