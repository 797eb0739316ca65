import type { Knex } from 'knex';
import { core } from '../../../../projections/core/core.js';
import { coreDistributorHolding, coreMovement, coreTrade } from '../../../../projections/core/tables.js';
import { coreCustomer } from '../../../../projections/reference/tables.js';
import { HOLDER_TYPES, type HolderType } from '../../../domain/catalog/events.js';
import { addDays, type IsoDate } from '../../../domain/dates.js';
import { unitsOf } from '../../../domain/decimal.js';
import { sumIn } from '../../../domain/views/period-sums.js';
import { weightOf, type Sum } from '../../../domain/views/posting-sums.js';
import { snapshotConfig } from '../sql/database.js';
import { misleading, pagesInOrder } from '../tallies/whole-set.js';
import { say } from '../wording.js';
import { scan } from './paging.js';
import { END_OF_TIME, readSums, SMALL_PAGE_ROWS, type TableSums } from './sums.js';

/**
 * Trades are found by the date of their NAV, which is seldom older than a weekend. The older ones are read only if some
 * are still missing. One at a NAV that is older than both of these shows as a shortfall.
 */
const [USUAL_NAV_DAYS, OLDEST_NAV_DAYS] = [3, 60];

const TABLE = coreDistributorHolding.name;
const FIGURE = /^-?\d+\.\d\d$/;

export type TakeHolding = (customerId: string, distributorId: string, qty: bigint, type: HolderType) => void;

/**
 * Gives `take` a fund's holdings in order: those of now, less what moved after the date. They count only if it then
 * resolves with the fund's sums, which it does if they are the very holdings that the sums are of. It gives nothing for
 * a date before some opening lots, since no table has their dates.
 */
export function holdingsAsOf(
  db: Knex,
  product_id: string,
  date: IsoDate | null,
  take: TakeHolding,
): Promise<TableSums | undefined> {
  return db.transaction(async (trx) => {
    const sums = await readSums(trx, date ? { from: date, to: date } : END_OF_TIME, [product_id]);
    const after = sumIn(product_id, sums.after);
    if (after.opening_lots > 0n) return undefined;
    const later = date && after.postings > 0n ? await movedAfter(trx, product_id, date, after) : undefined;
    let { qty: qtyLeft, weighted_qty: weightLeft } = sumIn(product_id, sums.before, sums.within);
    const type = trx(coreCustomer.name)
      .select('holder_type')
      .where('customer_id', trx.ref(`${TABLE}.customer_id`));
    const rows = trx(TABLE)
      .where({ product_id })
      .select('customer_id', 'distributor_id', 'qty', type.as('type'));
    for await (const page of pagesInOrder(trx, rows, ['customer_id', 'distributor_id'], SMALL_PAGE_ROWS)) {
      for (const row of page) {
        const [customerId, distributorId] = [String(row.customer_id), String(row.distributor_id)];
        const qty = sharesIn(row.qty) - (later?.get(`${customerId} ${distributorId}`) ?? 0n);
        const holderType = HOLDER_TYPES.find((each) => each === row.type);
        if (qty === 0n || !holderType) continue;
        qtyLeft -= qty;
        weightLeft -= qty * weightOf(customerId, distributorId);
        take(customerId, distributorId, qty, holderType);
      }
    }
    if (qtyLeft === 0n && weightLeft === 0n) return sums;
    throw misleading(core, say.lostRows({ table: TABLE }));
  }, snapshotConfig(db));
}

/** By customer and distributor. `expected` is the sum of the postings after the date. */
async function movedAfter(
  trx: Knex,
  product_id: string,
  date: IsoDate,
  expected: Sum,
): Promise<Map<string, bigint>> {
  const moved = new Map<string, bigint>();
  let weightLeft = expected.weighted_qty;

  async function add(rows: Knex.QueryBuilder, order: string[]): Promise<void> {
    rows.where({ product_id }).select([...new Set(['customer_id', 'distributor_id', 'qty', ...order])]);
    for await (const page of pagesInOrder(trx, rows, order, SMALL_PAGE_ROWS)) {
      for (const row of page) {
        if (row.trade_date && String(row.trade_date) <= date) continue;
        const [customerId, distributorId] = [String(row.customer_id), String(row.distributor_id)];
        const qty = sharesIn(row.qty) * (row.trade_type === 'redeem' ? -1n : 1n);
        const key = `${customerId} ${distributorId}`;
        moved.set(key, (moved.get(key) ?? 0n) + qty);
        weightLeft -= qty * weightOf(customerId, distributorId);
      }
    }
  }

  const addTrades = (from: IsoDate, before: IsoDate): Promise<void> => {
    const trades = scan(trx, coreTrade, 'nav').select('trade_type', 'trade_date');
    return add(trades.where('nav_date', '>=', from).where('nav_date', '<', before), ['nav_date', 'trade_id']);
  };
  const usual = addDays(date, -USUAL_NAV_DAYS);
  await add(scan(trx, coreMovement, 'product').where('date', '>', date), ['kind', ...coreMovement.key]);
  await addTrades(usual, END_OF_TIME.to);
  if (weightLeft !== 0n) await addTrades(addDays(date, -OLDEST_NAV_DAYS), usual);
  return moved;
}

/** A cell that is no figure counts as nothing, and so shows as a shortfall. */
function sharesIn(cell: unknown): bigint {
  return typeof cell === 'string' && FIGURE.test(cell) ? unitsOf(cell) : 0n;
}
