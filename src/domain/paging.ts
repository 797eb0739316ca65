import { z } from 'zod';
import { validationFailed } from './errors.js';
import { parse } from './fields.js';
import { say } from './wording.js';

export interface Page<Item> {
  readonly items: Item[];
  /** The cursor of the next page, or null on the last. */
  readonly next: string | null;
}

export const MAX_PAGE_SIZE = 1000;

/** The fields that every list takes, from a query string or from a program. */
export const pageFields = {
  cursor: z.string().max(600).optional(),
  limit: z.coerce.number<number | string>().int().min(1).max(MAX_PAGE_SIZE).default(100),
};

export const pageQuerySchema = z.strictObject(pageFields);
export type PageQuery = z.input<typeof pageQuerySchema>;

/** Takes up to `limit` items, which start after the cursor, and points `next` at the last one's key. */
export function pageOf<Item>(
  rest: Iterable<Item>,
  limit: number,
  keyOf: (item: Item) => unknown,
): Page<Item> {
  const items: Item[] = [];
  for (const item of rest) {
    if (items.length === limit) return { items, next: encodeCursor(keyOf(items.at(-1) as Item)) };
    items.push(item);
  }
  return { items, next: null };
}

/** A page of a list that is at hand whole, and that grows only at its end. */
export function pageByIndex<Item>(
  all: { readonly length: number; slice(from: number, to: number): Item[] },
  query: PageQuery,
): Page<Item> {
  const { cursor, limit } = parse(pageQuerySchema, query);
  const start = decodeCursor(cursor, z.int().min(0)) ?? 0;
  return {
    items: all.slice(start, start + limit),
    next: start + limit < all.length ? encodeCursor(start + limit) : null,
  };
}

export function encodeCursor(key: unknown): string {
  return Buffer.from(JSON.stringify(key)).toString('base64url');
}

export function decodeCursor<Key>(cursor: string | undefined, keySchema: z.ZodType<Key>): Key | undefined {
  if (cursor === undefined) return undefined;
  try {
    return keySchema.parse(JSON.parse(Buffer.from(cursor, 'base64url').toString()));
  } catch {
    throw validationFailed({
      field: 'cursor',
      message: say.badCursor(),
    });
  }
}

/** Every item of a list, one page in memory at a time. */
export async function* allItems<Item>(
  list: (page: { cursor?: string; limit: number }) => Promise<Page<Item>>,
): AsyncGenerator<Item> {
  for (let cursor: string | undefined; ;) {
    const { items, next } = await list({ cursor, limit: MAX_PAGE_SIZE });
    yield* items;
    if (next === null) return;
    cursor = next;
  }
}
