import { setImmediate as yieldToTimers } from 'node:timers/promises';
import type { Knex } from 'knex';
import { PROJECTIONS } from '../../../../projections/index.js';
import type { Cell, Projection, Table } from '../../../../projections/projection.js';
import { throwUnavailable } from '../../../ledger/errors.js';
import type { LedgerServices } from '../../../ledger/services.js';
import { verifiedStanding } from '../runner/progress.js';
import type { OnProgress } from '../runner/run-projections.js';
import { differencesOf, type TableDifference } from './difference.js';
import { ExpectedTables, type PackedRow } from './expected-tables.js';
import { keyOrder, rowFrom } from './packed-rows.js';
import { createReadViews, holdTables } from './read-views.js';
import { pagesOf } from './table-pages.js';
import { damageFrom } from './unreadable.js';

/**
 * Every row of every table against the log, each projection at its own checkpoint: lag is no difference.
 * It only reads. Memory is flat, and the expected rows take about as much temporary disk as the tables.
 */
export async function* compareTables(
  { settings, log }: Pick<LedgerServices, 'settings' | 'log'>,
  { onProgress }: { readonly onProgress?: OnProgress } = {},
): AsyncGenerator<TableDifference> {
  const views = createReadViews(settings);
  const expected = new ExpectedTables(PROJECTIONS.flatMap(({ tables }) => tables));
  try {
    const positions = new Map<Projection, number>();
    for (const projection of PROJECTIONS) {
      try {
        const db = await views.of(projection.database);
        await holdTables(db, projection);
        positions.set(projection, (await verifiedStanding(log, db, projection)).checkpoint.position);
      } catch (error) {
        // A checkpoint that is lost, or is of another log, leaves nothing to compare its tables with.
        yield damageFrom(error, projection);
      }
    }
    // Half of the progress is reading the log, and half is reading the tables.
    const half = Math.max(0, ...positions.values());
    await expected
      .fill(log, positions, (position) => onProgress?.(position, 2 * half))
      .catch(throwUnavailable);
    const tables = [...positions.keys()].flatMap((each) =>
      each.tables.map((table) => [each, table] as const),
    );
    for (const [index, [projection, table]] of tables.entries()) {
      yield* compareTable(await views.of(projection.database), projection, table, expected.rowsOf(table));
      onProgress?.(half + Math.floor((half * (index + 1)) / tables.length), 2 * half);
    }
  } finally {
    await views.close();
    expected.close();
  }
}

/** Merges two lists that are both in key order. */
async function* compareTable(
  db: Knex,
  projection: Projection,
  table: Table,
  expected: Generator<PackedRow, undefined>,
): AsyncGenerator<TableDifference> {
  const between = (packed: PackedRow | undefined, actual?: Cell[]): TableDifference[] => {
    const wanted = packed && { row: rowFrom(table, packed), groupId: String(packed.at(-1)) };
    return differencesOf(projection, table, wanted, actual && rowFrom(table, actual));
  };
  let next = expected.next().value;
  try {
    for await (const page of pagesOf(db, table)) {
      for (const actual of page) {
        for (; next && keyOrder(table, next, actual) < 0; next = expected.next().value) yield* between(next);
        const twin = next && keyOrder(table, next, actual) === 0 ? next : undefined;
        if (!twin || actual.some((cell, index) => cell !== twin[index])) yield* between(twin, actual);
        if (twin) next = expected.next().value;
      }
      await yieldToTimers();
    }
    for (; next; next = expected.next().value) yield* between(next);
  } catch (error) {
    yield damageFrom(error, projection, table.name);
  } finally {
    expected.return(undefined);
  }
}
