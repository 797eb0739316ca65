import type { LedgerError } from '../../domain/errors.js';
import type { Logger } from '../../process/logger.js';
import { errorBody, ledgerErrorOf, logRefusal } from '../responses/failures.js';
import { Reply } from './reply.js';
import { STATUS_OF } from './statuses.js';

const BUSY_LOG_INTERVAL_MS = 1000;

interface Asker {
  readonly actor: string | undefined;
  readonly traceId: string;
}

/** Logs an error, and gives the documented answer to it. */
export type Refusals = (error: unknown, asker: Asker, route: string) => Reply;

export function createRefusals(logger: Logger, onBusy?: () => void): Refusals {
  let quietUntil = 0;

  /** A line for every request that is shed would add to the overload. */
  function isWorthLogging({ code }: LedgerError): boolean {
    if (code !== 'BUSY') return true;
    if (performance.now() < quietUntil) return false;
    quietUntil = performance.now() + BUSY_LOG_INTERVAL_MS;
    return true;
  }

  return (thrown, { actor, traceId }, route) => {
    const error = ledgerErrorOf(thrown);
    if (error.code === 'BUSY') onBusy?.();
    if (isWorthLogging(error)) logRefusal(logger, error, { actor, trace_id: traceId, route });
    return new Reply(STATUS_OF[error.code], errorBody(error, traceId), headersOf(error));
  };
}

function headersOf({ code, details }: LedgerError): Record<string, string> | undefined {
  if (code === 'RATE_LIMITED') return { 'Retry-After': String(details.retry_after) };
  if (code === 'BUSY' || code === 'PROJECTION_BEHIND') return { 'Retry-After': '1' };
  return STATUS_OF[code] === 401 ? { 'WWW-Authenticate': 'Bearer' } : undefined;
}
