import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { isoInstant } from '../../domain/dates.js';
import { LedgerError } from '../../domain/errors.js';
import { messageSchema } from '../../domain/issues.js';
import { callerOf, type Caller } from '../../ledger/caller.js';
import type { LedgerServices } from '../../ledger/services.js';
import { worded } from '../../messages/worded.js';
import type { Audit } from '../audit/audit.js';
import { discrepancySchema } from '../audit/schemas.js';
import { sealsIn, type VerifyOptions } from '../audit/verify/verification.js';
import { say } from './wording.js';

const text = z.string();

export const verificationRunSchema = z.object({
  status: z
    .enum(['none', 'running', 'finished', 'failed'])
    .describe('`none`: this server has run none since it started. `failed`: it could not get to the end.'),
  started_by: text.nullable().describe('The actor who started it.'),
  started_at: text.nullable().describe('When it started.'),
  ended_at: text.nullable().describe('When it ended.'),
  progress: z
    .object({
      stage: text.describe('What it is checking.'),
      done: z.number().describe("How far it has come, in the stage's own unit."),
      total: z.number().describe('Where the stage ends.'),
    })
    .nullable()
    .describe('While it runs.'),
  result: z
    .object({
      ok: z.boolean().describe('Whether it found no discrepancy.'),
      events: z.int().describe('How many it checked.'),
      decisions: z.int().describe('How many it checked.'),
      trades: z.int().describe('How many it checked.'),
      accounts: z.int().describe('How many it checked.'),
      discrepancy_count: z.int().describe('How many it found.'),
      discrepancies: z.array(discrepancySchema).describe('The first 1,000.'),
      notes: z.array(text).describe('What is worth knowing and is not wrong.'),
      notes_i18n: z.array(messageSchema),
    })
    .nullable()
    .describe('Once it has finished.'),
  error: z
    .object({
      error_code: text,
      message: text,
      message_i18n: messageSchema.describe('The message, for any language.'),
    })
    .nullable()
    .describe('Why it failed.'),
});

export type VerificationRun = z.output<typeof verificationRunSchema>;

export interface VerificationRuns {
  /** Starts `verify` in the background, or gives the one that is under way. That one must have the same seals. */
  startVerification(caller?: Partial<Caller>, seals?: Pick<VerifyOptions, 'seal' | 'since'>): VerificationRun;
  /** The last run that `startVerification` started in this process. */
  verification(): VerificationRun;
}

const NONE: VerificationRun = {
  status: 'none',
  started_by: null,
  started_at: null,
  ended_at: null,
  progress: null,
  result: null,
  error: null,
};

/** `stop` ends a run that is under way, and resolves once it has let go of the stores. */
export function createVerificationRuns(
  { core, logger }: LedgerServices,
  verify: Audit['verify'],
): VerificationRuns & { readonly stop: () => Promise<void> } {
  const stopping = new AbortController();
  let run = NONE;
  let ending: Promise<void> | undefined;
  let sealsOfRun: unknown[] = [];

  /** A fault's own message may hold anything, so it goes to the log. */
  function shown(error: unknown, trace_id: string): LedgerError {
    if (error instanceof LedgerError) return error;
    const cause = error instanceof Error ? error.stack : error;
    if (!stopping.signal.aborted) logger.error({ trace_id, cause }, 'verify failed');
    return new LedgerError('INTERNAL_ERROR', say.verificationFault({ trace_id }));
  }

  async function verifyToEnd({ actor, traceId }: Caller, seals: VerifyOptions): Promise<void> {
    const { signal } = stopping;
    const onProgress = (done: number, total: number, stage: string): void => {
      signal.throwIfAborted();
      run = { ...run, progress: { stage, done, total } };
    };
    const options = { ...seals, onProgress, signal };
    const outcome = await verify(options).then(
      (result) => ({ status: 'finished', result }) as const,
      (error: unknown) => {
        const { code, reason } = shown(error, traceId);
        return { status: 'failed', error: { error_code: code, ...worded({ message: reason }) } } as const;
      },
    );
    run = { ...run, ...outcome, progress: null, ended_at: isoInstant(core.now()) };
    logger.info({ actor, trace_id: traceId, ok: run.result?.ok, error: run.error?.message }, 'verify ended');
  }

  return {
    startVerification(given, options = {}) {
      const [caller, seals] = [callerOf(given), sealsIn(options)];
      const asked = [seals.seal, seals.since];
      if (run.status === 'running') {
        if (isDeepStrictEqual(asked, sealsOfRun)) return run;
        throw new LedgerError('STATE_CONFLICT', say.otherVerification());
      }
      sealsOfRun = asked;
      run = { ...NONE, status: 'running', started_by: caller.actor, started_at: isoInstant(core.now()) };
      ending = verifyToEnd(caller, seals);
      return run;
    },
    verification: () => run,
    stop: async () => (stopping.abort(), ending),
  };
}
