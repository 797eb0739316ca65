import { throwUnavailable } from '../../ledger/errors.js';
import type { LedgerServices } from '../../ledger/services.js';
import { checkNotRestoring } from '../../ledger/write-path/catalog-follower.js';
import type { Abortable } from '../../process/abortable.js';
import { abortably, type Progress } from '../audit/progress.js';
import type { Period } from '../audit/schemas.js';
import { createRegisters } from './register.js';
import type { Register, RegisterQuery, Settlement, SettlementQuery, Statement } from './schemas.js';
import { settlement } from './settlement.js';
import { statement } from './statement.js';

/** Each adds up the log's postings, as `report` does, and so agrees with it. */
export interface Books {
  /** A customer's shares at the start and the end of a period, and every movement between. */
  statement(customerId: string, period: Period, options?: Abortable): Promise<Statement>;
  /** Who holds a fund. The first page reads the whole log, and the later ones show the ledger as it stood then. */
  register(productId: string, query?: RegisterQuery, options?: Progress & Abortable): Promise<Register>;
  /** What each fund receives and pays on a value date. It reads the whole log. */
  settlement(query: SettlementQuery, options?: Progress & Abortable): Promise<Settlement>;
}

export function createBooks({ core, log }: LedgerServices): Books {
  const register = createRegisters(core);
  const onWholeLog = <Value>(work: () => Promise<Value>): Promise<Value> =>
    checkNotRestoring(log).then(work).catch(throwUnavailable);
  return {
    statement: (customerId, period, options = {}) =>
      onWholeLog(() => statement(log, customerId, period, options)),
    register: (productId, query = {}, options = {}) =>
      onWholeLog(() => register(productId, query, abortably(options))),
    settlement: (query, options = {}) => onWholeLog(() => settlement(core, query, abortably(options))),
  };
}
