import { hash } from 'node:crypto';
import { isOlder } from '../../../domain/account/lots.js';
import { addDays, dateOf, type IsoDate } from '../../../domain/dates.js';
import { groupBy, slices } from '../../../domain/slices.js';
import { accountPlan, type Step } from '../account-plan.js';
import { COST_ALIASES, customerColumn, LOT_ALIASES, productColumn, QTY_ALIASES } from '../common-columns.js';
import { defineKind, type Checking } from '../kind.js';
import { oneRowEach, type Numbered } from '../rows.js';
import { amountCell, amountOrZeroCell, dateCell, idCell, optional, required } from '../sheet/index.js';

/** At most 150 bytes each, so that a decision stays under 256 KiB. */
const LOTS_PER_DECISION = 1500;

/** Shares that are bought and not yet confirmed are dated ahead: by T+N, and a long holiday in between. */
const MAX_DAYS_AHEAD = 30;

const CONFIRMED_ALIASES = ['确认日期', '份额确认日期', '注册日期', '登记日期'];

const position = {
  customer_id: customerColumn,
  product_id: productColumn,
  qty: required(amountCell, ...QTY_ALIASES),
  cost_amount: required(amountOrZeroCell, ...COST_ALIASES),
};

export const lots = defineKind({
  columns: {
    ...position,
    lot_id: required(idCell, ...LOT_ALIASES),
    confirmed_at: required(dateCell, ...CONFIRMED_ALIASES),
  },
  async check(rows, checking) {
    await refuseFarDates(rows, (row) => [row.lot_id, 'confirmed_at', row.confirmed_at], checking);
    return accountPlan(
      rows,
      (own) => {
        const distinct = oneRowEach(own, (row) => row.lot_id, {
          problems: checking.problems,
          column: 'lot_id',
          copies: 'refused',
        });
        // In order, each lot joins the end of its queue.
        distinct.sort((a, b) => (isOlder(a, b) ? -1 : 1));
        return [...groupBy(distinct, (row) => row.product_id)].flatMap(([product_id, held]) =>
          slices(held, LOTS_PER_DECISION).map((some): Step => ({
            rows: some,
            command: { type: 'LoadOpeningLots', opening: { product_id, source: 'lots', lots: some } },
          })),
        );
      },
      checking,
    );
  },
});

export const holdings = defineKind({
  columns: {
    ...position,
    as_of: required(dateCell, '持仓日期', '截止日期', '数据日期', '日期'),
    confirmed_at: optional(dateCell, ...CONFIRMED_ALIASES),
  },
  async check(rows, checking) {
    await refuseFarDates(
      rows,
      ({ product_id, confirmed_at, as_of }) => [
        openingLotId(product_id),
        confirmed_at ? 'confirmed_at' : 'as_of',
        confirmed_at ?? as_of,
      ],
      checking,
    );
    return accountPlan(
      rows,
      (own) =>
        oneRowEach(own, (row) => row.product_id, {
          problems: checking.problems,
          column: 'product_id',
          copies: 'refused',
        }).map((row): Step => {
          const { product_id, qty, cost_amount, as_of, confirmed_at = as_of } = row;
          const lot = { lot_id: openingLotId(product_id), confirmed_at, qty, cost_amount };
          return {
            rows: [row],
            command: { type: 'LoadOpeningLots', opening: { product_id, source: 'holdings', lots: [lot] } },
          };
        }),
      checking,
    );
  },
});

/** A loaded lot cannot be imported again with another date. One that is loaded already is no news, and passes. */
async function refuseFarDates<Row extends Numbered & { readonly customer_id: string }>(
  rows: readonly Row[],
  lotOf: (row: Row) => [lotId: string, column: string, date: IsoDate],
  { services: { core }, problems }: Checking,
): Promise<void> {
  const latest = addDays(dateOf(core.now()), MAX_DAYS_AHEAD);
  for (const row of rows) {
    const [lotId, column, date] = lotOf(row);
    if (
      date <= latest ||
      (await core.inspect(row.customer_id, ({ records }) => records.openingLots.has(lotId)))
    )
      continue;
    problems.add(row.row, column, `${date} is more than ${MAX_DAYS_AHEAD} days in the future`);
  }
}

function openingLotId(productId: string): string {
  return `OPEN-${productId.length <= 27 ? productId : hash('sha256', productId).slice(0, 27)}`;
}
