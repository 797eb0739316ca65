import type { z } from 'zod';
import { parse } from '../../domain/fields.js';
import { callerOf, type Caller } from '../../ledger/caller.js';
import { groupDecisions, resultOf } from '../../ledger/groups.js';
import type { Abortable } from '../../process/abortable.js';
import type { Page } from '../../domain/paging.js';
import type { LedgerServices } from '../../ledger/services.js';
import type { DayFilter } from '../../stores/tables/queries/filters.js';
import type { OnProgress } from '../../stores/tables/tables.js';
import { carryIncome, carrySchema, type CarryReport } from './carry.js';
import { confirmationSchema, confirmDay } from './confirm.js';
import { expireOverdue, expirySchema, type ExpiryReport } from './expire.js';
import { unreadableOrder, type OrderOutcome } from './order-outcome.js';
import type { ConfirmationReport } from './run-report.js';

/** A run of `confirm`, `carry` or `expire` can be killed, repeated, or run twice at once: the ledger ends the same. */
export interface DayEnd {
  /** Fixes the days through `date`, one at a time. It gives what goes ex on each, and confirms its orders. */
  confirm(
    request: z.input<typeof confirmationSchema>,
    caller?: Partial<Caller> & Abortable,
    onProgress?: OnProgress,
  ): Promise<ConfirmationReport>;
  /** What became of one trade date's orders, by customer and then as placed. */
  confirmations(query: DayFilter): Promise<Page<OrderOutcome>>;
  /** Turns the money funds' unpaid income through `date` into shares. */
  carry(
    request: z.input<typeof carrySchema>,
    caller?: Partial<Caller> & Abortable,
    onProgress?: OnProgress,
  ): Promise<CarryReport>;
  /** Ends the overdue orders, except those that a run could confirm now. */
  expire(request?: z.input<typeof expirySchema>, caller?: Partial<Caller> & Abortable): Promise<ExpiryReport>;
}

export function createDayEnd(services: LedgerServices): DayEnd {
  return {
    confirm: async (request, caller, onProgress) =>
      confirmDay(services, parse(confirmationSchema, request), callerOf(caller), onProgress, caller?.signal),
    async confirmations(query) {
      const { items, next } = await services.tables.ordersOfDay(query);
      const results = items.map((id) =>
        groupDecisions(services.core, id).then(
          (decisions) => resultOf(id, decisions),
          (error: unknown) => unreadableOrder(id, query.date, error),
        ),
      );
      return { items: await Promise.all(results), next };
    },
    carry: async (request, caller, onProgress) =>
      carryIncome(services, parse(carrySchema, request), callerOf(caller), onProgress, caller?.signal),
    expire: async (request = {}, caller) =>
      expireOverdue(services, parse(expirySchema, request), callerOf(caller), caller?.signal),
  };
}
