import { setImmediate as letOthersRun } from 'node:timers/promises';
import { slices } from '../../domain/slices.js';
import type { Some } from '../../domain/slices.js';
import { eachInChunks } from '../../ledger/in-chunks.js';
import { groupBy } from './rows.js';

/** A turn is then some tens of milliseconds' work: how long an import may keep a server from its requests. */
const ROWS_PER_COMMAND = 2;
const GROUPED_PER_TURN = 50_000;

/** Starts a turn's items at once, so that they share a commit, and lets other work run between turns. */
export async function inTurns<Item>(
  items: Iterable<Item>,
  rowsOf: (item: Item) => number,
  work: (item: Item) => Promise<void>,
): Promise<void> {
  await eachInChunks(items, work, (item) => rowsOf(item) / ROWS_PER_COMMAND);
}

/** `groupBy` for a whole file. */
export async function groupInTurns<Item, Key>(
  items: readonly Item[],
  keyOf: (item: Item) => Key,
): Promise<Map<Key, Some<Item>>> {
  const groups = new Map<Key, Some<Item>>();
  for (const some of slices(items, GROUPED_PER_TURN)) {
    groupBy(some, keyOf, groups);
    await letOthersRun();
  }
  return groups;
}
