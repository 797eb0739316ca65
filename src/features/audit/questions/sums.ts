import { isLedgerError } from '../../../domain/errors.js';
import { hangsOnEarlyLots, type PeriodSums, type SumsQuery } from '../../../domain/views/period-sums.js';
import type { Control } from '../../../ledger/background/job.js';
import type { LedgerServices } from '../../../ledger/services.js';
import { deletedStreams } from '../../../ledger/stream-damage.js';
import type { TableSums } from '../../../stores/tables/queries/sums.js';
import type { Source } from '../schemas.js';
import { isInNoTotal } from './each-decision.js';
import { logSums } from './log-sums.js';

/** From the tables where they are sure to give what the log would, and otherwise from the log. */
export async function sumsFor(
  services: LedgerServices,
  query: SumsQuery,
  source: Source,
  control: Control,
): Promise<PeriodSums> {
  const sums = await fromTables(services, source, () => services.tables.periodSums(query));
  // No opening lot is paid for, so its date does not matter to the lines of a day's payments.
  if (sums && (query.byDay || !hangsOnEarlyLots(sums))) return sums;
  return services.background.run(logSums, services, query, control);
}

/** Gives nothing if the log must answer: when it is asked to, the tables cannot, or an account is damaged. */
export async function fromTables(
  { log, logger }: LedgerServices,
  source: Source,
  read: () => Promise<TableSums | undefined>,
): Promise<TableSums | undefined> {
  if (source === 'log') return undefined;
  const sums = await read().catch((error: unknown) => {
    if (!isLedgerError(error, 'PROJECTION_BEHIND') && !isLedgerError(error, 'STATE_CONFLICT')) throw error;
    logger.warn({ error: error.message }, 'answering from the log');
  });
  if (!sums) return undefined;
  const damaged = [
    ...sums.damaged,
    ...(await deletedStreams(log, new Set())),
    ...(log.damage?.values() ?? []),
  ];
  return damaged.every(({ stream }) => isInNoTotal(stream)) ? sums : undefined;
}
