import type { Holding, Lot } from '../../src/domain/account/lots.js';
import type { Posting } from '../../src/domain/account/postings.js';
import { negated } from '../../src/domain/decimal.js';
import { isConversion } from '../../src/domain/ids.js';
import { postingsOf } from '../../src/domain/kinds/registry.js';
import type { Debit, TradeLeg } from '../../src/domain/kinds/trade/events.js';
import { paidOut } from '../../src/domain/kinds/trade/result.js';
import { rowOf, sixPlaces, type Projection, type Row, type TableRow } from '../projection.js';
import { PRICED_TRADES } from '../tallies.js';
import { isMovement, movementRows } from './movements.js';
import {
  coreConvertLotDetail,
  coreDistributorHolding,
  coreHolding,
  coreMovement,
  coreShareLot,
  coreTrade,
  POSTING_SUM_TABLE,
} from './tables.js';

/** Trades and other movements, lots and holdings. */
export const core: Projection = {
  name: 'core',
  database: 'core',
  checkpointTable: 'core_checkpoint',
  tallyTable: 'core_tally',
  sumTable: POSTING_SUM_TABLE,
  tables: [coreTrade, coreShareLot, coreHolding, coreDistributorHolding, coreConvertLotDetail, coreMovement],
  tallies: [PRICED_TRADES],
  changes: [[coreDistributorHolding, coreMovement]],
  rowsOf(decision) {
    if (decision.kind !== 'account') return [];
    const rows: TableRow[] = [];
    const postings = postingsOf(decision);
    for (const posting of postings) addRows(rows, posting);
    return postings.some(isMovement)
      ? rows.concat(movementRows(decision, postings.filter(isMovement)))
      : rows;
  },
};

function addRows(rows: TableRow[], posting: Posting): void {
  const { holding, lot, leg } = posting;
  if (lot) rows.push(lotRow(posting, lot));
  if (lot && leg && isConversion(posting.groupId)) addLotDetail(rows, posting, lot, leg);
  if (!posting.isLast) return;
  rows.push(...holdingRows(posting, holding));
  // The income that a trade settles has a leg and no lot, and is a part of that trade's row.
  if (lot && leg) rows.push(tradeRow(posting, leg));
}

function holdingRows(posting: Posting, holding: Holding): TableRow[] {
  const cells = holdingCells(posting, holding);
  return [
    rowOf(coreHolding, holding.total ? holdingCells(posting, holding.total) : cells),
    rowOf(coreDistributorHolding, cells),
  ];
}

function lotRow(posting: Posting, lot: Lot): TableRow {
  const { customerId: customer_id, productId: product_id, distributorId: distributor_id } = posting;
  const { lot_id, qty, remain_qty, confirmed_at, unlocks_on = null } = lot;
  const row = { customer_id, lot_id, product_id, qty, remain_qty, confirmed_at, distributor_id, unlocks_on };
  return rowOf(coreShareLot, row);
}

function holdingCells(
  { customerId: customer_id, productId: product_id, distributorId: distributor_id }: Posting,
  { qty, cost_amount, market_value, as_of, pnl_pct }: Holding,
): Row<(typeof coreDistributorHolding.columns)[number]> {
  return { customer_id, product_id, distributor_id, qty, cost_amount, market_value, as_of, pnl_pct };
}

function tradeRow({ customerId, distributorId, groupId, qty }: Posting, leg: TradeLeg): TableRow {
  const { income } = leg as Partial<Debit>;
  return rowOf(coreTrade, {
    trade_id: leg.trade_id,
    customer_id: customerId,
    product_id: leg.product_id,
    trade_type: qty.startsWith('-') ? 'redeem' : 'subscribe',
    amount: leg.amount,
    // A conversion's income joins the other leg, after the top-up.
    net_amount: income && !isConversion(groupId) ? paidOut(leg as Debit) : leg.net_amount,
    qty: leg.qty,
    nav: leg.nav,
    nav_date: leg.nav_date,
    trade_date: leg.trade_date,
    group_id: groupId,
    convert_group_id: isConversion(groupId) ? groupId : null,
    distributor_id: distributorId,
    income_paid: income?.paid ?? null,
  });
}

/** For each lot that leaves in a conversion, its forced redemption's too. */
function addLotDetail(rows: TableRow[], { groupId, qty, payment }: Posting, lot: Lot, leg: TradeLeg): void {
  if (!payment?.redemption) return;
  const { hold_days, fee_rate, fee_to_fund } = payment.redemption;
  rows.push(
    rowOf(coreConvertLotDetail, {
      trade_id: leg.trade_id,
      lot_id: lot.lot_id,
      convert_group_id: groupId,
      hold_days,
      qty: negated(qty),
      amount: payment.cash,
      fee_rate: sixPlaces(fee_rate),
      fee: payment.fee,
      fee_to_fund,
      nav: leg.nav,
      nav_date: leg.nav_date,
    }),
  );
}
