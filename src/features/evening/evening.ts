import { parse } from '../../domain/fields.js';
import { callerOf, type Caller } from '../../ledger/caller.js';
import type { LedgerServices } from '../../ledger/services.js';
import type { Abortable } from '../../process/abortable.js';
import {
  closingSchema,
  eveningQuerySchema,
  signOffSchema,
  type ClosingRequest,
  type Evening,
  type EveningQuery,
  type OpenCorrection,
  type SignOffRequest,
} from './schemas.js';

export interface Evenings {
  /** What is done and what is still owed for a trade date, step by step. */
  evening(query?: EveningQuery): Promise<Evening>;
  /** Records an operator's word for what the ledger cannot see, such as a file that was sent. Safe to repeat. */
  signOff(request: SignOffRequest, caller?: Partial<Caller>): Promise<Evening>;
  /** The adjustments and the cash that a fund's corrected NAVs call for, until `closeCorrection`. */
  correction(productId: string, caller?: Partial<Caller> & Abortable): Promise<OpenCorrection>;
  /** Records that a correction is settled, its cash included. It tells whether one was open. */
  closeCorrection(
    productId: string,
    request: ClosingRequest,
    caller?: Partial<Caller>,
  ): Promise<{ closed: boolean }>;
}

/** Each part loads when it is first used, so a node that only trades pays for none. */
export function createEvenings(services: LedgerServices): Evenings {
  const evening: Evenings['evening'] = async (query = {}) =>
    (await import('./standing.js')).standingOf(services, parse(eveningQuerySchema, query).date);
  return {
    evening,
    async signOff(request, caller) {
      const { signOff } = await import('./signing.js');
      await signOff(services, parse(signOffSchema, request), callerOf(caller));
      return evening({ date: request.date });
    },
    correction: async (productId, caller) =>
      (await import('./corrections.js')).correctionOf(services, productId, callerOf(caller), caller?.signal),
    async closeCorrection(productId, request, caller) {
      const { closeCorrection } = await import('./corrections.js');
      return {
        closed: await closeCorrection(services, productId, parse(closingSchema, request), callerOf(caller)),
      };
    },
  };
}
