import type { z } from 'zod';
import { LedgerError } from '../../domain/errors.js';
import { parse } from '../../domain/fields.js';
import { callerOf, type Caller } from '../../ledger/caller.js';
import type { LedgerServices } from '../../ledger/services.js';
import type { Abortable } from '../../process/abortable.js';
import {
  readRequestSchema,
  writeRequestSchema,
  type Progress,
  type ReadReport,
  type WriteReport,
} from './schemas.js';
import { say } from './wording.js';

/** The registrar's side of JR/T 0017. */
export interface Exchange {
  /**
   * Answers the applications in distributors' files 01 and 03. Nothing is stored unless every file is whole.
   * Reading them again answers only what has no answer yet.
   */
  readExchange(
    request: z.input<typeof readRequestSchema> & Progress,
    caller?: Partial<Caller>,
  ): Promise<ReadReport>;
  /** Writes a distributor's files 02, 04, 05, 06 and 07 of a confirmation day, and their indexes. It stores nothing. */
  writeExchange(request: z.input<typeof writeRequestSchema> & Progress & Abortable): Promise<WriteReport>;
}

export function createExchange(services: LedgerServices): Exchange {
  function registrarCode(): string {
    const code = services.settings.EXCHANGE_TA_CODE;
    if (code !== undefined) return code;
    throw new LedgerError('STATE_CONFLICT', say.noRegistrar());
  }

  return {
    async readExchange({ onProgress, ...given }, caller) {
      const request = { ...parse(readRequestSchema, given), registrar: registrarCode(), onProgress };
      const { readFiles } = await import('./incoming/read-files.js');
      return readFiles(services, request, callerOf(caller));
    },
    async writeExchange({ onProgress, signal, ...given }) {
      const request = { ...parse(writeRequestSchema, given), registrar: registrarCode(), onProgress, signal };
      const { writeFiles } = await import('./outgoing/write-files.js');
      return writeFiles(services, request);
    },
  };
}
