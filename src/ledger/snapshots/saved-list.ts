import { countOf, greatestOf, ListPage, type ListOrder, type LongList } from '../../domain/long-list.js';
import { decode, encode, unknownClass } from './codec.js';
import type { PageRef, Pages, WritablePages } from './pages.js';

// A saved list is a tree that grows from below: enough items become a page, and enough pages a page of pages.
// Its first and last items stay in the snapshot itself, since those are the ones that trades change.

const PAGES_PER_PAGE = 16;

export type PageData = readonly [ref: PageRef, depth: number, count: number, greatest: unknown];

export class SavedPage extends ListPage<unknown, unknown> {
  readonly ref: PageRef;
  /** One for a page of items, and one more than its deepest inner page for any other. */
  readonly depth: number;
  readonly count: number;
  readonly greatest: unknown;

  constructor(
    [ref, depth, count, greatest]: PageData,
    private readonly pages: Pages,
  ) {
    super();
    this.ref = ref;
    this.depth = depth;
    this.count = count;
    this.greatest = greatest;
  }

  get data(): PageData {
    return [this.ref, this.depth, this.count, this.greatest];
  }

  read(): readonly unknown[] {
    const { pages } = this;
    // The entries are cached for every reader of the page, so an inner page is tied to this reader only afterwards.
    const entries = pages.read(this.ref, parseEntries);
    return this.depth === 1
      ? entries
      : entries.map((entry) => (entry instanceof InnerPage ? new SavedPage(entry.data, pages) : entry));
  }
}

class InnerPage {
  constructor(readonly data: PageData) {}
}

/** Moves a list's full pages out of memory, and gives the entries that the snapshot is to hold. */
export function saveList(list: LongList<unknown>, writable: WritablePages): unknown[] {
  let entries = list.standing();
  for (let depth = 0; entries.some((entry) => depthOf(entry) >= depth); depth++)
    entries = packed(entries, depth, list.order, writable);
  for (const page of list.unpacked ?? []) writable.free((page as SavedPage).ref);
  list.repack(entries);
  return entries;
}

/** Makes a page of each full run of entries of one depth. Shallower ones that a change has left between them go with it. */
function packed(
  entries: readonly unknown[],
  depth: number,
  order: ListOrder<unknown>,
  writable: WritablePages,
): unknown[] {
  const most = Math.min(depth === 0 ? order.itemsPerPage : PAGES_PER_PAGE, writable.limits.itemsPerPage);
  const result: unknown[] = [];
  let runStart = 0;
  let inRun = 0;
  for (const [index, entry] of entries.entries()) {
    result.push(entry);
    if (depthOf(entry) > depth || index === 0 || index === entries.length - 1) inRun = 0;
    else if (depthOf(entry) === depth) {
      if (inRun === 0) runStart = result.length - 1;
      if (++inRun < most) continue;
      result.push(pageOf(result.splice(runStart), depth + 1, order, writable));
      inRun = 0;
    }
  }
  return result;
}

function pageOf(
  entries: unknown[],
  depth: number,
  order: ListOrder<unknown>,
  writable: WritablePages,
): SavedPage {
  const greatest = entries.map(greatestOf).reduce((a, b) => (order.isBefore(a, b) ? b : a));
  const text = encode(entries, {
    toData: (page) => (page instanceof SavedPage ? page.data : unknownClass(page)),
  });
  return new SavedPage(
    [writable.write(text, 'entries'), depth, countOf(entries), order.keyOf(greatest)],
    writable.pages,
  );
}

function parseEntries(text: string): unknown[] {
  return decode(text, { fromData: (data) => new InnerPage(data as PageData) }) as unknown[];
}

function depthOf(entry: unknown): number {
  return entry instanceof SavedPage ? entry.depth : 0;
}
