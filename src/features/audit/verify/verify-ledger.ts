import type { LogLostError } from '../../../stores/log/guard.js';
import type { LedgerServices } from '../../../ledger/services.js';
import { compareTables } from '../../../stores/tables/compare/index.js';
import { checkTables } from '../checks/tables.js';
import { messageOf } from '../../../domain/errors.js';
import { Findings } from '../findings.js';
import { logHistory } from '../history.js';
import { checkHistory, verification, type Verification, type VerifyOptions } from './verification.js';

export async function verifyLedger(
  services: LedgerServices,
  options: VerifyOptions,
  loss?: LogLostError,
): Promise<Verification> {
  const findings = new Findings();
  const history = logHistory(services.log, await services.log.head(), findings);
  const counts = await checkHistory(history, options, findings);
  findings.stopDamagedStreams(services.core.log);
  if (loss) {
    const mend = 'put the newest log back, or else fund-ledger rebuild --discard-newer';
    findings.report('chain', loss.witness, { field: 'event', message: `is lost. ${loss.message}`, mend });
  }
  const stage = (name: string) => (done: number, total: number) => options.onProgress?.(done, total, name);
  // A damaged log is left unprojected. Tables that lag are still compared, as far as they have come.
  if (findings.count === 0) {
    await services.tables.catchUp(stage('projections')).catch((error: unknown) => {
      findings.note(`The tables could not be brought up to date. ${messageOf(error)}`);
    });
  }
  await checkTables(findings, () =>
    Promise.resolve(compareTables(services, { onProgress: stage('tables') })),
  );
  return verification(counts, findings);
}
