import { LRUCache } from 'lru-cache';
import type { DamageList } from '../../stores/log/damage.js';
import type { SnapshotStore } from '../../stores/snapshots/snapshot-store.js';
import type { PageLimits, PageRef } from './pages.js';

const KIB = 1024;

export const MAX_LOSSES = 3;

export interface SnapshotLimits extends PageLimits {
  /** A shorter stream gets no snapshot. Most accounts are short, and are folded in about a millisecond. */
  readonly firstAfterBytes: number;
  /** The events between one snapshot and the next, which a start after a crash has to fold. */
  readonly everyBytes: number;
  /** The same, as a multiple of the last snapshot's size, so that saving a large one costs no more for each event. */
  readonly everyTimesSize: number;
  readonly cacheBytes: number;
  /** How much of the catalog's newest days and income a start reads. That is a month's for 1,000 funds. */
  readonly heldChars: number;
}

/** A conversion's events take about 3 KiB. */
export const LIMITS: SnapshotLimits = {
  firstAfterBytes: 96 * KIB,
  everyBytes: 72 * KIB,
  everyTimesSize: 2,
  cacheBytes: 64 * KIB * KIB,
  heldChars: 4 * KIB * KIB,
  inlineChars: 2 * KIB,
  pageChars: 8 * KIB,
  itemsPerPage: 128,
};

interface Options {
  /** A damaged stream must be read from its start, so it has no snapshot. */
  readonly damage?: DamageList | undefined;
  readonly limits?: SnapshotLimits | undefined;
  readonly isReadOnly?: boolean;
  readonly onFailure?: (error: unknown) => void;
}

/** What the snapshots of all the streams of one process share. */
export class Snapshots {
  /** Counts the pages that could not be read. Work during which it rises is void, whoever caught the error. */
  lostPages = 0;
  /** By stream, the checksum of a snapshot that has lost a page, and that must not be loaded again. */
  readonly rejected = new Map<string, string | undefined>();
  readonly cache: LRUCache<PageRef, object>;
  readonly limits: SnapshotLimits;

  constructor(
    readonly store: SnapshotStore,
    readonly options: Options = {},
  ) {
    this.limits = options.limits ?? LIMITS;
    this.cache = new LRUCache({ maxSize: this.limits.cacheBytes });
  }

  /** What to start from after losing that many pages in a row: a newer snapshot, a new one, and at last none. */
  after(losses: number): Snapshots | undefined {
    return losses < MAX_LOSSES ? this : undefined;
  }

  /** For a dry run, whose streams are not the log's. */
  readOnly(): Snapshots {
    return new Snapshots(this.store, { ...this.options, isReadOnly: true });
  }
}
