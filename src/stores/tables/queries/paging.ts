import type { Knex } from 'knex';
import { z } from 'zod';
import { indexName } from '../../../../migrations/create-table.js';
import type { Cell, Row, Table } from '../../../../projections/projection.js';
import { dateField, keyField } from '../../../domain/fields.js';
import { decodeCursor, encodeCursor, type Page } from '../../../domain/paging.js';
import { engineOf } from '../sql/database.js';
import { whereBeyond } from '../sql/where-beyond.js';

const CURSOR_PARTS = { date: dateField, instant: z.iso.datetime(), id: keyField, integer: z.int() };

/** Columns that together tell any two rows apart, most significant first. */
export interface Ordering {
  readonly columns: Readonly<Record<string, keyof typeof CURSOR_PARTS>>;
  readonly direction: 'asc' | 'desc';
}

interface PageRequest {
  readonly cursor?: string | undefined;
  readonly limit: number;
  /** Inclusive bounds on the first column of the ordering. */
  readonly from?: string | undefined;
  readonly to?: string | undefined;
}

/** The index is named, because a planner without statistics may choose one that reads the whole table. */
export function scan(db: Knex, table: Table, index?: string): Knex.QueryBuilder {
  if (index === undefined) return db(table.name);
  const hint = engineOf(db) === 'mysql' ? 'FORCE INDEX (??)' : 'INDEXED BY ??';
  return db.queryBuilder().from(db.raw(`?? ${hint}`, [table.name, indexName(table.name, index)]));
}

/** The conditions that were given. */
export function given(conditions: Readonly<Record<string, string | undefined>>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(conditions).filter(([, value]) => value !== undefined));
}

/**
 * One page of the union of `branches`, which share no row. Each is read in the order of its index, from the
 * cursor on, so a page costs the same wherever it lies.
 */
export async function readPage(
  db: Knex,
  branches: readonly Knex.QueryBuilder[],
  ordering: Ordering,
  request: PageRequest,
): Promise<Page<Row>> {
  const columns = Object.keys(ordering.columns);
  const parts: z.ZodType<Cell>[] = Object.values(ordering.columns).map((kind) => CURSOR_PARTS[kind]);
  const after = decodeCursor(request.cursor, z.tuple(parts as [z.ZodType<Cell>]));
  const rows: Row[] = [];
  for (const branch of branches) {
    narrow(db, branch, ordering, request, after);
    const order = columns.map((column) => ({ column, order: ordering.direction }));
    rows.push(...((await branch.orderBy(order).limit(request.limit + 1)) as Row[]));
  }
  rows.sort((a, b) => compare(columns, a, b) * (ordering.direction === 'asc' ? 1 : -1));
  const last = rows.length > request.limit ? rows[request.limit - 1] : undefined;
  const next = last ? encodeCursor(columns.map((column) => last[column])) : null;
  return { items: rows.slice(0, request.limit), next };
}

/** The rows of a page as items, without the columns that only order them. */
export function itemsOf<Item>(page: Page<Row>, toItem: (row: Row) => object): Page<Item> {
  return { items: page.items.map(toItem) as Item[], next: page.next };
}

function narrow(
  db: Knex,
  query: Knex.QueryBuilder,
  ordering: Ordering,
  { from, to }: PageRequest,
  after: Cell[] | undefined,
): void {
  const columns = Object.keys(ordering.columns);
  const [first = ''] = columns;
  const isRising = ordering.direction === 'asc';
  // Given two bounds on one side, SQLite may seek to the looser, so one that the cursor implies is left out.
  const reached = after && String(after[0]);
  if (from && !(isRising && reached && reached >= from)) query.where(first, '>=', from);
  if (to && !(!isRising && reached && reached <= to)) query.where(first, '<=', to);
  if (after) whereBeyond(db, query, columns, isRising ? '>' : '<', after);
}

function compare(columns: readonly string[], a: Row, b: Row): number {
  const column = columns.find((name) => a[name] !== b[name]);
  if (column === undefined) return 0;
  return (a[column] ?? '') < (b[column] ?? '') ? -1 : 1;
}
