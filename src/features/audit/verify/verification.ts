import { z } from 'zod';
import { parse } from '../../../domain/fields.js';
import type { Control } from '../../../ledger/background/job.js';
import type { Message } from '../../../messages/message.js';
import { worded } from '../../../messages/worded.js';
import type { Findings } from '../findings.js';
import type { Discrepancy } from '../schemas.js';
import { sealSchema } from '../seal/seal.js';
import type { Counts } from './stream-audits.js';
import type { Seals } from './survey.js';

export interface VerifyOptions extends Control {
  /** What `seal` gave earlier. The history must still start with those events. */
  readonly seal?: unknown;
  /** A seal of a history that has been verified. Only the decisions after it are checked, and no table. */
  readonly since?: unknown;
}

export interface Verification extends Counts {
  readonly ok: boolean;
  readonly discrepancy_count: number;
  /** The first 1,000. */
  readonly discrepancies: Discrepancy[];
  /** What is worth knowing and is not wrong, such as a void decision. */
  readonly notes: string[];
  readonly notes_i18n: Message[];
}

const sealsSchema = z.object({ seal: sealSchema.optional(), since: sealSchema.optional() });

export function sealsIn(options: VerifyOptions): Seals {
  return parse(sealsSchema, options);
}

export function verification(counts: Counts, { count, discrepancies, notes }: Findings): Verification {
  return { ok: count === 0, ...counts, discrepancy_count: count, discrepancies, ...worded({ notes }) };
}
