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
  const [ours, theirs] = [partsOf(a), partsOf(b)];
  for (const name in ours) {
    const path = firstDifference(ours[name], theirs[name]);
    if (path) return [name, ...path];
  }
  for (const name in theirs) if (theirs[name] !== undefined && ours[name] === undefined) return [name];
  return undefined;
}

function partsOf(value: object): Record<string, unknown> {
  if (value instanceof Map || value instanceof LongMap)
    return Object.fromEntries(value) as Record<string, unknown>;
  return (value instanceof Set || value instanceof LongList ? [...value] : value) as Record<string, unknown>;
}
