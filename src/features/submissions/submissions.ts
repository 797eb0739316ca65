import type { z } from 'zod';
import { parse } from '../../domain/fields.js';
import type { TradeRequest } from '../../domain/kinds/trade/requests.js';
import { callerOf, type Caller } from '../../ledger/caller.js';
import type { LedgerServices } from '../../ledger/services.js';
import type { Trading } from '../../ledger/trading.js';
import { submissionOptionsSchema, type SubmissionReport } from './schemas.js';
import { submitRows } from './submit-rows.js';

export type SubmissionRequest = z.input<typeof submissionOptionsSchema> & {
  /** A CSV, xlsx or JSON file's bytes, or rows that are already objects. */
  readonly content: Uint8Array | readonly unknown[];
  /** Gets the trades once the file is read, and before any is stored. It may throw to refuse them all. */
  readonly onRead?: (trades: readonly TradeRequest[]) => void | Promise<void>;
  readonly onProgress?: (done: number, total: number) => void;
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
      const caller = callerOf(asker);
      const { readTradeFile } = await import('./trade-file.js');
      const { trades, warnings } = await readTradeFile(content, await services.core.catalog(), options);
      await onRead?.(trades.map(({ request }) => request));
      const { withEarlierKeys } = await import('./file-keys.js');
      const keyed = await withEarlierKeys(services.core, content, trades);
      const deal: Trading['trade'] = (input, by) =>
        options.dealing === 'order' ? trading.submitOrder(input, by) : trading.trade(input, by);
      const { results, ...counts } = await submitRows(services, keyed, deal, caller, onProgress);
      return { ...counts, warnings, results };
    },
  };
}
