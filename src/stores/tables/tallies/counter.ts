import { crc32 } from 'node:zlib';
import type { Knex } from 'knex';
import {
  defineTable,
  type Projection,
  type Row,
  type Table,
  type TableRow,
  type Tally,
} from '../../../../projections/projection.js';
import { postingsOf } from '../../../domain/kinds/registry.js';
import type { LedgerDecision } from '../../../domain/recognise.js';
import { addPending, countOrders, type PendingOrders } from '../../../domain/views/pending-orders.js';
import { PostingSums } from '../../../domain/views/posting-sums.js';
import type { Progress } from '../runner/progress.js';
import { readRows } from '../sql/read-rows.js';
import { writeRows } from '../sql/write-rows.js';
import { storeSums } from './posting-sums.js';

/** Of a set of rows. The digest is the sum of the rows' own, so their order does not matter and one can be taken out. */
export interface TallySum {
  count: number;
  digest: number;
}

/** The sum of the rows that share their values in a tally's `by` columns. */
export type SubsetSum = TallySum & { readonly tally: string; readonly subset: string };

export function emptyTallySum(): TallySum {
  return { count: 0, digest: 0 };
}

export function addTo(sum: TallySum, count: number, digest: number): void {
  sum.count += count;
  sum.digest = (sum.digest + digest) >>> 0;
}

export function digestOf({ columns }: Tally, row: Row): number {
  return crc32(joined(columns, row));
}

export function subsetOf({ by = [] }: Tally, row: Row): string {
  return joined(by, row);
}

/** No id and no date holds a space. */
function joined(columns: readonly string[], row: Row): string {
  let text = '';
  for (const column of columns) text += text === '' ? row[column] : ` ${row[column]}`;
  return text;
}

interface Written {
  readonly tallies: readonly Tally[];
  readonly first: Row;
  last: Row;
  count: number;
}

/** Counts the rows that one batch of decisions gives. It never looks at the tables that hold them. */
export class Counter {
  readonly #written = new Map<Table, Written>();
  readonly #postings = new PostingSums();
  readonly #pending: PendingOrders = {};
  readonly #changes: Map<Tally, Map<string, SubsetSum>>;

  constructor(private readonly projection: Projection) {
    this.#changes = new Map(projection.tallies.map((tally) => [tally, new Map<string, SubsetSum>()]));
  }

  add(decision: LedgerDecision, rows: readonly TableRow[]): void {
    if (this.projection.sumTable && decision.kind === 'account') {
      this.#postings.add(postingsOf(decision));
      countOrders(this.#pending, decision);
    }
    for (const { table, row } of rows) {
      let written = this.#written.get(table);
      if (!written) {
        const tallies = this.projection.tallies.filter((tally) => tally.table === table);
        this.#written.set(table, (written = { tallies, first: row, last: row, count: 0 }));
      }
      written.last = row;
      written.count++;
      for (const tally of written.tallies) this.#change(tally, row, tally.changeBy(row, decision));
    }
  }

  /** The earlier figures with this batch's added. */
  addedTo(earlier: Progress): Pick<Progress, 'sums' | 'postings' | 'pending' | 'written'> {
    const sums: Progress['sums'] = {};
    for (const [{ name }, subsets] of this.#changes) {
      const sum = (sums[name] = { ...(earlier.sums[name] ?? emptyTallySum()) });
      for (const { count, digest } of subsets.values()) addTo(sum, count, digest);
    }
    const written: Progress['written'] = {};
    for (const table of this.projection.tables) {
      const [before, now] = [earlier.written[table.name], this.#written.get(table)];
      const keyOf = (row: Row): Row =>
        Object.fromEntries(table.key.map((column) => [column, row[column] ?? null]));
      const after = now && {
        count: (before?.count ?? 0) + now.count,
        first: before?.first ?? keyOf(now.first),
        last: keyOf(now.last),
      };
      const figures = after ?? before;
      if (figures) written[table.name] = figures;
    }
    const postings = this.#postings
      .lines()
      .reduce((count, { sum }) => count + Number(sum.postings), earlier.postings);
    return { sums, postings, pending: addPending({ ...earlier.pending }, this.#pending), written };
  }

  /** Adds this batch to the sums of subsets and of postings, which are too many for the checkpoint's row. */
  async store(trx: Knex.Transaction, isFirstBatch: boolean): Promise<void> {
    const { tallyTable, sumTable } = this.projection;
    if (sumTable) await storeSums(trx, this.#postings.lines(), isFirstBatch);
    if (!tallyTable) return;
    // The log is being counted afresh, and the writer may not delete.
    if (isFirstBatch) await trx(tallyTable).update(emptyTallySum());
    const table = defineTable(tallyTable, 'latest', ['tally', 'subset'], ['count', 'digest']);
    for (const [{ by }, changes] of this.#changes) {
      if (!by) continue;
      const sums = new Map(Array.from(changes, ([subset, change]) => [subset, { ...change }]));
      for (const stored of await readRows(trx, table, [...sums.values()])) {
        addTo(sums.get(String(stored.subset)) as TallySum, Number(stored.count), Number(stored.digest));
      }
      await writeRows(trx, [[table, [...sums.values()]]]);
    }
  }

  #change(tally: Tally, row: Row, change: number): void {
    if (change === 0) return;
    const subsets = this.#changes.get(tally) as Map<string, SubsetSum>;
    const subset = subsetOf(tally, row);
    let sum = subsets.get(subset);
    if (!sum) subsets.set(subset, (sum = { tally: tally.name, subset, ...emptyTallySum() }));
    addTo(sum, change, change * digestOf(tally, row));
  }
}
