import type { Knex } from 'knex';
import { addIndex } from './add-index.js';
import { createTable } from './create-table.js';

/** What operators have signed off, and the audit log by actor. */
export async function addEvening(knex: Knex): Promise<void> {
  await createTable(knex, 'risk_sign_off', {
    columns: {
      date: 'date',
      step: 'id',
      distributor_id: 'id',
      status: 'id',
      revision: 'integer',
      at: 'instant',
      actor: 'name',
      note: 'name?',
    },
    key: ['date', 'step', 'distributor_id'],
  });
  await createTable(knex, 'risk_correction', {
    columns: { product_id: 'id', event: 'id', next_revision: 'integer', at: 'instant', actor: 'name' },
    key: ['product_id', 'event'],
  });
  await addIndex(knex, 'audit_log', 'actor', ['actor']);
}
