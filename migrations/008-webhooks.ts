import type { TableSpec } from './create-table.js';
import type { Migration } from './migration.js';

export const WEBHOOK_TABLE = 'webhook_delivery';

/** At most one row, whose `id` is 1. No projection owns it, so a rebuild leaves it alone. */
export const WEBHOOK_SPEC: TableSpec = {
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
};

/** With the embedded tables it has a file of its own, which is made when it is first needed. */
export const WEBHOOKS: Migration = {
  name: '008-webhooks',
  isOnlyForMysql: true,
  creates: { [WEBHOOK_TABLE]: WEBHOOK_SPEC },
};
