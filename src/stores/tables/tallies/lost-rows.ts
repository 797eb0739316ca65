import type { Knex } from 'knex';
import type { Projection, Row, Table, Tally } from '../../../../projections/projection.js';
import type { Message } from '../../../messages/message.js';
import { count } from '../queries/open-work.js';
import { readStanding, type Progress } from '../runner/progress.js';
import { snapshotConfig } from '../sql/database.js';
import { readRows } from '../sql/read-rows.js';
import { rowKeyOf } from '../sql/row-set.js';
import { say } from '../wording.js';
import type { SubsetSum } from './counter.js';
import { hasEveryFund } from './posting-sums.js';
import { differenceIn, rebuildAdvice, rowsIn } from './whole-set.js';

/** What has grown past this many rows is no longer counted here, so that the cost stays flat. */
const MAX_COUNTED_ROWS = 50_000;
const NEWEST_SUBSETS = 32;

/** The first loss that a quick look finds, with what to run. Only `verify` looks at every row. */
export function lostRows(db: Knex, projection: Projection): Promise<Message | undefined> {
  return db.transaction(async (trx) => {
    const { checkpoint, progress } = await readStanding(trx, projection);
    if (progress.position < checkpoint.position) return undefined;
    let loss: Message | undefined;
    for (const tally of projection.tallies) {
      const expected = progress.sums[tally.name]?.count ?? 0;
      if (tally.by) loss ??= await lossInSubsets(trx, projection.tallyTable ?? '', tally);
      // Open work is counted whatever its size, since it does not pile up with the years.
      else if (tally.where || expected <= MAX_COUNTED_ROWS)
        loss ??= await shortfall(trx, tally, {}, expected);
    }
    for (const table of projection.tables) loss ??= await lossInTable(trx, table, progress);
    const { sumTable } = projection;
    if (sumTable && !(await hasEveryFund(trx, progress.postings))) loss ??= say.lostRows({ table: sumTable });
    return loss && say.causeAndAdvice({ cause: loss, advice: rebuildAdvice(projection) });
  }, snapshotConfig(db));
}

async function lossInSubsets(trx: Knex, tallyTable: string, tally: Tally): Promise<Message | undefined> {
  const newest = await trx(tallyTable)
    .where({ tally: tally.name })
    .orderBy('subset', 'desc')
    .limit(NEWEST_SUBSETS)
    .select<SubsetSum[]>('subset', 'count');
  let rowsLeft = MAX_COUNTED_ROWS;
  for (const { subset, count: expected } of newest) {
    if (expected > rowsLeft) continue;
    rowsLeft -= expected;
    const values = subset.split(' ');
    const where = Object.fromEntries((tally.by ?? []).map((column, index) => [column, values[index] ?? '']));
    const loss = await shortfall(trx, tally, where, expected);
    if (loss) return loss;
  }
  return undefined;
}

async function shortfall(trx: Knex, tally: Tally, subset: Row, due: number): Promise<Message | undefined> {
  const found = await count(rowsIn(trx, tally, subset));
  return found < due ? differenceIn(tally, subset, found, due) : undefined;
}

/** A table that was emptied, purged of its old rows or put back from a backup lacks its first row or its last. */
async function lossInTable(trx: Knex, table: Table, progress: Progress): Promise<Message | undefined> {
  const { name, writes } = table;
  const written = progress.written[name];
  if (!written) return undefined;
  if (writes !== 'latest' && written.count <= MAX_COUNTED_ROWS) {
    const found = await count(trx(name));
    if (found < written.count) return say.fewerRows({ table: name, found, expected: written.count });
  }
  const ends = [written.first, written.last];
  const found = await readRows(trx, { ...table, columns: table.key }, ends);
  const expected = new Set(ends.map((key) => rowKeyOf(table, key)));
  return found.length < expected.size ? say.lostRows({ table: name }) : undefined;
}
