import { setImmediate as letOthersRun } from 'node:timers/promises';
import { groupBy, type Some } from './kind.js';

/** Some tens of milliseconds' work: how long an import may keep a server from its requests. */
const ROWS_PER_TURN = 2000;
const GROUPED_PER_TURN = 50_000;

/** Starts a turn's items at once, so that they share a commit, and lets other work run between turns. */
export async function inTurns<Item>(
  items: Iterable<Item>,
  rowsOf: (item: Item) => number,
  work: (item: Item) => Promise<void>,
): Promise<void> {
  let turn: Item[] = [];
  let rows = 0;
  for (const item of items) {
    turn.push(item);
    if ((rows += rowsOf(item)) < ROWS_PER_TURN) continue;
    await finish(turn.map(work));
    [turn, rows] = [[], 0];
  }
  await finish(turn.map(work));
}

/** Waits for all, so that nothing is still being stored once a failure is reported. */
async function finish(started: Promise<void>[]): Promise<void> {
  await Promise.allSettled(started);
  await Promise.all(started);
  await letOthersRun();
}

/** `groupBy` for a whole file. */
export async function groupInTurns<Item, Key>(
  items: readonly Item[],
  keyOf: (item: Item) => Key,
): Promise<Map<Key, Some<Item>>> {
  const groups = new Map<Key, Some<Item>>();
  for (let start = 0; start < items.length; start += GROUPED_PER_TURN) {
    groupBy(items.slice(start, start + GROUPED_PER_TURN), keyOf, groups);
    await letOthersRun();
  }
  return groups;
}
