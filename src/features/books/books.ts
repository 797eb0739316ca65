import type { Control } from '../../ledger/background/job.js';
import type { LedgerServices } from '../../ledger/services.js';
import type { Abortable } from '../../process/abortable.js';
import { onWholeLog } from '../audit/audit.js';
import type { Period } from '../audit/schemas.js';
import { createRegisters } from './register.js';
import type { Register, RegisterQuery, Settlement, SettlementQuery, Statement } from './schemas.js';
import { settlement } from './settlement.js';
import { statement } from './statement.js';

/** Each adds up postings, as `report` does, and so agrees with it. */
export interface Books {
  /** A customer's shares at the start and the end of a period, and every movement between. */
  statement(customerId: string, period: Period, options?: Abortable): Promise<Statement>;
  /** Who holds a fund. The later pages show the ledger as it stood at the first. */
  register(productId: string, query?: RegisterQuery, options?: Control): Promise<Register>;
  /** What each fund receives and pays on a value date. */
  settlement(query: SettlementQuery, options?: Control): Promise<Settlement>;
}

export function createBooks(services: LedgerServices): Books {
  const { log } = services;
  const register = createRegisters(services);
  return {
    statement: (customerId, period, options = {}) =>
      onWholeLog(log, () => statement(services.bookmarks, customerId, period, options)),
    register: (productId, query = {}, options = {}) =>
      onWholeLog(log, () => register(productId, query, options)),
    settlement: (query, options = {}) => onWholeLog(log, () => settlement(services, query, options)),
  };
}
