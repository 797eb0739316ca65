import type { HoldingView, LotView } from '../../../domain/views/holdings.js';
import { defineCommand } from '../define.js';
import { table } from '../layout.js';
import { everyItem } from '../lists.js';
import { print } from '../output.js';
import { withLedger } from '../session.js';

export const command = defineCommand(
  'holdings',
  "Show a customer's holdings and lots",
  'holdings CUST-1001',
  'holdings CUST-1001 --as-of 2026-06-30',
)
  .argument('<customer>', 'the customer id')
  .option('--as-of <date>', 'as they stood at the end of that day, at its NAVs')
  .action((customer_id: string, { asOf: as_of }: { asOf?: string }) =>
    withLedger(async (ledger) => {
      const holdings = await everyItem((page) => ledger.holdings(customer_id, { ...page, as_of }));
      const lots = await everyItem((page) => ledger.lots(customer_id, { ...page, as_of }));
      print({ customer_id, as_of, holdings, lots }, () =>
        holdings.length === 0
          ? `${customer_id} holds no shares.`
          : [holdingsTable(holdings), lotsTable(lots)],
      );
    }),
  );

function holdingsTable(holdings: HoldingView[]): string {
  return table(
    ['Fund', 'Name', 'Shares', 'Free', 'Cost', 'NAV', 'NAV date', 'Value'],
    holdings.map((it) => [
      it.product_id,
      it.product_name,
      it.qty,
      it.free_qty,
      it.cost_amount,
      it.nav,
      it.nav_date,
      it.market_value,
    ]),
  );
}

function lotsTable(lots: LotView[]): string {
  return table(
    ['Fund', 'Lot', 'Confirmed', 'Shares', 'Days', 'Fee rate', 'Drops to', 'On'],
    lots.map((it) => [
      it.product_id,
      it.lot_id,
      it.confirmed_at,
      it.remain_qty,
      it.hold_days,
      it.fee_rate,
      it.next_fee_rate,
      it.next_fee_date,
    ]),
  );
}
