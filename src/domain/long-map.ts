import type { UndoLog } from './undo-log.js';

/** The entries that a snapshot has taken out of a map. They never change. */
export interface SavedEntries<Value> {
  readonly bytesInMemory: number;
  get(key: string): Value | undefined;
  keys(): Iterable<string>;
}

export interface ReadonlyLongMap<Value> extends Iterable<[string, Value]> {
  get(key: string): Value | undefined;
  has(key: string): boolean;
  keys(): string[];
  values(): Iterable<Value>;
}

/**
 * A map that may grow for ever. A snapshot moves its entries out of memory, and a plain fold keeps them all. Either
 * way it gives the same answers. A value must be replaced, and never changed in place.
 */
export class LongMap<Value extends NonNullable<unknown>> implements ReadonlyLongMap<Value> {
  /** What has changed since the last snapshot. Null hides a saved entry. Most maps stay empty, and never need one. */
  recent: Map<string, Value | null> | undefined = undefined;

  constructor(public saved?: SavedEntries<Value>) {}

  get(key: string): Value | undefined {
    const value = this.recent?.get(key);
    return value === undefined ? this.saved?.get(key) : (value ?? undefined);
  }

  has(key: string): boolean {
    return this.get(key) !== undefined;
  }

  set(key: string, value: Value, undo: UndoLog): void {
    undo.set((this.recent ??= new Map<string, Value | null>()), key, value);
  }

  delete(key: string, undo: UndoLog): void {
    if (this.saved?.get(key) !== undefined)
      undo.set((this.recent ??= new Map<string, Value | null>()), key, null);
    else if (this.recent) undo.delete(this.recent, key);
  }

  /** In byte order, so that no answer depends on which entries are in memory. */
  keys(): string[] {
    const keys = new Set(this.saved?.keys());
    for (const [key, value] of this.recent ?? []) {
      if (value === null) keys.delete(key);
      else keys.add(key);
    }
    return [...keys].sort();
  }

  *values(): Generator<Value> {
    for (const [, value] of this) yield value;
  }

  *[Symbol.iterator](): Generator<[string, Value]> {
    for (const key of this.keys()) yield [key, this.get(key) as Value];
  }

  copy(): LongMap<Value> {
    const copy = new LongMap(this.saved);
    copy.recent = this.recent && new Map(this.recent);
    return copy;
  }
}
