import type { Knex } from 'knex';
import type { z } from 'zod';
import { coreMovement } from '../../../../projections/core/tables.js';
import type { Page } from '../../../domain/paging.js';
import { MOVEMENT_KINDS, type movementFilter } from './filters.js';
import type { MovementItem } from './items.js';
import { given, itemsOf, readPage, scan, type Ordering } from './paging.js';

type Filter = z.output<typeof movementFilter>;

const NEWEST_FIRST: Ordering = {
  columns: { date: 'date', customer_id: 'id', revision: 'integer', line: 'integer' },
  direction: 'desc',
};

export async function movements(db: Knex, filter: Filter): Promise<Page<MovementItem>> {
  const { customer_id, product_id, distributor_id, kind } = filter;
  const branches = branchesOf(db, filter).map((branch) =>
    branch.select(coreMovement.columns).where(given({ customer_id, product_id, distributor_id, kind })),
  );
  return itemsOf(await readPage(db, branches, NEWEST_FIRST, filter), ({ revision, line, ...item }) => item);
}

function branchesOf(db: Knex, { customer_id, product_id, kind }: Filter): Knex.QueryBuilder[] {
  if (customer_id) return [scan(db, coreMovement, 'customer')];
  if (!product_id) return [scan(db, coreMovement, kind && 'kind')];
  return (kind ? [kind] : MOVEMENT_KINDS).map((one) =>
    scan(db, coreMovement, 'product').where({ kind: one }),
  );
}
