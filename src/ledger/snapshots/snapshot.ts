import type { StreamHead } from '../../stores/log/envelope.js';
import type { PageWriter, StoredSnapshot } from '../../stores/snapshots/snapshot-store.js';
import { HeldPages, type PageList } from './held-pages.js';
import {
  checksumOf,
  numberOf,
  PageLostError,
  refOf,
  type PageKind,
  type PageRef,
  type Pages,
} from './pages.js';
import { loadState, saveState } from './saved-state.js';
import { FORMAT } from './shape.js';
import type { Snapshots } from './snapshots.js';

export interface Folded<State> {
  readonly state: State;
  readonly head: StreamHead;
}

/** Parsed, a page takes about this many bytes for each of its characters. */
const BYTES_PER_CHAR = 1.5;

/**
 * Ties one folded state to its stream's snapshot. Each snapshot is saved only upon the one that its state came from,
 * so processes that share a store never mix their pages: whoever comes second loads the other's.
 */
export class Snapshot<State> implements Pages {
  /** The state refers to pages that are gone, or may be. It must be loaded or folded again. */
  isSpent = false;
  /** Of the snapshot that was in the store when this one last looked. */
  #checksum: string | undefined;
  /** The length of the snapshot that the state rests on, or zero if it was folded from the start. */
  #size = 0;
  #held: HeldPages | undefined;

  constructor(
    private readonly snapshots: Snapshots,
    private readonly stream: string,
    private readonly holdsPages = false,
  ) {}

  /** What the store has, if it is whole and of this release. The caller must still find its head in the log. */
  load(): Folded<State> | undefined {
    const { store, rejected } = this.snapshots;
    const stored = store.snapshotOf(this.stream);
    this.#checksum = stored?.checksum;
    this.#size = 0;
    this.#held = undefined;
    if (!stored || stored.checksum === rejected.get(this.stream)) return undefined;
    rejected.delete(this.stream);
    if (stored.checksum !== this.#checksumOf(stored.body)) return undefined;
    const endOfList = stored.body.indexOf('\n');
    for (const [ref, kind] of JSON.parse(stored.body.slice(0, endOfList)) as PageList) {
      const text = this.#stored(ref);
      if (text === undefined) return (this.#held = undefined);
      this.#hold(ref, kind, text);
    }
    this.#size = stored.body.length;
    return loadState(stored.body.slice(endOfList + 1), this) as Folded<State>;
  }

  /** Says that what was loaded is not used. It is deleted, and so cannot hide damage from a later start either. */
  discard(): void {
    if (this.#checksum !== undefined) this.#replace((pages) => void pages.removeAll());
    this.#held = undefined;
    this.#size = 0;
  }

  get isOfDamagedStream(): boolean {
    return this.snapshots.options.damage?.has(this.stream) ?? false;
  }

  /** Given the size of the events since the last snapshot. A process that stops is worth a snapshot much sooner. */
  isDue(unsavedBytes: number, isStopping: boolean): boolean {
    const { firstAfterBytes, everyBytes, everyTimesSize } = this.snapshots.limits;
    const due = this.#size === 0 ? firstAfterBytes : Math.max(everyBytes, everyTimesSize * this.#size);
    return unsavedBytes >= (isStopping ? due / (this.#size === 0 ? 2 : 16) : due);
  }

  /** Tells whether it did. The state then keeps in memory only what the snapshot itself holds. */
  save({ state, head }: Folded<State>): boolean {
    if (this.isSpent || this.isOfDamagedStream) return false;
    const { limits, cache, rejected } = this.snapshots;
    const isSaved = this.#replace((writer) => {
      if (this.#size === 0) writer.removeAll();
      const freed: PageRef[] = [];
      const write = (text: string, kind: PageKind): PageRef => {
        const ref = refOf(writer.add(text), text);
        this.#hold(ref, kind, text);
        return ref;
      };
      const text = saveState({ state, head }, { pages: this, limits, write, free: (ref) => freed.push(ref) });
      for (const ref of freed) {
        writer.remove(numberOf(ref));
        cache.delete(ref);
        this.#held?.unlist(ref);
      }
      const body = `${JSON.stringify(this.#held?.list ?? [])}\n${text}`;
      this.#size = body.length;
      return { checksum: this.#checksumOf(body), body };
    });
    if (isSaved) rejected.delete(this.stream);
    return isSaved;
  }

  read<Parsed extends object>(ref: PageRef, parse: (text: string) => Parsed): Parsed {
    const { cache, rejected } = this.snapshots;
    const cached = cache.get(ref);
    if (cached) return cached as Parsed;
    const text = this.#held?.textOf(ref) ?? this.#stored(ref);
    if (text === undefined) {
      this.isSpent = true;
      this.snapshots.lostPages++;
      rejected.set(this.stream, this.#checksum);
      throw new PageLostError();
    }
    const parsed = parse(text);
    cache.set(ref, parsed, { size: Math.ceil(BYTES_PER_CHAR * text.length) + 200 });
    return parsed;
  }

  #hold(ref: PageRef, kind: PageKind, text: string): void {
    if (this.holdsPages) (this.#held ??= new HeldPages(this.snapshots.limits.heldChars)).add(ref, kind, text);
  }

  #stored(ref: PageRef): string | undefined {
    const text = this.snapshots.store.page(numberOf(ref));
    return typeof text === 'string' && refOf(numberOf(ref), text) === ref ? text : undefined;
  }

  #replace(work: (pages: PageWriter) => StoredSnapshot | undefined): boolean {
    const { store, options } = this.snapshots;
    if (options.isReadOnly) return false;
    let checksum: string | undefined;
    try {
      const outcome = store.replace(this.stream, this.#checksum, (pages) => {
        const snapshot = work(pages);
        checksum = snapshot?.checksum;
        return snapshot;
      });
      if (outcome === 'saved') this.#checksum = checksum;
      else if (outcome !== 'busy') this.isSpent = true;
      return outcome === 'saved';
    } catch (error) {
      // A save follows an append, so its failure must not reach the caller.
      this.isSpent = true;
      if (!(error instanceof PageLostError)) options.onFailure?.(error);
      return false;
    }
  }

  #checksumOf(body: string): string {
    return checksumOf(`${FORMAT}\n${this.stream}\n${body}`);
  }
}
