import type { Projection } from '../../../../projections/projection.js';
import { isLedgerError, LedgerError } from '../../../domain/errors.js';
import { unavailable } from '../../../ledger/errors.js';
import { render } from '../../../messages/render.js';
import { LogUnavailableError } from '../../log/event-log.js';
import { tablesBehind } from '../runner/run-projections.js';
import { isDamage } from '../sql/damage.js';
import { driverReasonOf } from '../sql/database.js';
import { say } from '../wording.js';
import { aboutTable, type TableDifference } from './difference.js';

/**
 * A lost table, or a checkpoint from another log, is a difference. A store that is down proves nothing
 * about the tables, so that is thrown.
 */
export function damageFrom(error: unknown, projection: Projection, table?: string): TableDifference {
  const isForeign = isLedgerError(error, 'STATE_CONFLICT');
  if (isForeign || isDamage(error)) {
    const name = table ?? projection.checkpointTable;
    return aboutTable(projection, name, isForeign ? 'different' : 'missing', render(driverReasonOf(error)));
  }
  if (error instanceof LedgerError || error instanceof LogUnavailableError) throw unavailable(error);
  throw tablesBehind(projection.name, say.unreachable({ cause: driverReasonOf(error) }), error);
}
