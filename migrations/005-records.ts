import type { Knex } from 'knex';
import { addColumns } from './add-columns.js';
import { createTable } from './create-table.js';

/** The columns of a forced redemption, and what each customer's record has said. */
export async function addRecords(knex: Knex): Promise<void> {
  for (const table of ['risk_group', 'risk_convert_detail']) {
    await addColumns(knex, table, {
      forced_qty: 'amount?',
      forced_out_amount: 'amount?',
      forced_redeem_fee: 'amount?',
      forced_net_amount: 'amount?',
    });
  }
  await createTable(knex, 'risk_customer_history', {
    columns: {
      customer_id: 'id',
      revision: 'integer',
      name: 'name',
      risk_level: 'id?',
      risk_expires_at: 'date?',
      assessed_at: 'date?',
    },
    key: ['customer_id', 'revision'],
  });
}
