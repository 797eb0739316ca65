import { isDeepStrictEqual } from 'node:util';
import type { Catalog } from '../domain/catalog/catalog.js';
import type { Caller } from '../ledger/caller.js';
import type { LedgerParts } from '../parts.js';
import type { Aftermath, ImportOptions, OnImportProgress } from './schemas.js';
import type { Columns, Problems, RowOf } from './sheet/index.js';

export interface Job {
  readonly parts: LedgerParts;
  readonly options: ImportOptions;
  readonly caller: Caller;
  readonly onProgress: OnImportProgress;
}

export interface Checking extends Job {
  readonly catalog: Catalog;
  /** One problem refuses the whole file. */
  readonly problems: Problems;
  readonly warn: (warning: string) => void;
}

/** What a checked file would do. */
export interface Plan {
  /** In rows. */
  readonly changed: number;
  store(): Promise<void>;
  aftermath?(): Promise<Aftermath>;
}

/** One kind of file: its columns, and how its rows become commands. */
export interface Kind<Of extends Columns = Columns> {
  readonly columns: Of;
  /** Columns that such files usually have, and that are passed over without a warning. */
  readonly unused?: readonly string[];
  check(rows: RowOf<Of>[], checking: Checking): Plan | Promise<Plan>;
}

export function defineKind<Of extends Columns>(kind: Kind<Of>): Kind {
  return kind;
}

export interface Numbered {
  readonly row: number;
}

export type Some<Item> = [Item, ...Item[]];

export function groupBy<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
  groups = new Map<Key, Some<Item>>(),
): Map<Key, Some<Item>> {
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}

export function slices<Item>(items: readonly Item[], size: number): Some<Item>[] {
  const count = Math.ceil(items.length / size);
  return Array.from(
    { length: count },
    (_, index) => items.slice(index * size, (index + 1) * size) as Some<Item>,
  );
}

/**
 * The first row for each key. One that says something else under the same key is a problem. So is an exact
 * copy of a row that moves shares, since it may have been meant as a second one.
 */
export function oneRowEach<Row extends Numbered>(
  rows: readonly Row[],
  keyOf: (row: Row) => string,
  { problems, column, copies }: { problems: Problems; column: string; copies: 'dropped' | 'refused' },
): Row[] {
  const firsts = new Map<string, Row>();
  for (const row of rows) {
    const first = firsts.get(keyOf(row));
    if (!first) firsts.set(keyOf(row), row);
    else if (copies === 'refused' || !isDeepStrictEqual(first, { ...row, row: first.row })) {
      problems.add(row.row, column, `is already in row ${first.row}. Keep one of the two`);
    }
  }
  return [...firsts.values()];
}

export function isKnownProduct(
  row: Numbered & { product_id: string },
  { catalog, problems }: Checking,
): boolean {
  if (catalog.products.has(row.product_id)) return true;
  problems.add(row.row, 'product_id', `there is no product ${row.product_id}. Import the products first`);
  return false;
}
