import type { z } from 'zod';
import { parse } from '../../domain/fields.js';
import { callerOf, type Caller } from '../../ledger/caller.js';
import type { LedgerServices } from '../../ledger/services.js';
import type { Trading } from '../../ledger/trading.js';
import type { Hooks } from './run-submission.js';
import { submissionOptionsSchema, type SubmissionReport } from './schemas.js';

export type SubmissionRequest = z.input<typeof submissionOptionsSchema> &
  Hooks & {
    /** A CSV, xlsx or JSON file's bytes, or rows that are already objects. */
    readonly content: Uint8Array | readonly unknown[];
  };

export interface Submissions {
  /**
   * Runs the trades of a file, each account's in order. A file that cannot be read is refused whole. After that,
   * each row is accepted or refused by itself. Submitting it again doubles nothing.
   */
  submit(request: SubmissionRequest, caller?: Partial<Caller>): Promise<SubmissionReport>;
}

export function createSubmissions(services: LedgerServices, trading: Trading): Submissions {
  return {
    async submit({ content, onRead, onProgress, ...given }, asker) {
      const options = parse(submissionOptionsSchema, given);
      const { runSubmission } = await import('./run-submission.js');
      return runSubmission(content, {
        services,
        trading,
        options,
        caller: callerOf(asker),
        onRead,
        onProgress,
      });
    },
  };
}
