import type { AccountEvent, Credit, Debit, Holding, Lot } from '../../src/domain/account/events.js';
import type { AccountDecision } from '../../src/domain/decision.js';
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
    if (decision.kind === 'account') for (const event of decision.events) addRows(rows, decision, event);
    return rows;
  },
};

function addRows(rows: TableRow[], decision: AccountDecision, { type, data }: AccountEvent): void {
  const customerId = decision.subject;
  switch (type) {
    case 'LotsDebited':
      rows.push(tradeRow(decision, 'redeem', data), holdingRow(customerId, data.product_id, data.holding));
      for (const { lot } of data.lots) rows.push(lotRow(customerId, data.product_id, lot));
      if (isConversion(decision)) rows.push(...lotDetailRows(decision.groupId, data));
      break;
    case 'LotCredited':
      rows.push(tradeRow(decision, 'subscribe', data), holdingRow(customerId, data.product_id, data.holding));
      rows.push(lotRow(customerId, data.product_id, data.lot));
      break;
    case 'OpeningLotsLoaded':
      rows.push(holdingRow(customerId, data.product_id, data.holding));
      for (const lot of data.lots)
        rows.push(lotRow(customerId, data.product_id, { ...lot, remain_qty: lot.qty }));
      break;
    case 'SharesAdjusted':
      rows.push(holdingRow(customerId, data.adjustment.product_id, data.holding));
      for (const { lot } of data.lots) rows.push(lotRow(customerId, data.adjustment.product_id, lot));
      break;
    default:
  }
}

function isConversion(decision: AccountDecision): boolean {
  return decision.events.some(({ type }) => type === 'ConvertCompleted');
}

function tradeRow(
  decision: AccountDecision,
  tradeType: 'redeem' | 'subscribe',
  leg: Debit | Credit,
): TableRow {
  return rowOf(coreTrade, {
    trade_id: leg.trade_id,
    customer_id: decision.subject,
    product_id: leg.product_id,
    trade_type: tradeType,
    amount: leg.amount,
    net_amount: leg.net_amount,
    qty: leg.qty,
    nav: leg.nav,
    nav_date: leg.nav_date,
    trade_date: leg.trade_date,
    group_id: decision.groupId,
    convert_group_id: isConversion(decision) ? decision.groupId : null,
  });
}

function lotRow(customerId: string, productId: string, lot: Lot): TableRow {
  return rowOf(coreShareLot, {
    customer_id: customerId,
    lot_id: lot.lot_id,
    product_id: productId,
    qty: lot.qty,
    remain_qty: lot.remain_qty,
    confirmed_at: lot.confirmed_at,
  });
}

function holdingRow(customerId: string, productId: string, holding: Holding): TableRow {
  return rowOf(coreHolding, {
    customer_id: customerId,
    product_id: productId,
    qty: holding.qty,
    cost_amount: holding.cost_amount,
    market_value: holding.market_value,
    as_of: holding.as_of,
    pnl_pct: holding.pnl_pct,
  });
}

function lotDetailRows(groupId: string, debit: Debit): TableRow[] {
  return debit.lots.map((taken) =>
    rowOf(coreConvertLotDetail, {
      trade_id: debit.trade_id,
      lot_id: taken.lot.lot_id,
      convert_group_id: groupId,
      hold_days: taken.hold_days,
      qty: taken.qty,
      amount: taken.amount,
      fee_rate: sixPlaces(taken.fee_rate),
      fee: taken.fee,
      fee_to_fund: taken.fee_to_fund,
      nav: debit.nav,
      nav_date: debit.nav_date,
    }),
  );
}
