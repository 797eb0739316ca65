export interface StoredSnapshot {
  readonly checksum: string;
  readonly body: string;
}

/** Changes the pages of one stream. */
export interface PageWriter {
  /** Gives the new page's number. */
  add(text: string): number;
  remove(page: number): void;
  removeAll(): void;
}

/**
 * `superseded`: another snapshot of the stream has been stored. `busy`: nothing can be written now.
 * `failed`: the pages that were added may be lost. Only after `saved` and `failed` has the work been called.
 */
export type SaveOutcome = 'saved' | 'superseded' | 'busy' | 'failed';

/**
 * Keeps each stream's newest snapshot, and the pages that it refers to. It may lose, mix up or alter any of them, so
 * whoever reads one checks it. Every call is synchronous, and none waits for a lock or a sync.
 */
export interface SnapshotStore {
  snapshotOf(stream: string): StoredSnapshot | undefined;
  page(page: number): string | undefined;
  /** Stores what `work` gives, if the stream's snapshot still has the checksum that is expected. */
  replace(
    stream: string,
    expected: string | undefined,
    work: (pages: PageWriter) => StoredSnapshot | undefined,
  ): SaveOutcome;
  close(): void;
}
