import { z } from 'zod';
import { parse } from '../../../domain/fields.js';
import type { Findings } from '../findings.js';
import type { History } from '../history.js';
import type { Progress } from '../../../ledger/background/job.js';
import type { Discrepancy } from '../schemas.js';
import { sealSchema } from '../seal/seal.js';
import { StreamAudits, type Counts } from './stream-audits.js';
import { survey } from './survey.js';

export interface VerifyOptions extends Progress {
  /** What `seal` gave earlier. The history must still start with those events. */
  readonly seal?: unknown;
}

export interface Verification extends Counts {
  readonly ok: boolean;
  readonly discrepancy_count: number;
  /** The first 1,000. */
  readonly discrepancies: Discrepancy[];
  /** What is worth knowing and is not wrong, such as a void decision. */
  readonly notes: string[];
}

const optionsSchema = z.object({ seal: sealSchema.optional() });

/** All that the events alone can show. */
export async function checkHistory(
  history: History,
  options: VerifyOptions,
  findings: Findings,
): Promise<Counts> {
  const { onProgress } = options;
  const { seal } = parse(optionsSchema, options);
  const pages = history.all((done, total) => onProgress?.(done, total, 'hashes'));
  const audits = new StreamAudits(history, await survey(pages, seal, findings), findings, onProgress);
  await audits.run();
  return audits.counts;
}

export function verification(counts: Counts, { count, discrepancies, notes }: Findings): Verification {
  return { ok: count === 0, ...counts, discrepancy_count: count, discrepancies, notes };
}
