import type { Knex } from 'knex';
import { createTable, isMysql } from './create-table.js';

export const WEBHOOK_TABLE = 'webhook_delivery';

/** At most one row, whose `id` is 1. No projection owns it, so a rebuild leaves it alone. */
export function createWebhookTable(knex: Knex): Promise<void> {
  return createTable(knex, WEBHOOK_TABLE, {
    columns: {
      id: 'integer',
      sender: 'id',
      held_until: 'integer',
      receiver: 'text',
      stream: 'name?',
      revision: 'integer?',
      hash: 'id?',
      posted_through: 'instant?',
      delivered_at: 'instant?',
      failures: 'integer',
      failing_since: 'instant?',
      error: 'text?',
    },
    key: ['id'],
  });
}

/** With the embedded tables it has a file of its own, which is made when it is first needed. */
export async function addWebhooks(knex: Knex): Promise<void> {
  if (isMysql(knex)) await createWebhookTable(knex);
}
