import { partitionPoint } from './sorted.js';
import type { UndoLog } from './undo-log.js';

/** How the items of one kind of list compare. A snapshot finds it again by its name. */
export interface ListOrder<Key> {
  readonly name: string;
  readonly itemsPerPage: number;
  isBefore(a: Key, b: Key): boolean;
  /** Only the part of an item that `isBefore` reads. */
  keyOf(item: Key): Key;
}

export const AS_ADDED: ListOrder<unknown> = {
  name: 'as added',
  itemsPerPage: 128,
  isBefore: () => false,
  keyOf: () => null,
};

/** Stands in a list for consecutive entries that a snapshot has taken out of memory. */
export abstract class ListPage<Item, Key> {
  /** Of the items, those of its inner pages included. */
  abstract readonly count: number;
  abstract readonly greatest: Key;
  abstract read(): readonly ListEntry<Item, Key>[];
}

export type ListEntry<Item, Key> = Item | ListPage<Item, Key>;

export interface ReadonlyLongList<Item, Key = unknown> extends Iterable<Item> {
  readonly length: number;
  last(): Item | undefined;
  from(key: Key): Iterable<Item>;
  reversed(): Iterable<Item>;
  slice(from: number, to: number): Item[];
}

/** Spent entries are let go once there are this many, and they are half the list. */
const COMPACT_AFTER = 32;

/**
 * A list that may grow for ever. A snapshot moves most of its items out of memory, and a plain fold keeps them all.
 * Either way it gives the same answers. An item must be replaced, and never changed in place.
 */
export class LongList<Item extends Key, Key = unknown> implements ReadonlyLongList<Item, Key> {
  /** Pages whose entries have come back into the list, so that the next snapshot can delete them. */
  unpacked: ListPage<Item, Key>[] | undefined = undefined;
  /** The entries before this one are spent. Shifting a long list would make a trade's cost grow with its account. */
  start = 0;
  /** How many more items there are than entries. */
  surplus = 0;

  constructor(
    readonly order: ListOrder<Key>,
    public entries: ListEntry<Item, Key>[] = [],
  ) {
    this.repack(entries);
  }

  get length(): number {
    return this.entriesInMemory + this.surplus;
  }

  get entriesInMemory(): number {
    return this.entries.length - this.start;
  }

  last(): Item | undefined {
    const entry = this.entriesInMemory > 0 ? this.entries.at(-1) : undefined;
    if (!isPage(entry)) return entry;
    const [last] = backwards([entry], 0);
    return last;
  }

  [Symbol.iterator](): Generator<Item> {
    return forwards(this.entries, this.start);
  }

  /** The items that are not before a key. The list need not be sorted. */
  from(key: Key): Generator<Item> {
    return forwards(this.entries, this.start, (other: Key) => this.order.isBefore(other, key));
  }

  reversed(): Generator<Item> {
    return backwards(this.entries, this.start);
  }

  slice(from: number, to: number): Item[] {
    return between(this.standing(), from, to);
  }

  push(item: Item, undo: UndoLog): void {
    undo.insert(this.entries, this.entries.length, item);
  }

  replaceLast(item: Item, undo: UndoLog): void {
    while (isPage(this.entries.at(-1))) this.#unpack(this.entries.length - 1, undo);
    undo.assign(this.entries, this.entries.length - 1, item);
  }

  replaceAll(items: Item[], undo: UndoLog): void {
    for (const page of pagesAmong(this.entries)) this.#noteUnpacked(page, undo);
    this.#become(items, 0, undo);
  }

  /** In a sorted list: the item with that key. */
  get(key: Key): Item | undefined {
    const isBefore = (entry: ListEntry<Item, Key>): boolean => this.order.isBefore(greatestOf(entry), key);
    let entry: ListEntry<Item, Key> | undefined =
      this.entries[partitionPoint(this.entries, isBefore, this.start)];
    while (isPage(entry)) {
      const inner: readonly ListEntry<Item, Key>[] = entry.read();
      entry = inner[partitionPoint(inner, isBefore)];
    }
    return entry === undefined || this.order.isBefore(key, entry) ? undefined : entry;
  }

  /** In a sorted list: adds the item, or replaces the one with its key. Tells whether others had to shift. */
  put(item: Item, undo: UndoLog): boolean {
    const index = this.#placeOf(item, undo);
    if (this.#hasAt(index, item)) {
      undo.assign(this.entries, index, item);
      return false;
    }
    undo.insert(this.entries, index, item);
    return index < this.entries.length - 1;
  }

