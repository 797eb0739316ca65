import { hash } from 'node:crypto';
import { addDays, dateOf } from '../../domain/dates.js';
import { planAccountChanges, type Step } from '../account-plan.js';
import { groupedAtOnce, packed } from '../batches.js';
import {
  COST_ALIASES,
  customerColumn,
  LABEL_COLUMNS,
  productColumn,
  QTY_ALIASES,
} from '../common-columns.js';
import { defineKind, type ImportContext } from '../plan.js';
import { distinctRows, type Numbered } from '../row-checks.js';
import { amountCell, amountOrZeroCell, dateCell, idCell, optional, required } from '../sheet/index.js';

/** Keeps a decision under its size limit, at no more than 150 bytes a lot. */
const LOTS_PER_DECISION = 1500;

/** A lot may await confirmation over a long holiday. A later date is probably a slip. */
const USUAL_DAYS_AHEAD = 30;

const CONFIRMED_ALIASES = ['确认日期', '份额确认日期', '确认日', '注册日期', 'confirm_date'];

const balanceColumns = {
  customer_id: customerColumn,
  product_id: productColumn,
  qty: required(amountCell, ...QTY_ALIASES),
  cost_amount: required(amountOrZeroCell, ...COST_ALIASES),
};

export const lots = defineKind({
  columns: {
    ...balanceColumns,
    lot_id: required(idCell, '批次号', '批次编号', '份额批次', '份额明细编号'),
    confirmed_at: required(dateCell, ...CONFIRMED_ALIASES),
  },
  unused: LABEL_COLUMNS,
  plan(rows, context) {
    warnOfFarDates(rows, (row) => row.confirmed_at, context);
    return planAccountChanges(
      rows,
      {
        column: 'lot_id',
        check: (own) => distinctRows(own, 'lot_id', context.problems, 'refuse'),
        stepsOf: (own) =>
          [...groupedAtOnce(own, (row) => row.product_id)].flatMap(([product_id, ofFund]) =>
            Array.from(packed(ofFund, LOTS_PER_DECISION), (some): Step => ({
              rows: some,
              command: { type: 'LoadOpeningLots', opening: { product_id, source: 'lots', lots: some } },
            })),
          ),
      },
      context,
    );
  },
});

export const holdings = defineKind({
  columns: {
    ...balanceColumns,
    as_of: required(dateCell, '持仓日期', '截止日期', '数据日期', '日期'),
    confirmed_at: optional(dateCell, ...CONFIRMED_ALIASES),
  },
  unused: [...LABEL_COLUMNS, 'market_value', 'pnl_pct', '市值'],
  plan(rows, context) {
    warnOfFarDates(rows, (row) => row.confirmed_at ?? row.as_of, context);
    return planAccountChanges(
      rows,
      {
        column: 'product_id',
        check: (own) => distinctRows(own, 'product_id', context.problems, 'refuse'),
        stepsOf: (own) =>
          own.map(({ row, product_id, qty, cost_amount, as_of, confirmed_at = as_of }) => {
            const lot = { lot_id: lotIdOfHolding(product_id), qty, cost_amount, confirmed_at };
            return {
              rows: [{ row }],
              command: { type: 'LoadOpeningLots', opening: { product_id, source: 'holdings', lots: [lot] } },
            };
          }),
      },
      context,
    );
  },
});

/** The same on every import, and within an id's 32 characters. */
function lotIdOfHolding(productId: string): string {
  return `OPEN-${productId.length <= 27 ? productId : hash('sha256', productId).slice(0, 27)}`;
}

function warnOfFarDates<Row extends Numbered>(
  rows: readonly Row[],
  dateOfRow: (row: Row) => string,
  { core, warn }: ImportContext,
): void {
  const limit = addDays(dateOf(core.now()), USUAL_DAYS_AHEAD);
  for (const row of rows) {
    if (dateOfRow(row) > limit)
      warn(`Row ${row.row}: the lot is dated ${dateOfRow(row)}, far in the future.`);
  }
}
