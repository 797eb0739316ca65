import type { LedgerDecision } from '../src/domain/recognise.js';
import { coreTrade } from './core/tables.js';
import type { Tally } from './projection.js';
import { coreCustomer } from './reference/tables.js';
import { MOVED, riskCheck, riskOrder, riskTransfer } from './risk/tables.js';

/** Whom a NAV correction concerns. */
export const PRICED_TRADES: Tally = {
  name: 'trades',
  table: coreTrade,
  index: 'nav',
  by: ['nav_date', 'product_id'],
  columns: ['group_id'],
  changeBy: () => 1,
};

/** Whom a scan of names covers. */
export const CUSTOMERS: Tally = {
  name: 'customers',
  table: coreCustomer,
  columns: ['customer_id'],
  changeBy: (_row, { events }) => (events.some(({ type }) => type === 'CustomerRegistered') ? 1 : 0),
};

/** An order's row is written when it comes to a trade date, and when it ends or leaves that date. */
export const PENDING_ORDERS: Tally = {
  name: 'pending orders',
  table: riskOrder,
  index: 'status',
  where: { status: 'pending' },
  columns: [...riskOrder.key, 'group_id', 'from_product_id', 'to_product_id'],
  changeBy({ status }, decision) {
    if (status === 'reversed' || staysOnItsDay(decision)) return 0;
    return status === 'pending' ? 1 : -1;
  },
};

/** What a day's confirmations list. */
export const PLACED_ORDERS: Tally = {
  name: 'orders',
  table: riskOrder,
  except: MOVED,
  by: ['trade_date'],
  columns: ['group_id'],
  changeBy({ status }, decision) {
    if (status === MOVED.status) return -1;
    return status === 'pending' && !staysOnItsDay(decision) ? 1 : 0;
  },
};

/** A check's row is written twice: when it fails, and when it is settled. */
export const FAILED_CHECKS: Tally = {
  name: 'failed risk checks',
  table: riskCheck,
  index: 'status',
  where: { status: 'failed' },
  columns: ['group_id', 'customer_id'],
  changeBy: ({ status }) => (status === 'failed' ? 1 : -1),
};

/** A transfer's row is written twice: at its debit, and at its arrival. */
export const TRANSFERS_IN_TRANSIT: Tally = {
  name: 'transfers in transit',
  table: riskTransfer,
  index: 'status',
  where: { status: 'in_transit' },
  columns: ['group_id', 'product_id', 'to_customer_id', 'to_distributor_id'],
  changeBy: ({ status }) => (status === 'in_transit' ? 1 : -1),
};

/** Whether a split scales an order, or only its confirmation day moves, so that its row is written once more. */
function staysOnItsDay({ events: [first] }: LedgerDecision): boolean {
  if (first?.type === 'SharesSplit') return true;
  return first?.type === 'OrderMoved' && first.data.previous_trade_date === first.data.order.trade_date;
}
