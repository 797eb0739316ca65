import type { HoldingView, LotView } from '../../../domain/views/holdings.js';
import { defineCommand } from '../define.js';
import { table, type Columns } from '../layout.js';
import { everyItem } from '../lists.js';
import { print } from '../output.js';
import { withLedger } from '../session.js';

const HOLDINGS: Columns<HoldingView> = {
  Fund: 'product_id',
  Name: 'product_name',
  Shares: 'qty',
  Free: 'free_qty',
  Cost: 'cost_amount',
  NAV: 'nav',
  'NAV date': 'nav_date',
  Value: 'market_value',
};

const LOTS: Columns<LotView> = {
  Fund: 'product_id',
  Lot: 'lot_id',
  Confirmed: 'confirmed_at',
  Shares: 'remain_qty',
  Days: 'hold_days',
  'Fee rate': 'fee_rate',
  'Drops to': 'next_fee_rate',
  On: 'next_fee_date',
};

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
          : [table(holdings, HOLDINGS), table(lots, LOTS)],
      );
    }),
  );
