import { abortably } from '../../../ledger/background/job.js';
import { exportHistory } from '../export/export-history.js';
import { withExportFile } from '../export/export-file.js';
import { Findings } from '../findings.js';
import { joinAudits, newTurns, StreamAudits } from './stream-audits.js';
import { survey as surveyOf } from './survey.js';
import { sealsIn, verification, type Verification, type VerifyOptions } from './verification.js';

/** All that the events alone can show. */
export function verifyExportFile(path: string, options: VerifyOptions): Promise<Verification> {
  return withExportFile(path, async (file) => {
    const { onProgress } = abortably(options);
    const findings = new Findings();
    const history = exportHistory(file, findings);
    const survey = await surveyOf(history, sealsIn(options), findings, onProgress);
    const audits = new StreamAudits(history, { survey, turns: newTurns(), isFirst: true }, findings, {
      onProgress,
    });
    return verification(joinAudits([await audits.run(1)], survey, findings, onProgress), findings);
  });
}
