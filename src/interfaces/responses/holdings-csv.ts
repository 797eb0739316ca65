import { holdingViewSchema, type HoldingView } from '../../domain/views/holdings.js';
import { columnsOf } from './csv-output.js';

const LAST = { sellable_qty: true, by_distributor: true, unpaid_income: true } as const;

/** One row for each fund, so that its columns add up. The cell `by_distributor` reads `D01=200.00; direct=100.00`. */
export const HOLDINGS_CSV = {
  columns: [...columnsOf(holdingViewSchema.omit(LAST)), ...Object.keys(LAST)],
  rowOf: (holding: Partial<HoldingView>): Record<string, unknown> => ({
    ...holding,
    by_distributor: holding.by_distributor?.map(({ distributor_id, qty }) => `${distributor_id}=${qty}`),
  }),
};
