import { distance } from 'fastest-levenshtein';

export const MILLION = 1_000_000;

export interface Similar<Value> {
  readonly value: Value;
  /** The similarity is `same / longer`. */
  readonly same: number;
  readonly longer: number;
}

interface Indexed<Value> {
  readonly text: string;
  readonly value: Value;
}

/** One of the pieces that every text of some length is cut into, and the texts by what they have there. */
interface Piece<Value> {
  readonly start: number;
  readonly length: number;
  readonly texts: Map<string, Indexed<Value>[]>;
}

/**
 * Finds every text within an edit distance of a query, without comparing it with them all. A text that may
 * differ by k edits is cut into k + 1 pieces: one of them must then stand unchanged in the query, at most
 * k places from its own position.
 */
export class SimilarityIndex<Value> {
  readonly #piecesByLength = new Map<number, Piece<Value>[]>();

  /** The threshold is in millionths, so that comparing with it is exact. */
  constructor(private readonly threshold: number) {}

  add(text: string, value: Value): void {
    const indexed = { text, value };
    for (const { start, length, texts } of this.#piecesOf(text.length)) {
      const key = text.slice(start, start + length);
      const sharing = texts.get(key);
      if (sharing) sharing.push(indexed);
      else texts.set(key, [indexed]);
    }
  }

  /** A text may be given more than once. */
  search(query: string): Similar<Value>[] {
    const found: Similar<Value>[] = [];
    for (const [length, pieces] of this.#piecesByLength) {
      const longer = Math.max(length, query.length);
      const maxEdits = Math.floor((longer * (MILLION - this.threshold)) / MILLION);
      const growth = query.length - length;
      if (Math.abs(growth) > maxEdits) continue;
      for (const piece of pieces) {
        for (let shift = -maxEdits; shift <= maxEdits; shift++) {
          const start = piece.start + shift;
          // Moving the piece takes edits before it, and making up the length takes more after it.
          if (start < 0 || Math.abs(shift) + Math.abs(growth - shift) > maxEdits) continue;
          for (const { text, value } of piece.texts.get(query.slice(start, start + piece.length)) ?? []) {
            const edits = distance(query, text);
            if (edits <= maxEdits) found.push({ value, same: longer - edits, longer });
          }
        }
      }
    }
    return found;
  }

  #piecesOf(length: number): Piece<Value>[] {
    let pieces = this.#piecesByLength.get(length);
    if (!pieces) {
      // The longest query that can match allows the most edits. An empty piece matches any query.
      const count = Math.min(length, Math.floor((length * (MILLION - this.threshold)) / this.threshold)) + 1;
      pieces = Array.from({ length: count }, (_, index) => {
        const start = Math.floor((index * length) / count);
        return { start, length: Math.floor(((index + 1) * length) / count) - start, texts: new Map() };
      });
      this.#piecesByLength.set(length, pieces);
    }
    return pieces;
  }
}
