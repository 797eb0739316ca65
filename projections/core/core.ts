import type { Posting } from '../../src/domain/account/postings.js';
import { negated } from '../../src/domain/decimal.js';
import { isConversion } from '../../src/domain/ids.js';
import { postingsOf } from '../../src/domain/kinds/registry.js';
import type { TradeLeg } from '../../src/domain/kinds/trade/events.js';
import { rowOf, sixPlaces, type Projection, type TableRow } from '../projection.js';
import { PRICED_TRADES } from '../tallies.js';
import { coreConvertLotDetail, coreHolding, coreShareLot, coreTrade } from './tables.js';

/** Trades, lots and holdings. */
export const core: Projection = {
  name: 'core',
  database: 'core',
  checkpointTable: 'core_checkpoint',
  tallyTable: 'core_tally',
  tables: [coreTrade, coreShareLot, coreHolding, coreConvertLotDetail],
  tallies: [PRICED_TRADES],
  changes: [[]],
  rowsOf(decision) {
    const rows: TableRow[] = [];
    if (decision.kind === 'account') for (const posting of postingsOf(decision)) addRows(rows, posting);
    return rows;
  },
};

function addRows(rows: TableRow[], posting: Posting): void {
  const { customerId: customer_id, productId: product_id, lot, holding, leg, isLast } = posting;
  const { lot_id, qty, remain_qty, confirmed_at } = lot;
  rows.push(rowOf(coreShareLot, { customer_id, lot_id, product_id, qty, remain_qty, confirmed_at }));
  if (leg && isConversion(posting.groupId)) addLotDetail(rows, posting, leg);
  if (!isLast) return;
  const { cost_amount, market_value, as_of, pnl_pct } = holding;
  rows.push(
    rowOf(coreHolding, {
      customer_id,
      product_id,
      qty: holding.qty,
      cost_amount,
      market_value,
      as_of,
      pnl_pct,
    }),
  );
  if (leg) rows.push(tradeRow(posting, leg));
}

function tradeRow({ customerId, groupId, qty }: Posting, leg: TradeLeg): TableRow {
  return rowOf(coreTrade, {
    trade_id: leg.trade_id,
    customer_id: customerId,
    product_id: leg.product_id,
    trade_type: qty.startsWith('-') ? 'redeem' : 'subscribe',
    amount: leg.amount,
    net_amount: leg.net_amount,
    qty: leg.qty,
    nav: leg.nav,
    nav_date: leg.nav_date,
    trade_date: leg.trade_date,
    group_id: groupId,
    convert_group_id: isConversion(groupId) ? groupId : null,
  });
}

/** For each lot that leaves in a conversion, its forced redemption's too. */
function addLotDetail(rows: TableRow[], { groupId, lot, qty, payment }: Posting, leg: TradeLeg): void {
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
