import type { Knex } from 'knex';
import { addColumns } from './add-columns.js';
import { createTable, type TableSpec } from './create-table.js';

const TALLY: TableSpec = {
  columns: { tally: 'id', subset: 'name', count: 'integer', digest: 'integer' },
  key: ['tally', 'subset'],
};

/** A checkpoint starts without its progress, so the runner goes over the log once more and fills it in. */
export function addingProgress(checkpoints: readonly string[], tally: string): (knex: Knex) => Promise<void> {
  return async (knex) => {
    for (const table of checkpoints) await addColumns(knex, table, { progress: 'text?', failure: 'text?' });
    await createTable(knex, tally, TALLY);
  };
}
