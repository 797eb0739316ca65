import { z } from 'zod';
import { anyResultSchema } from '../../domain/kinds/results.js';
import { transferResultSchema, type TransferResult } from '../../domain/kinds/transfer/result.js';
import { hasRole } from '../auth/access.js';
import { STAFF_ROLES, type AuthContext } from '../auth/context.js';

const SENDER = { from_customer_id: true, distributor_id: true, transfer_id: true } as const;
const RECEIVER = { to_customer_id: true, to_distributor_id: true, receipt_id: true } as const;
const OFFICE = { client_request_id: true, freeze_id: true } as const;

/** Any group's result, as staff or a customer may get it. */
export const visibleResultSchema = z.union([
  ...anyResultSchema.options.filter((each) => each !== transferResultSchema),
  transferResultSchema.partial({ ...SENDER, ...RECEIVER, ...OFFICE }),
]);

export type VisibleTransfer = Omit<TransferResult, Withheld> & Partial<Pick<TransferResult, Withheld>>;

type Withheld = keyof (typeof SENDER & typeof RECEIVER & typeof OFFICE);

/** A customer learns nothing of the other party to a transfer, and reads none of the office's own notes. */
export function resultFor<Result extends object>(auth: AuthContext, result: Result): Result {
  if (hasRole(auth, STAFF_ROLES)) return result;
  const withheld = withheldFrom(result);
  return Object.fromEntries(Object.entries(result).filter(([name]) => !(name in withheld))) as Result;
}

export function resultsFor<Listing extends { readonly items: readonly object[] }>(
  auth: AuthContext,
  page: Listing,
): Listing {
  return { ...page, items: page.items.map((result) => resultFor(auth, result)) };
}

function withheldFrom({ kind, reason }: { kind?: string; reason?: string }): object {
  if (kind !== 'transfer_out' && kind !== 'transfer_in') return { reversal_reason: true };
  if (reason === 'custody') return OFFICE;
  return { ...OFFICE, ...(kind === 'transfer_out' ? RECEIVER : SENDER) };
}
