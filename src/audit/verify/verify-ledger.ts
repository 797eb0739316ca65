import type { LedgerParts } from '../../parts.js';
import { compareTables } from '../../tables/compare/index.js';
import { checkTables } from '../checks/tables.js';
import { Findings } from '../findings.js';
import { logHistory } from '../history.js';
import { checkHistory, verification, type Verification, type VerifyOptions } from './verification.js';

export async function verifyLedger(parts: LedgerParts, options: VerifyOptions): Promise<Verification> {
  const findings = new Findings();
  const counts = await checkHistory(logHistory(parts.log, await parts.log.head()), options, findings);
  const onProgress = (done: number, total: number): void => options.onProgress?.(done, total, 'tables');
  await checkTables(findings, () => Promise.resolve(compareTables(parts, { onProgress })));
  return verification(counts, findings);
}
