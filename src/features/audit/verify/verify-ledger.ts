import { abortably } from '../../../ledger/background/job.js';
import type { LedgerServices } from '../../../ledger/services.js';
import { reasonOf } from '../../../messages/failure.js';
import type { LogLostError } from '../../../stores/log/guard.js';
import { mend } from '../../../stores/tables/mend-wording.js';
import { checkTables, reportUncompared } from '../checks/tables.js';
import { Findings } from '../findings.js';
import { logAudit } from './log-audit.js';
import { rowsJob } from './rows-job.js';
import { sealsIn, verification, type Verification, type VerifyOptions } from './verification.js';
import { say } from './wording.js';

export async function verifyLedger(
  services: LedgerServices,
  options: VerifyOptions,
  loss?: LogLostError,
): Promise<Verification> {
  const { background } = services;
  const { onProgress, signal } = options;
  const input = { ...sealsIn(options), hasThreads: background.hasThreads };
  const { counts, found, tables } = await background.run(logAudit, services, input, { onProgress, signal });
  let findings = new Findings(found);
  findings.stopDamagedStreams(services.core.log);
  if (loss) {
    findings.report('chain', loss.witness, {
      field: 'event',
      message: say.lost({ cause: loss.reason }),
      mend: mend.newestLog(),
    });
  }
  if (!tables) return verification(counts, findings);

  // A damaged log is left unprojected. Tables that lag are still compared, as far as they have come.
  const { isLogSound } = findings;
  if (isLogSound) {
    await services.tables
      .catchUp((done, total) => abortably(options).onProgress?.(done, total, 'projections'))
      .catch((error: unknown) => findings.note(say.tablesBehind({ cause: reasonOf(error) })));
  }
  if (!isLogSound || !tables.rowsAgree)
    findings = new Findings(
      await background.run(rowsJob, services, findings.found(), { onProgress, signal }),
    );
  const { sums } = tables;
  if (sums && isLogSound) await checkTables(findings, () => sums, isLogSound);
  // Whatever kept the sums from being read has usually been reported with the rows.
  if (!sums && findings.count === 0) reportUncompared(findings, say.sumsUnread());
  // A comparison that was cut short would otherwise count as a finding.
  signal?.throwIfAborted();
  return verification(counts, findings);
}
