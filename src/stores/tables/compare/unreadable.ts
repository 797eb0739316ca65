import type { Projection } from '../../../../projections/projection.js';
import { isLedgerError, LedgerError } from '../../../domain/errors.js';
import { unavailable } from '../../../ledger/errors.js';
import { LogUnavailableError } from '../../log/event-log.js';
import { tablesBehind } from '../runner/run-projections.js';
import { isDamage } from '../sql/damage.js';
import { driverMessageOf } from '../sql/database.js';
import { aboutTable, type TableDifference } from './difference.js';

/**
 * A lost table, or a checkpoint from another log, is a difference. A store that is down proves nothing
 * about the tables, so that is thrown.
 */
export function damageFrom(error: unknown, projection: Projection, table?: string): TableDifference {
  const isForeign = isLedgerError(error, 'STATE_CONFLICT');
  if (isForeign || isDamage(error)) {
    const name = table ?? projection.checkpointTable;
    return aboutTable(projection, name, isForeign ? 'different' : 'missing', driverMessageOf(error));
  }
  if (error instanceof LedgerError || error instanceof LogUnavailableError) throw unavailable(error);
  throw tablesBehind(projection.name, `cannot be reached (${driverMessageOf(error)})`, error);
}
