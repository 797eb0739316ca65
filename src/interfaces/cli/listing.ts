import { Option, type Command } from 'commander';
import type { Page } from '../../domain/paging.js';
import { print, printStream } from './output.js';

export interface ListingFlags {
  readonly limit?: string;
  readonly cursor?: string;
  readonly csv?: boolean;
}

interface Listing<Item> {
  readonly list: (page: { limit?: string | number; cursor?: string }) => Promise<Page<Item>>;
  readonly describe: (items: Item[]) => string;
  /** A function, since only a CSV list is worth loading its modules for. */
  readonly csv: () => Promise<{
    columns: readonly string[];
    rowOf?: (item: Item) => Record<string, unknown>;
  }>;
}

/** Adds the options of a list that may be too long to hold. */
export function asListing(command: Command): Command {
  return command
    .option('--limit <count>', 'the size of a page, up to 1000 (default: 100)')
    .option('--cursor <cursor>', 'the page after an earlier one')
    .addOption(new Option('--csv', 'every match, as CSV for Excel').conflicts(['json', 'limit', 'cursor']));
}

/** One page, or with `--csv` the whole list. */
export async function printListing<Item extends object>(
  { limit, cursor, csv: asCsv }: ListingFlags,
  { list, describe, csv }: Listing<Item>,
): Promise<void> {
  if (!asCsv) {
    const page = await list({ limit, cursor });
    return print(page, () => [
      describe(page.items),
      page.next !== null && `There are more: use --csv for all, or add --cursor ${page.next}`,
    ]);
  }
  const { csvLines } = await import('../responses/csv-output.js');
  const { allItems } = await import('../../domain/paging.js');
  const { columns, rowOf } = await csv();
  // A refusal must come before the header, or it would leave what looks like an empty list.
  await list({ limit: 1 });
  await printStream(csvLines<Item, Record<string, unknown>>(columns, allItems(list), rowOf));
}
