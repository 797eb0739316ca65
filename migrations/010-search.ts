import type { Knex } from 'knex';
import { createTable } from './create-table.js';

export function addSearchTerms(knex: Knex): Promise<void> {
  return createTable(knex, 'core_customer_term', {
    columns: { term: 'id', customer_id: 'id', revision: 'integer' },
    key: ['term', 'customer_id'],
  });
}
