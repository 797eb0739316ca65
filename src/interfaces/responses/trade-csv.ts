import type { GroupResult } from '../../domain/kinds/trade/result.js';
import { groupItemSchema } from '../../stores/tables/queries/items.js';
import { columnsOf } from './csv-output.js';

type Trade = Pick<GroupResult, 'forced_redeem'>;

const FORCED_COLUMNS = ['forced_qty', 'forced_out_amount', 'forced_redeem_fee', 'forced_net_amount'];

/** A forced redemption's figures get a column each, so that a spreadsheet can add them up. */
function rowOf(trade: Trade): Record<string, unknown> {
  const forced = Object.entries(trade.forced_redeem ?? {});
  return { ...trade, ...Object.fromEntries(forced.map(([name, figure]) => [`forced_${name}`, figure])) };
}

/** For the list across accounts. */
export const GROUPS_CSV = {
  columns: [...columnsOf(groupItemSchema.omit({ forced_redeem: true })), ...FORCED_COLUMNS],
  rowOf,
};

/** For lists of whole results: the figures that fit a spreadsheet's row. */
export const RESULTS_CSV = {
  columns: [
    ...['group_id', 'client_request_id', 'customer_id', 'trade_type', 'dealing', 'status', 'trade_date'],
    ...['product_id', 'from_product_id', 'to_product_id', 'amount', 'requested_qty', 'actual_qty', 'ratio'],
    ...['out_nav', 'out_amount', 'redeem_fee', 'diff_fee', 'subscribe_fee', 'net_amount'],
    ...['in_amount', 'in_nav', 'in_qty', 'forced_redeem', 'confirmed_at', 'error_code'],
    ...FORCED_COLUMNS,
    ...['distributor_id', 'applied_at', 'placed_at', 'unlocks_on', 'on_large_redemption'],
    ...['deferred_qty', 'deferred_to', 'deferred_from', 'lapsed_qty'],
    ...['income_paid', 'reversed_on', 'reversal_reason'],
  ],
  rowOf,
};
