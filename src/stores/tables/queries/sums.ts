import type { Knex } from 'knex';
import { core } from '../../../../projections/core/core.js';
import { POSTING_SUM_TABLE } from '../../../../projections/core/tables.js';
import type { IsoDate } from '../../../domain/dates.js';
import { fromCents, sharesText } from '../../../domain/decimal.js';
import type { LedgerError } from '../../../domain/errors.js';
import { slices } from '../../../domain/slices.js';
import {
  addLine,
  noSums,
  placeOfDate,
  sumIn,
  type PeriodSums,
  type SumsQuery,
} from '../../../domain/views/period-sums.js';
import { addSumAt, emptySum, SUM_FIGURES, type Sum } from '../../../domain/views/posting-sums.js';
import type { Progress } from '../runner/progress.js';
import { snapshotConfig } from '../sql/database.js';
import { ALWAYS, hasEveryFund, LEDGER, postingSum, sumInRow } from '../tallies/posting-sums.js';
import { currentProgress, misleading, pagesInOrder } from '../tallies/whole-set.js';
import { say } from '../wording.js';

const FUNDS_AT_ONCE = 200;

/** About a millisecond's work, after which a waiting trade has its turn. */
export const SMALL_PAGE_ROWS = 200;

/** Sums, and how far into the log they reach. */
export type TableSums = PeriodSums & Pick<Progress, 'position' | 'damaged'>;

type ByFund = Map<string, Sum>;

export function periodSums(db: Knex, query: SumsQuery): Promise<TableSums> {
  return db.transaction((trx) => readSums(trx, query), snapshotConfig(db));
}

export function outstandingShares(
  db: Knex,
  productIds: readonly string[],
  date: IsoDate,
): Promise<Map<string, string>> {
  return db.transaction(async (trx) => {
    const shares = new Map<string, string>();
    for (const some of slices(productIds, FUNDS_AT_ONCE)) {
      const { before, within, after } = await readSums(trx, { from: date, to: date }, some);
      for (const productId of [...before.keys(), ...within.keys(), ...after.keys()]) {
        const { qty, transferred_qty } = sumIn(productId, before);
        shares.set(productId, sharesText(fromCents(qty - transferred_qty)));
      }
    }
    return shares;
  }, snapshotConfig(db));
}

/** A period after every date, so that all of a fund's postings lie before it. */
export const END_OF_TIME: SumsQuery = { from: '9999-12-31', to: '9999-12-31' };

/**
 * Goes down from the funds' totals through the years, months and days that overlap the period. It rejects unless
 * every row that it opens is the sum of its parts, and the totals are of all that the checkpoint has counted.
 */
export async function readSums(
  trx: Knex,
  query: SumsQuery,
  productIds?: readonly string[],
): Promise<TableSums> {
  const { position, postings, pending, damaged } = await currentProgress(trx, core);
  if (!(await hasEveryFund(trx, postings))) throw lostSums();
  const sums = noSums(query, pending);

  async function* partsOf(parent: string): AsyncGenerator<[productId: string, part: string, sum: Sum]> {
    const rows = trx(POSTING_SUM_TABLE).where({ parent }).select(postingSum.columns);
    if (productIds) rows.whereIn('product_id', productIds);
    for await (const page of pagesInOrder(trx, rows, ['product_id', 'part'], SMALL_PAGE_ROWS))
      for (const row of page) yield [String(row.product_id), String(row.part), sumInRow(row)];
  }

  async function open(parent: string, wholes: ByFund): Promise<void> {
    const found: ByFund = new Map();
    const overlapping = new Map<string, ByFund>();
    for await (const [productId, part, sum] of partsOf(parent)) {
      addSumAt(found, productId, sum);
      if (sum.postings === 0n) continue;
      const place = placeOfDate(part, query);
      if (parent.length === 'YYYY-MM-DD'.length) addLine(sums, { productId, date: parent, name: part, sum });
      else if (place !== 'within') addSumAt(sums[place], productId, sum);
      else overlapping.set(part, (overlapping.get(part) ?? new Map<string, Sum>()).set(productId, sum));
    }
    for (const productId of new Set([...wholes.keys(), ...found.keys()])) {
      const [whole = emptySum(), parts = emptySum()] = [wholes.get(productId), found.get(productId)];
      if (SUM_FIGURES.some((figure) => whole[figure] !== parts[figure])) throw lostSums();
    }
    for (const [part, funds] of overlapping) await open(part, funds);
  }

  const totals: ByFund = new Map();
  for await (const [productId, , sum] of partsOf(LEDGER)) addSumAt(totals, productId, sum);
  await open(ALWAYS, totals);
  return { ...sums, position, damaged };
}

function lostSums(): LedgerError {
  return misleading(core, say.lostRows({ table: POSTING_SUM_TABLE }), say.outstandingShares());
}
