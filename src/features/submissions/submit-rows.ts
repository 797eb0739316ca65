import { LedgerError, type ErrorCode } from '../../domain/errors.js';
import { askedBy } from '../../domain/kinds/trade/requests.js';
import type { Caller } from '../../ledger/caller.js';
import type { LedgerServices } from '../../ledger/services.js';
import type { Trading } from '../../ledger/trading.js';
import { worded } from '../../messages/worded.js';
import type { TradeRow } from './file-keys.js';
import type { RowOutcome, Submitted } from './schemas.js';
import { say } from './wording.js';

/** After these, later rows would overtake one that may yet succeed. */
const STOPPING_CODES: readonly (string | undefined)[] = [
  'IDEMPOTENCY_UNAVAILABLE',
  'LEDGER_UNAVAILABLE',
  'POLICY_MISMATCH',
  'BUSY',
  'LOT_CONFLICT',
] satisfies ErrorCode[];

/** The ledger keeps each account's rows in order. */
export async function submitRows(
  { core, logger }: Pick<LedgerServices, 'core' | 'logger'>,
  trades: readonly TradeRow[],
  deal: Trading['trade'],
  caller: Caller,
  onProgress?: (done: number, total: number) => void,
): Promise<Submitted> {
  /** A fault's own message may hold anything, so it goes to the log. */
  function refusalOf(error: unknown, row: number): LedgerError {
    if (error instanceof LedgerError) return error;
    const cause = error instanceof Error ? error.stack : error;
    logger.error({ trace_id: caller.traceId, row, cause }, 'row failed');
    return new LedgerError('INTERNAL_ERROR', say.fault());
  }

  async function submitRow({ row, request, failure }: TradeRow): Promise<RowOutcome> {
    const { customer_id, client_request_id, distributor_id, trade_type } = request;
    const named = { row, customer_id, client_request_id, distributor_id, trade_type, ...askedBy(request) };
    const refused = (error: unknown): RowOutcome => {
      const { details, code, reason } = refusalOf(error, row);
      return { ...details, ...named, status: 'refused', error_code: code, ...worded({ message: reason }) };
    };
    if (failure) return refused(failure);
    try {
      const { result, replayed } = await deal(request, caller);
      const dated = 'trade_date' in result && { trade_date: result.trade_date };
      return { ...named, status: result.status, replayed, group_id: result.group_id, ...dated };
    } catch (error) {
      return refused(error);
    }
  }

  const results: RowOutcome[] = [];
  const stop = new AbortController();
  await core
    .pace(trades, submitRow, {
      onResult(outcome) {
        results.push(outcome);
        if (outcome.status === 'processing' || STOPPING_CODES.includes(outcome.error_code)) stop.abort();
      },
      onProgress: (done) => onProgress?.(done, trades.length),
      signal: stop.signal,
    })
    .catch((error: unknown) => {
      if (error !== stop.signal.reason) throw error;
    });
  return { ...countsOf(trades.length, results), results };
}

function countsOf(rows: number, results: readonly RowOutcome[]): Omit<Submitted, 'results'> {
  const refused = results.filter(({ status }) => status === 'refused').length;
  const unknown = results.filter(({ status }) => status === 'processing').length;
  const repeated = results.filter(({ replayed }) => replayed).length;
  const accepted = results.length - refused - unknown - repeated;
  return { rows, accepted, repeated, refused, unknown, unsent: rows - results.length };
}
