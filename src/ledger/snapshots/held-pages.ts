import type { PageKind, PageRef } from './pages.js';

/** The pages that a snapshot names, to be read and checked as soon as it is loaded. */
export type PageList = readonly (readonly [PageRef, PageKind])[];

/**
 * The pages that the catalog keeps in memory, since its readers outside the write path cannot start again if one is
 * lost. They are those that daily work reads, and that another process may replace: the indexes and the newest entries.
 */
export class HeldPages {
  /** It keeps a page that has been replaced, since a copy of the catalog may still refer to it. */
  readonly #texts = new Map<PageRef, string>();
  /** Oldest first. */
  readonly #listed = new Map<PageRef, PageKind>();
  #entryChars = 0;

  constructor(private readonly maxEntryChars: number) {}

  get list(): PageList {
    return [...this.#listed];
  }

  textOf(ref: PageRef): string | undefined {
    return this.#texts.get(ref);
  }

  add(ref: PageRef, kind: PageKind, text: string): void {
    this.#texts.set(ref, text);
    this.#listed.set(ref, kind);
    if (kind === 'entries') this.#entryChars += text.length;
    for (const [oldest, itsKind] of this.#listed) {
      if (this.#entryChars <= this.maxEntryChars) return;
      if (itsKind === 'index') continue;
      this.unlist(oldest);
      this.#texts.delete(oldest);
    }
  }

  unlist(ref: PageRef): void {
    if (this.#listed.get(ref) === 'entries') this.#entryChars -= this.#texts.get(ref)?.length ?? 0;
    this.#listed.delete(ref);
  }
}
