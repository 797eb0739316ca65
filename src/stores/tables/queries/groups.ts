import type { Knex } from 'knex';
import type { z } from 'zod';
import type { Row } from '../../../../projections/projection.js';
import { MOVED, riskGroup } from '../../../../projections/risk/tables.js';
import { GROUP_STATUSES } from '../../../domain/kinds/trade/group.js';
import { TRADE_TYPES } from '../../../domain/kinds/trade/requests.js';
import type { Page } from '../../../domain/paging.js';
import type { groupFilter } from './filters.js';
import type { GroupItem } from './items.js';
import { given, itemsOf, readPage, scan, type Ordering } from './paging.js';

type Filter = z.output<typeof groupFilter>;

const NEWEST_FIRST: Ordering = {
  columns: { trade_date: 'date', placed_at: 'instant', customer_id: 'id', revision: 'integer' },
  direction: 'desc',
};

/** A block does not use up its key, so the group may have a later row, which is the one that counts. */
const NOT_RETRIED = `(status <> 'blocked' OR NOT EXISTS (
  SELECT 1 FROM risk_group later
  WHERE later.customer_id = risk_group.customer_id AND later.group_id = risk_group.group_id
    AND later.revision > risk_group.revision))`;

export async function groups(db: Knex, filter: Filter): Promise<Page<GroupItem>> {
  const { customer_id, status, trade_type, product_id, distributor_id } = filter;
  const branches = branchesOf(db, filter).map((branch) => {
    branch.select(riskGroup.columns).where(given({ customer_id, status, trade_type, distributor_id }));
    branch.whereNot(MOVED).whereRaw(NOT_RETRIED);
    if (product_id) branch.whereRaw('(from_product_id = ? OR to_product_id = ?)', [product_id, product_id]);
    return branch;
  });
  return itemsOf(await readPage(db, branches, NEWEST_FIRST, filter), itemOf);
}

function itemOf(row: Row): object {
  const {
    revision,
    forced_qty: qty,
    forced_out_amount: out_amount,
    forced_redeem_fee: redeem_fee,
    forced_net_amount: net_amount,
    ...item
  } = row;
  return { ...item, forced_redeem: qty === null ? null : { qty, out_amount, redeem_fee, net_amount } };
}

/** Starts from the condition that is likely to leave the fewest rows. */
function branchesOf(db: Knex, { customer_id, status, trade_type, product_id }: Filter): Knex.QueryBuilder[] {
  if (customer_id) return [scan(db, riskGroup, 'customer')];
  if (product_id && (status ?? 'completed') === 'completed') {
    return ['from', 'to'].map((side) => scan(db, riskGroup, side).where(`${side}_product_id`, product_id));
  }
  if (!status && !trade_type) return [scan(db, riskGroup)];
  return (status ? [status] : GROUP_STATUSES).flatMap((one) =>
    (trade_type ? [trade_type] : TRADE_TYPES).map((type) =>
      scan(db, riskGroup, 'kind').where({ status: one, trade_type: type }),
    ),
  );
}
