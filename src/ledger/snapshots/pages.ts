import { hash } from 'node:crypto';
import { LedgerError } from '../../domain/errors.js';
import { say } from './wording.js';

/** A page's number and its checksum. Whatever holds one has been checked itself, so no other text can pass for the page. */
export type PageRef = string;

/** Any search of a map may pass through an `index`. Only the reader of one of its entries needs any other page. */
export type PageKind = 'index' | 'entries';

/** The pages of one snapshot. */
export interface Pages {
  /** Gives what `parse` makes of the page, which may be cached and must not be changed. It throws `PageLostError`. */
  read<Parsed extends object>(ref: PageRef, parse: (text: string) => Parsed): Parsed;
}

/** The same, while a snapshot is being saved. */
export interface WritablePages {
  readonly pages: Pages;
  readonly limits: PageLimits;
  write(text: string, kind: PageKind): PageRef;
  /** Says that the new snapshot no longer needs the page. */
  free(ref: PageRef): void;
}

export interface PageLimits {
  /** The most text of a map that stays in the snapshot itself. */
  readonly inlineChars: number;
  readonly pageChars: number;
  /** No list's page takes more items, whatever its order asks for. */
  readonly itemsPerPage: number;
}

/** The write path answers this by folding the stream again. Outside it, only a reader of the catalog's old days can meet it. */
export class PageLostError extends LedgerError {
  constructor() {
    super('LEDGER_UNAVAILABLE', say.pageLost());
  }
}

/** 96 bits of SHA-256. */
export function checksumOf(text: string): string {
  return hash('sha256', text, 'base64url').slice(0, 16);
}

export function refOf(page: number, text: string): PageRef {
  return `${page}:${checksumOf(text)}`;
}

export function numberOf(ref: PageRef): number {
  return parseInt(ref);
}
