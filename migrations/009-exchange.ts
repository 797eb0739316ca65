import type { Knex } from 'knex';
import { createTable } from './create-table.js';

export function addConfirmationsDue(knex: Knex): Promise<void> {
  return createTable(knex, 'risk_confirmation_due', {
    columns: { due_on: 'date', distributor_id: 'id', customer_id: 'id', revision: 'integer', event: 'id' },
    key: ['due_on', 'distributor_id', 'customer_id', 'revision'],
  });
}
