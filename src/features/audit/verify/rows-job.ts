import { defineJob } from '../../../ledger/background/job.js';
import { compareTables } from '../../../stores/tables/compare/index.js';
import { checkTables } from '../checks/tables.js';
import { Findings, type Found } from '../findings.js';

/** Finds the rows that differ from the log, and adds them to what was found before. */
export const rowsJob = defineJob(import.meta.url, async (stores, earlier: Found, progress) => {
  const findings = new Findings(earlier);
  const onProgress = (done: number, total: number): void => progress.onProgress?.(done, total, 'tables');
  await checkTables(findings, () => compareTables(stores, { onProgress }));
  return findings.found();
});
