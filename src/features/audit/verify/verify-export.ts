import { exportHistory } from '../export/export-history.js';
import { withExportFile } from '../export/export-file.js';
import { Findings } from '../findings.js';
import { checkHistory, verification, type Verification, type VerifyOptions } from './verification.js';

export function verifyExportFile(path: string, options: VerifyOptions): Promise<Verification> {
  return withExportFile(path, async (file) => {
    const findings = new Findings();
    return verification(await checkHistory(exportHistory(file, findings), options, findings), findings);
  });
}
