import type { HoldingView, LotView } from '../../../domain/views/holdings.js';
import { DIRECT } from '../../../domain/units.js';
import { defineCommand } from '../define.js';
import { table, type Columns } from '../layout.js';
import { everyItem } from '../lists.js';
import { print } from '../output.js';
import { withLedger } from '../session.js';

const SHARES = { Shares: 'qty', Free: 'free_qty', Sellable: 'sellable_qty', Cost: 'cost_amount' } as const;
const INCOME = { 'Unpaid income': 'unpaid_income' } as const;

const HOLDINGS: Columns<HoldingView> = {
  Fund: 'product_id',
  Name: 'product_name',
  ...SHARES,
  NAV: 'nav',
  'NAV date': 'nav_date',
  Value: 'market_value',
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
        holdings.length === 0 ? `${customer_id} holds no shares.` : describe(holdings, lots),
      );
    }),
  );

/** Distributors, locks and unpaid income are shown only to those who have any. */
function describe(holdings: HoldingView[], lots: LotView[]): (string | false)[] {
  const parts = holdings.flatMap(({ product_id, by_distributor }) =>
    by_distributor.map((part) => ({ product_id, ...part })),
  );
  const usesDistributors = parts.some(({ distributor_id }) => distributor_id !== DIRECT);
  const income = parts.some(({ unpaid_income }) => unpaid_income !== '0.00') && INCOME;
  const method: Columns<HoldingView> = { Dividends: (it) => it.by_distributor[0]?.dividend_method };
  return [
    table(holdings, { ...HOLDINGS, ...income, ...(!usesDistributors && method) }),
    usesDistributors &&
      table(parts, {
        Fund: 'product_id',
        Distributor: 'distributor_id',
        ...SHARES,
        ...income,
        Dividends: 'dividend_method',
      }),
    table(lots, {
      Fund: 'product_id',
      ...(usesDistributors && { Distributor: 'distributor_id' }),
      Lot: 'lot_id',
      Confirmed: 'confirmed_at',
      Shares: 'remain_qty',
      Days: 'hold_days',
      'Fee rate': 'fee_rate',
      'Drops to': 'next_fee_rate',
      On: 'next_fee_date',
      ...(lots.some(({ unlocks_on }) => unlocks_on) && { Unlocks: 'unlocks_on' }),
    }),
  ];
}
