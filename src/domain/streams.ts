import type { CustomerId, ProductId } from './units.js';

export const CATALOG_STREAM = 'catalog';

/** Marks the start and the end of a restore. It is about this copy of the log, and no part of the history. */
export const RESTORE_STREAM = 'ledger-restore';

/** Repairs, rebuilds and restores, for the audit log. */
export const OPERATIONS_STREAM = 'ledger-operations';

const ACCOUNT_PREFIX = 'account-';
const NAV_PREFIX = 'nav-';

export type StreamKind = 'account' | 'nav' | 'catalog' | 'operations' | 'restore';

export function accountStream(customerId: CustomerId): string {
  return ACCOUNT_PREFIX + customerId;
}

export function navStream(productId: ProductId): string {
  return NAV_PREFIX + productId;
}

/** Undefined for a stream that is not the ledger's. */
export function streamKind(stream: string): StreamKind | undefined {
  if (stream.startsWith(ACCOUNT_PREFIX)) return 'account';
  if (stream.startsWith(NAV_PREFIX)) return 'nav';
  if (stream === CATALOG_STREAM) return 'catalog';
  if (stream === OPERATIONS_STREAM) return 'operations';
  return stream === RESTORE_STREAM ? 'restore' : undefined;
}

/** The customer of an account stream, or the product of a NAV stream. */
export function subjectOf(stream: string): string {
  return stream.slice(stream.indexOf('-') + 1);
}

/** Whether no stream under this prefix can be taken for a stream under a shorter one, or under none. */
export function keepsStreamsApart(prefix: string): boolean {
  return !prefix.includes(ACCOUNT_PREFIX) && !prefix.includes(NAV_PREFIX);
}
