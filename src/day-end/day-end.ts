import type { z } from 'zod';
import { parse } from '../domain/fields.js';
import { callerOf, type Caller } from '../ledger/caller.js';
import type { LedgerParts } from '../parts.js';
import type { OnProgress } from '../tables/tables.js';
import { confirmationSchema, confirmDay } from './confirm.js';
import { expireOverdue, expirySchema, type ExpiryReport } from './expire.js';
import type { ConfirmationReport } from './run-report.js';

/** Either can be killed, repeated, or run twice at once: the ledger ends the same. */
export interface DayEnd {
  /** Confirms every pending order dated on or before `date`. */
  confirm(
    request: z.input<typeof confirmationSchema>,
    caller?: Partial<Caller>,
    onProgress?: OnProgress,
  ): Promise<ConfirmationReport>;
  /** Ends the overdue orders, except those that a run could confirm now. */
  expire(request?: z.input<typeof expirySchema>, caller?: Partial<Caller>): Promise<ExpiryReport>;
}

export function createDayEnd(parts: LedgerParts): DayEnd {
  return {
    confirm: async (request, caller, onProgress) =>
      confirmDay(parts, parse(confirmationSchema, request), callerOf(caller), onProgress),
    expire: async (request = {}, caller) =>
      expireOverdue(parts, parse(expirySchema, request), callerOf(caller)),
  };
}
