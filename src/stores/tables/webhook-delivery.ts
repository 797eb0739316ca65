import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Knex } from 'knex';
import { WEBHOOK_SPEC, WEBHOOK_TABLE } from '../../../migrations/008-webhooks.js';
import { createTable } from '../../../migrations/create-table.js';
import type { Settings } from '../../process/settings.js';
import { connectMysql, connectSqlite, mysqlDatabase } from './sql/connect.js';
import { engineFor, whenUnlocked } from './sql/database.js';

/** How delivery stands. The stream, revision and hash name the last event that needs no more posting. */
export interface DeliveryProgress {
  readonly stream: string | null;
  readonly revision: number | null;
  readonly hash: string | null;
  /** When that event was decided. */
  readonly posted_through: string | null;
  readonly delivered_at: string | null;
  readonly failures: number;
  readonly failing_since: string | null;
  readonly error: string | null;
}

/** The right to post, which one process has at a time. */
export interface Lease {
  readonly sender: string;
  /** Epoch milliseconds. */
  readonly held_until: number;
  /** The origin of the sender's URL. */
  readonly receiver: string;
}

/** The one row that all nodes share. */
export interface DeliveryTable {
  read(): Promise<(Lease & DeliveryProgress) | undefined>;
  /** Takes the lease, unless another sender holds it, and gives the progress that comes with it. */
  claim(lease: Lease): Promise<DeliveryProgress | undefined>;
  /** Stores nothing, and gives false, if another sender has taken over. */
  save(lease: Lease, progress: DeliveryProgress): Promise<boolean>;
}

/**
 * The embedded form has a file of its own. In one of the tables' files, each write would hold up the thread
 * that trades while it waited for the projections' lock.
 */
function embeddedFile(settings: Settings): string {
  return join(settings.LEDGER_DATA_DIR, 'webhook.db');
}

/** Whether a sender can have left a row. */
export function mayHaveDelivered(settings: Settings): boolean {
  return engineFor(settings) === 'mysql' || existsSync(embeddedFile(settings));
}

export async function withDeliveryTable<Value>(
  settings: Settings,
  work: (table: DeliveryTable) => Promise<Value>,
): Promise<Value> {
  const isEmbedded = engineFor(settings) === 'sqlite';
  const db = isEmbedded
    ? connectSqlite(embeddedFile(settings))
    : connectMysql(settings, 'AGENT', mysqlDatabase(settings, 'agent'));
  try {
    if (isEmbedded) await whenUnlocked(() => createTable(db, WEBHOOK_TABLE, WEBHOOK_SPEC));
    return await work(deliveryTable(db));
  } finally {
    await db.destroy();
  }
}

function deliveryTable(db: Knex): DeliveryTable {
  const row = (): Knex.QueryBuilder => db(WEBHOOK_TABLE).where({ id: 1 });
  const read: DeliveryTable['read'] = () => whenUnlocked(() => row().first<Lease & DeliveryProgress>());

  async function update(change: object, condition: object): Promise<boolean> {
    return (await whenUnlocked(() => row().where(condition).update<number>(change))) > 0;
  }

  return {
    read,
    async claim(lease) {
      const found = await read();
      if (!found) {
        const first = { id: 1, ...lease, failures: 0 };
        await whenUnlocked(() => db(WEBHOOK_TABLE).insert(first).onConflict('id').merge(['id']));
      } else {
        const { sender, held_until } = found;
        if (sender !== lease.sender && held_until > Date.now()) return undefined;
        await update(lease, { sender, held_until });
      }
      const claimed = await read();
      return claimed?.sender === lease.sender ? claimed : undefined;
    },
    save: (lease, progress) => update({ ...progress, ...lease }, { sender: lease.sender }),
  };
}
