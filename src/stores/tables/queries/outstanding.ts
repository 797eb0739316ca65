import type { Knex } from 'knex';
import { core } from '../../../../projections/core/core.js';
import { SHARE_SUM_TABLE } from '../../../../projections/core/tables.js';
import type { Row } from '../../../../projections/projection.js';
import type { IsoDate } from '../../../domain/dates.js';
import { sharesText, ZERO, type Decimal } from '../../../domain/decimal.js';
import type { LedgerError } from '../../../domain/errors.js';
import { groupBy, slices } from '../../../domain/slices.js';
import { snapshotConfig } from '../sql/database.js';
import {
  addShares,
  ALWAYS,
  hasEveryFund,
  LEDGER,
  noShares,
  periodsOf,
  shareSumIn,
  TRANSFERS,
  type ShareSum,
} from '../tallies/share-sums.js';
import { currentProgress, misleading } from '../tallies/whole-set.js';

const FUNDS_AT_ONCE = 200;

export function outstandingShares(
  db: Knex,
  productIds: readonly string[],
  before: IsoDate,
): Promise<Map<string, string>> {
  const parents = periodsOf(before).map(({ parent }) => parent);
  return db.transaction(async (trx) => {
    await checkTotals(trx);
    const shares = new Map<string, string>();
    for (const some of slices(productIds, FUNDS_AT_ONCE)) {
      const rows = await trx(SHARE_SUM_TABLE)
        .whereIn('parent', parents)
        .whereIn('product_id', some)
        .select<Row[]>('parent', 'product_id', 'period', 'postings', 'qty');
      for (const [productId, sums] of groupBy(rows, (row) => String(row.product_id)))
        shares.set(productId, sharesText(sharesBefore(sums, before)));
    }
    return shares;
  }, snapshotConfig(db));
}

/** All of a fund's shares that are not in transit, whatever their dates. */
export async function heldShares(trx: Knex, productId: string): Promise<Decimal> {
  await checkTotals(trx);
  const totals = trx(SHARE_SUM_TABLE)
    .where({ parent: LEDGER, product_id: productId })
    .whereIn('period', [ALWAYS, TRANSFERS]);
  return sumOf(await totals.select<Row[]>('postings', 'qty')).qty;
}

async function checkTotals(trx: Knex): Promise<void> {
  const { postings } = await currentProgress(trx, core);
  if (!(await hasEveryFund(trx, SHARE_SUM_TABLE, postings))) throw lostSums();
}

/** One fund's earlier years, the year's earlier months and the month's earlier days. */
function sharesBefore(rows: readonly Row[], date: IsoDate): Decimal {
  let shares = ZERO;
  let whole: ShareSum | undefined;
  for (const { parent, period } of periodsOf(date)) {
    const parts = rows.filter((row) => row.parent === parent && row.period !== TRANSFERS);
    const found = sumOf(parts);
    if (whole && !(found.postings === whole.postings && found.qty.eq(whole.qty))) throw lostSums();
    shares = shares.plus(sumOf(parts.filter((row) => String(row.period) < period)).qty);
    whole = sumOf(parts.filter((row) => row.period === period));
  }
  return shares;
}

function sumOf(rows: readonly Row[]): ShareSum {
  const sum = noShares();
  for (const row of rows) addShares(sum, shareSumIn(row));
  return sum;
}

function lostSums(): LedgerError {
  return misleading(core, `${SHARE_SUM_TABLE} has lost rows`, 'how many shares a fund has');
}
