import type { z } from 'zod';
import { parse } from '../../domain/fields.js';
import { callerOf, type Caller } from '../../ledger/caller.js';
import type { LedgerServices } from '../../ledger/services.js';
import type { Abortable } from '../../process/abortable.js';
import { importOptionsSchema, type ImportReport, type OnImportProgress } from './schemas.js';

export type ImportRequest = z.input<typeof importOptionsSchema> & {
  /** A CSV, xlsx or JSON file's bytes, or rows that are already objects. */
  readonly content: Uint8Array | readonly unknown[];
  readonly onProgress?: OnImportProgress;
};

export interface Importer {
  /** Checks the whole file before it stores any of it. Importing it again changes nothing, or completes it. */
  importFile(request: ImportRequest, caller?: Partial<Caller> & Abortable): Promise<ImportReport>;
}

export function createImporter(services: LedgerServices): Importer {
  return {
    async importFile({ content, onProgress = () => undefined, ...given }, caller) {
      const options = parse(importOptionsSchema, given);
      const { runImport } = await import('./run-import.js');
      const signal = options.dryRun ? caller?.signal : undefined;
      return runImport(content, { services, options, caller: callerOf(caller), onProgress, signal });
    },
  };
}
