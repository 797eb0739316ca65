import type { Knex } from 'knex';
import type { DatabaseName, Projection } from '../../../../projections/projection.js';
import type { Settings } from '../../../process/settings.js';
import { createConnections } from '../sql/connections.js';
import { isDamage } from '../sql/damage.js';
import { snapshotConfig } from '../sql/database.js';

/** MySQL drops an application account's connection after ten silent seconds. */
const KEEP_ALIVE_MS = 2000;

/** Each database as it stood at its first read, however long the reading takes. */
interface ReadViews {
  of(database: DatabaseName): Promise<Knex>;
  close(): Promise<void>;
}

export function createReadViews(settings: Settings): ReadViews {
  const connections = createConnections(settings);
  const open = new Map<DatabaseName, Knex.Transaction>();
  const keepAlive = setInterval(() => {
    for (const trx of open.values()) trx.raw('SELECT 1').catch(() => undefined);
  }, KEEP_ALIVE_MS).unref();

  return {
    async of(database) {
      const known = open.get(database);
      if (known) return known;
      const db = await connections.reader(database);
      const trx = await db.transaction(snapshotConfig(db));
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

/** A rebuild must wait for the tables that a transaction has read. One that it reached later could deadlock. */
export async function holdTables(trx: Knex, { tables, sumTable }: Projection): Promise<void> {
  for (const name of tables.map((table) => table.name).concat(sumTable ?? [])) {
    const read = trx(name).first();
    await read.catch((error: Error) => isDamage(error) || Promise.reject(error));
  }
}
