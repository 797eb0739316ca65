import type { IsoDate } from '../../src/domain/dates.js';
import type { AccountDecision } from '../../src/domain/kinds/registry.js';
import type { Order } from '../../src/domain/kinds/trade/events.js';
import { partsOfOtherGroups, tradeIn, type Trade } from '../../src/domain/kinds/trade/group.js';
import { askedBy } from '../../src/domain/kinds/trade/requests.js';
import { fieldsOf } from '../../src/domain/kinds/trade/result.js';
import { flag, rowOf, type Row, type TableRow } from '../projection.js';
import {
  auditLog,
  MOVED,
  riskConvertDetail,
  riskGroup,
  riskMovedConfirmation,
  riskOrder,
  type ForcedColumn,
  type OrderColumn,
} from './tables.js';

/** The rows of the decision's own group, of the one that it opens for a deferred order, and of those that a split scales. */
export function groupRows(decision: AccountDecision): TableRow[] {
  const [first] = decision.events;
  if (first?.type === 'SharesSplit') return partsOfOtherGroups(decision).flatMap(groupRows);
  if (first?.type === 'ConfirmationMoved') {
    const { groupId: group_id, subject: customer_id } = decision;
    const { trade_date, confirmed_at } = first.data;
    return [rowOf(riskMovedConfirmation, { group_id, customer_id, trade_date, confirmed_at })];
  }
  const trade = tradeIn(decision.events);
  if (!trade) return [];
  const rows = tradeRows(decision, trade);
  const deferred = trade.deferral && partsOfOtherGroups(decision)[0];
  if (deferred) rows.push(...groupRows(deferred));
  if (first?.type === 'OrderMoved' && first.data.previous_trade_date !== first.data.order.trade_date)
    rows.push(...rowsLeftOn(first.data.previous_trade_date, rows));
  return rows;
}

/** The group that a row belongs to, given that of the decision that wrote it. They differ for a deferred or scaled order. */
export function groupOfRow({ table, row }: TableRow, decidedIn: string): string {
  if (table === riskConvertDetail) return String(row.convert_group_id);
  const isOwn =
    table === riskGroup || table === riskOrder || (table === auditLog && row.decision === 'order_scaled');
  return isOwn ? String(row.group_id) : decidedIn;
}

function rowsLeftOn(trade_date: IsoDate, rows: readonly TableRow[]): TableRow[] {
  return rows
    .filter(({ table }) => table.key.includes('trade_date'))
    .map(({ table, row }) => ({ table, row: { ...row, ...MOVED, trade_date } }));
}

function tradeRows(decision: AccountDecision, trade: Trade): TableRow[] {
  const { order } = trade;
  const rows = [groupRow(decision, trade)];
  if (order) rows.push(orderRow(decision, trade, order));
  if (trade.tradeType === 'convert' && trade.status !== 'blocked') {
    rows.push(conversionRow(decision, trade));
  }
  return rows;
}

function groupRow(decision: AccountDecision, trade: Trade): TableRow {
  const {
    placement,
    order,
    debits: [debit],
    credit,
  } = trade;
  const asked = askedBy(placement.request);
  // A reversal writes over the row that its trade has.
  const { at, revision } = trade.reversal?.trade ?? decision;
  return rowOf(riskGroup, {
    trade_date: placement.trade_date,
    placed_at: order?.placed_at ?? at,
    customer_id: decision.subject,
    revision: order?.placed_revision ?? revision,
    group_id: decision.groupId,
    trade_type: placement.request.trade_type,
    dealing: placement.dealing,
    status: trade.status,
    from_product_id: asked.from_product_id,
    to_product_id: asked.to_product_id,
    requested_qty: asked.requested_qty,
    requested_amount: asked.requested_amount,
    out_qty: debit?.qty ?? null,
    out_amount: debit?.amount ?? null,
    in_amount: credit?.net_amount ?? null,
    in_qty: credit?.qty ?? null,
    distributor_id: placement.request.distributor_id,
    ...forcedCells(trade),
    ...orderCells(trade),
  });
}

function orderRow(decision: AccountDecision, trade: Trade, order: Order): TableRow {
  return rowOf(riskOrder, {
    trade_date: order.trade_date,
    customer_id: decision.subject,
    revision: order.placed_revision,
    group_id: decision.groupId,
    trade_type: order.request.trade_type,
    status: trade.status,
    placed_at: order.placed_at,
    confirm_date: order.confirm_date,
    error_code: trade.failure?.error_code ?? null,
    distributor_id: order.request.distributor_id,
    ...askedBy(order.request),
    ...orderCells(trade),
  });
}

function conversionRow(decision: AccountDecision, trade: Trade): TableRow {
  const {
    placement,
    debits: [debit],
    credit,
    completed,
  } = trade;
  const completion = completed?.type === 'ConvertCompleted' ? completed.data : undefined;
  const asked = askedBy(placement.request);
  return rowOf(riskConvertDetail, {
    convert_group_id: decision.groupId,
    status: trade.status,
    customer_id: decision.subject,
    client_request_id: placement.request.client_request_id,
    from_product_id: asked.from_product_id,
    to_product_id: asked.to_product_id,
    trade_date: placement.trade_date,
    requested_qty: asked.requested_qty,
    actual_qty: debit?.qty ?? null,
    out_nav: debit?.nav ?? null,
    out_amount: debit?.amount ?? null,
    redeem_fee: debit?.redeem_fee ?? null,
    convert_amount: debit?.net_amount ?? null,
    diff_fee: completion?.diff_fee ?? null,
    in_nav: credit?.nav ?? null,
    in_amount: credit?.net_amount ?? null,
    in_qty: credit?.qty ?? null,
    rounding_diff: credit?.rounding_diff ?? null,
    nav_stale: completion ? flag(completion.nav_stale) : null,
    out_trade_id: debit?.trade_id ?? null,
    in_trade_id: credit?.trade_id ?? null,
    income_paid: debit?.income?.paid ?? null,
    cancelled_at: trade.status === 'cancelled' ? decision.at : null,
    distributor_id: placement.request.distributor_id,
    ...forcedCells(trade),
  });
}

function orderCells(trade: Trade): Row<OrderColumn> {
  const { placement, order, completed, deferral } = trade;
  const lapsed = order && completed && (fieldsOf(trade).lapsed_qty as string | undefined);
  return {
    applied_at: placement.request.applied_at ?? null,
    deferred_from: order?.deferred_from ?? null,
    deferred_to: deferral?.deferred_to ?? null,
    lapsed_qty: lapsed ?? null,
  };
}

function forcedCells({ debits: [, forced] }: Trade): Row<ForcedColumn> {
  return {
    forced_qty: forced?.qty ?? null,
    forced_out_amount: forced?.amount ?? null,
    forced_redeem_fee: forced?.redeem_fee ?? null,
    forced_net_amount: forced?.net_amount ?? null,
  };
}
