import { Decimal } from '../../domain/decimal.js';
import { LongList } from '../../domain/long-list.js';
import { LongMap } from '../../domain/long-map.js';
import { recordedHash } from '../../stores/log/envelope.js';
import type { StoredEvent } from '../../stores/log/event-log.js';
import { PageLostError } from './pages.js';
import { Snapshot } from './snapshot.js';
import type { Snapshots } from './snapshots.js';

/** Takes the last event of each decision, and the state that an audit has folded up to it. Names a field that differs. */
export type Comparison = (last: StoredEvent, folded: unknown) => string | undefined;

/**
 * Nothing if the stream has no snapshot that would be used. One that has lost a page, or whose head the log lacks,
 * differs in nothing, since the write path finds that out for itself.
 */
export function comparisonWith(snapshots: Snapshots, stream: string): Comparison | undefined {
  const saved = new Snapshot(snapshots, stream).load();
  if (!saved) return undefined;
  return (last, folded) => {
    if (last.revision !== saved.head.revision || recordedHash(last) !== saved.head.hash) return undefined;
    try {
      return firstDifference(saved.state, folded)?.join('.');
    } catch (error) {
      if (error instanceof PageLostError) return undefined;
      throw error;
    } finally {
      // No other stream has these pages, so keeping them would only cost memory.
      snapshots.cache.clear();
    }
  };
}

/**
 * The path to the first place where two folded states differ, if they do. It reads long maps and lists as a trade
 * would. A map's order does not count, and neither does a field that is undefined.
 */
export function firstDifference(a: unknown, b: unknown): string[] | undefined {
  if (a === b) return undefined;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return [];
  if (Object.getPrototypeOf(a) !== Object.getPrototypeOf(b)) return [];
  if (a instanceof Decimal) return a.eq(b as Decimal) ? undefined : [];
  if (a instanceof LongList && a.length !== (b as typeof a).length) return ['length'];
  if (a instanceof Map || a instanceof LongMap) return differenceInMaps(a, b as typeof a);
  if (Array.isArray(a) || a instanceof Set || a instanceof LongList)
    return differenceInLists([...(a as Iterable<unknown>)], [...(b as Iterable<unknown>)]);
  const [ours, theirs] = [a as Record<string, unknown>, b as Record<string, unknown>];
  for (const name in ours) {
    const path = firstDifference(ours[name], theirs[name]);
    if (path) return [name, ...path];
  }
  for (const name in theirs) if (theirs[name] !== undefined && ours[name] === undefined) return [name];
  return undefined;
}

function differenceInMaps(a: Iterable<[unknown, unknown]>, b: typeof a): string[] | undefined {
  const unmatched = new Map(b);
  for (const [key, value] of a) {
    const path = firstDifference(value, unmatched.get(key));
    if (path) return [String(key), ...path];
    unmatched.delete(key);
  }
  for (const [key, value] of unmatched) if (value !== undefined) return [String(key)];
  return undefined;
}

function differenceInLists(a: readonly unknown[], b: readonly unknown[]): string[] | undefined {
  for (let index = 0; index < Math.max(a.length, b.length); index++) {
    const path = firstDifference(a[index], b[index]);
    if (path) return [String(index), ...path];
  }
  return undefined;
}
