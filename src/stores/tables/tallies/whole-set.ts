import { setImmediate as yieldToTimers } from 'node:timers/promises';
import type { Knex } from 'knex';
import type { Projection, Row, Tally } from '../../../../projections/projection.js';
import { LedgerError } from '../../../domain/errors.js';
import type { Message } from '../../../messages/message.js';
import { scan } from '../queries/paging.js';
import { readStanding, type Progress } from '../runner/progress.js';
import { tablesBehind } from '../runner/run-projections.js';
import { snapshotConfig } from '../sql/database.js';
import { whereBeyond } from '../sql/where-beyond.js';
import { say } from '../wording.js';
import { addTo, digestOf, emptyTallySum, subsetOf, type TallySum } from './counter.js';

const PAGE_ROWS = 5000;

interface WholeSetOptions {
  readonly subset?: Row;
  readonly others?: readonly string[];
  /** Takes the rows of a set that is too large to hold. They count only once the whole has been checked. */
  readonly onPage?: (rows: readonly Row[]) => void;
}

/** A tally's rows, or those of one of its subsets. */
export function rowsIn(
  db: Knex,
  { table, index, where, except }: Tally,
  subset: Row = {},
): Knex.QueryBuilder {
  const rows = scan(db, table, index).where({ ...where, ...subset });
  return except ? rows.whereNot(except) : rows;
}

/**
 * Every row of a set in key order, for a run that must leave nobody out. It rejects unless they are the very rows
 * that the log gave. A row has its key, the tally's columns and any `others`.
 */
export function wholeSet(
  db: Knex,
  projection: Projection,
  tally: Tally,
  { subset = {}, others = [], onPage }: WholeSetOptions = {},
): Promise<Row[]> {
  const { key } = tally.table;
  const columns = [...new Set([...key, ...tally.columns, ...others])];
  // An engine seeks only on the columns that are not fixed.
  const order = key.filter((column) => !(column in subset));
  return db.transaction(async (trx) => {
    const expected = await expectedSum(trx, projection, tally, subset);
    const rows: Row[] = [];
    const found = emptyTallySum();
    for await (const page of pagesInOrder(trx, rowsIn(trx, tally, subset).select(columns), order)) {
      for (const row of page) addTo(found, 1, digestOf(tally, row));
      if (onPage) onPage(page);
      else rows.push(...page);
    }
    if (found.count === expected.count && found.digest === expected.digest) return rows;
    throw misleading(projection, differenceIn(tally, subset, found.count, expected.count));
  }, snapshotConfig(db));
}

/** All that a query selects, by columns that tell any two of its rows apart. */
export async function* pagesInOrder(
  db: Knex,
  rows: Knex.QueryBuilder,
  order: string[],
  pageRows = PAGE_ROWS,
): AsyncGenerator<Row[]> {
  for (let page: Row[] | undefined; !page || page.length === pageRows; await yieldToTimers()) {
    const query = rows.clone().orderBy(order).limit(pageRows);
    const after = order.map((column) => page?.at(-1)?.[column] ?? null);
    if (page) whereBeyond(db, query, order, '>', after);
    page = (await query) as Row[];
    yield page;
  }
}

export function differenceIn(tally: Tally, subset: Row, found: number, expected: number): Message {
  const rows = tally.by ? say.subset({ name: tally.name, subset: subsetOf(tally, subset) }) : tally.name;
  if (found < expected) return say.fewerRowsFor({ table: tally.table.name, found, expected, rows });
  return say.strayRowsFor({ table: tally.table.name, rows });
}

export function rebuildAdvice({ name }: Projection): Message {
  return say.rebuildAdvice({ name });
}

/** Rejects while the runner goes over the log again, since its sums are then behind the rows. */
export async function currentProgress(trx: Knex, projection: Projection): Promise<Progress> {
  const { checkpoint, progress } = await readStanding(trx, projection);
  if (progress.position < checkpoint.position) throw tablesBehind(projection.name, say.updating());
  return progress;
}

async function expectedSum(trx: Knex, projection: Projection, tally: Tally, subset: Row): Promise<TallySum> {
  const total = (await currentProgress(trx, projection)).sums[tally.name] ?? emptyTallySum();
  const { tallyTable } = projection;
  if (!tally.by || !tallyTable) return total;
  const subsets = (): Knex.QueryBuilder => trx(tallyTable).where({ tally: tally.name });
  // A subset's sum may have been lost along with its rows.
  const [{ count }] = (await subsets().sum({ count: 'count' })) as [{ count: string | number | null }];
  if (Number(count) !== total.count) throw misleading(projection, say.lostRows({ table: tallyTable }));
  const sum = subsets().where({ subset: subsetOf(tally, subset) });
  return (await sum.first<TallySum | undefined>('count', 'digest')) ?? emptyTallySum();
}

export function misleading(
  projection: Projection,
  difference: Message,
  question = say.whoIsAffected(),
): LedgerError {
  const message = say.misleading({ name: projection.name, question, difference });
  return new LedgerError('PROJECTION_BEHIND', message, { projection: projection.name });
}