  /** In a sorted list: takes out the item with that key, if there is one. Tells whether others had to shift. */
  remove(key: Key, undo: UndoLog): boolean {
    const index = this.#placeOf(key, undo);
    if (!this.#hasAt(index, key)) return false;
    if (index > this.start) {
      undo.remove(this.entries, index);
      return index < this.entries.length;
    }
    const start = index + 1;
    if (start < COMPACT_AFTER || start * 2 < this.entries.length) undo.assign(this, 'start', start);
    else this.#become(this.entries.slice(start), this.surplus, undo);
    return false;
  }

  copy(): LongList<Item, Key> {
    return new LongList(this.order, this.standing());
  }

  /** For a snapshot: the entries that are not spent. */
  standing(): ListEntry<Item, Key>[] {
    return this.entries.slice(this.start);
  }

  /** For a snapshot: takes the same items in other pages. */
  repack(entries: ListEntry<Item, Key>[]): void {
    this.entries = entries;
    this.start = 0;
    this.surplus = countOf(entries) - entries.length;
    this.unpacked = undefined;
  }

  #become(entries: ListEntry<Item, Key>[], surplus: number, undo: UndoLog): void {
    undo.assign(this, 'entries', entries);
    undo.assign(this, 'start', 0);
    undo.assign(this, 'surplus', surplus);
  }

  /** Of the first item that is not before the key. It is brought into memory. */
  #placeOf(key: Key, undo: UndoLog): number {
    const isBefore = (entry: ListEntry<Item, Key>): boolean => this.order.isBefore(greatestOf(entry), key);
    for (;;) {
      const index = partitionPoint(this.entries, isBefore, this.start);
      if (!isPage(this.entries[index])) return index;
      this.#unpack(index, undo);
    }
  }

  #hasAt(index: number, key: Key): boolean {
    return index < this.entries.length && !this.order.isBefore(key, this.entries[index] as Item);
  }

  #unpack(index: number, undo: UndoLog): void {
    const page = this.entries[index] as ListPage<Item, Key>;
    const inner = page.read();
    this.#noteUnpacked(page, undo);
    undo.expand(this.entries, index, inner);
    undo.assign(this, 'surplus', this.surplus + 1 - inner.length);
  }

  #noteUnpacked(page: ListPage<Item, Key>, undo: UndoLog): void {
    undo.insert((this.unpacked ??= []), this.unpacked.length, page);
  }
}

function isPage<Item, Key>(entry: ListEntry<Item, Key> | undefined): entry is ListPage<Item, Key> {
  return entry instanceof ListPage;
}

export function greatestOf<Item extends Key, Key>(entry: ListEntry<Item, Key>): Key {
  return isPage(entry) ? entry.greatest : entry;
}

export function countOf<Item, Key>(entries: readonly ListEntry<Item, Key>[]): number {
  let count = 0;
  for (const entry of entries) count += isPage(entry) ? entry.count : 1;
  return count;
}

function* forwards<Item extends Key, Key>(
  entries: readonly ListEntry<Item, Key>[],
  start: number,
  isSkipped?: (key: Key) => boolean,
): Generator<Item> {
  for (let index = start; index < entries.length; index++) {
    const entry = entries[index] as ListEntry<Item, Key>;
    if (isSkipped?.(greatestOf(entry))) continue;
    if (isPage(entry)) yield* forwards(entry.read(), 0, isSkipped);
    else yield entry;
  }
}

function* backwards<Item, Key>(entries: readonly ListEntry<Item, Key>[], start: number): Generator<Item> {
  for (let index = entries.length - 1; index >= start; index--) {
    const entry = entries[index] as ListEntry<Item, Key>;
    if (isPage(entry)) yield* backwards(entry.read(), 0);
    else yield entry;
  }
}

function between<Item, Key>(entries: readonly ListEntry<Item, Key>[], from: number, to: number): Item[] {
  const items: Item[] = [];
  let at = 0;
  for (const entry of entries) {
    const end = at + (isPage(entry) ? entry.count : 1);
    if (end > from && at < to)
      for (const item of isPage(entry) ? between(entry.read(), from - at, to - at) : [entry])
        items.push(item);
    at = end;
  }
  return items;
}

function pagesAmong<Item, Key>(entries: readonly ListEntry<Item, Key>[]): ListPage<Item, Key>[] {
  return entries.flatMap((entry) => (isPage(entry) ? [entry, ...pagesAmong(entry.read())] : []));
}
