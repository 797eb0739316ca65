import { z } from 'zod';
import { LedgerError } from '../../domain/errors.js';
import { messageSchema } from '../../domain/issues.js';
import type { AccountEvent } from '../../domain/kinds/registry.js';
import { compareText, partitionPoint } from '../../domain/sorted.js';
import type { Caller } from '../../ledger/caller.js';
import { CHUNK_WEIGHT } from '../../ledger/pacing.js';
import type { LedgerServices } from '../../ledger/services.js';
import { finishTransfer } from '../../ledger/transfers.js';
import { worded } from '../../messages/worded.js';
import type { Abortable } from '../../process/abortable.js';
import type { HoldingItem } from '../../stores/tables/queries/items.js';
import type { OnProgress } from '../../stores/tables/tables.js';
import { unlessItEndsTheRun } from './pending-orders.js';
import { say } from './wording.js';

const text = z.string();

/** A run over a million holders counts all that it left out, and lists this many. */
const MOST_LISTED = 100;

export const leftOutSchema = z.object({
  customer_id: text,
  distributor_id: text,
  error_code: text,
  message: text,
  message_i18n: messageSchema,
});

/** What a command gave one holding, or why it has to wait. */
export type HoldingAttempt = HoldingItem &
  ({ readonly events: readonly AccountEvent[] } | { readonly waits: LedgerError });

export function holdingWaits(holding: HoldingItem, error: unknown): HoldingAttempt {
  return { ...holding, waits: unlessItEndsTheRun(error) };
}

export class LeftOut {
  count = 0;
  /** The first by customer, in whatever order a run or its dry run came to them. */
  readonly listed: z.output<typeof leftOutSchema>[] = [];

  add({ customer_id, distributor_id }: HoldingItem, { code, reason }: LedgerError): void {
    const place = partitionPoint(
      this.listed,
      (other) =>
        (compareText(other.customer_id, customer_id) || compareText(other.distributor_id, distributor_id)) <
        0,
    );
    this.count++;
    this.listed.splice(place, 0, {
      customer_id,
      distributor_id,
      error_code: code,
      ...worded({ message: reason }),
    });
    this.listed.splice(MOST_LISTED);
  }
}

/**
 * Does the work for every holding that a fund has ever had. The caller catches the core tables up first, once for
 * all its funds.
 */
export async function forEachHolding<Result>(
  { core, tables }: LedgerServices,
  productId: string,
  work: (holding: HoldingItem) => Promise<Result>,
  { onResult, signal }: Abortable & { readonly onResult?: (result: Result) => void },
): Promise<void> {
  for await (const page of tables.holdingsOf(productId)) {
    await core.pace(page, work, { accountOf: ({ customer_id }) => customer_id, onResult, signal });
  }
  // The next query would wait only briefly for the tables, which may be far behind by now.
  await tables.catchUpOn('core');
}

/** The holdings that transfers are still on their way to. Shares in transit count from the debit, so those must wait. */
export class Awaited {
  readonly #byProduct = new Map<string, Map<string, HoldingAttempt>>();

  /** Completes every transfer that it can first, unless it is for a dry run. */
  static async find({ core, tables }: LedgerServices, caller: Caller, isDryRun: boolean): Promise<Awaited> {
    const awaited = new Awaited();
    await tables.catchUpOn('risk');
    await core.pace(await tables.transfersInTransit(), async (transfer) => {
      const {
        group_id,
        product_id,
        to_customer_id: customer_id,
        to_distributor_id: distributor_id,
      } = transfer;
      const stuck =
        isDryRun || (await finishTransfer(core, group_id, caller).then(() => undefined, unlessItEndsTheRun));
      if (!stuck) return;
      const waits = new LedgerError(
        'STATE_CONFLICT',
        say.waitsForTransfer({ group_id, cause: stuck === true ? null : stuck.reason }),
      );
      const own = awaited.#byProduct.get(product_id) ?? new Map<string, HoldingAttempt>();
      awaited.#byProduct.set(
        product_id,
        own.set(`${customer_id} ${distributor_id}`, { customer_id, distributor_id, waits }),
      );
    });
    return awaited;
  }

  in(productId: string): Iterable<HoldingAttempt> {
    return this.#byProduct.get(productId)?.values() ?? [];
  }

  has(productId: string, { customer_id, distributor_id }: HoldingItem): boolean {
    return this.#byProduct.get(productId)?.has(`${customer_id} ${distributor_id}`) ?? false;
  }
}

export interface Advance {
  readonly step: () => void;
  readonly finish: () => void;
}

/** Progress over some steps, and one more for each holding of these funds. */
export async function progressOver(
  { tables }: LedgerServices,
  steps: number,
  productIds: readonly string[],
  onProgress?: OnProgress,
): Promise<Advance> {
  let [done, total] = [0, steps];
  if (onProgress && productIds.length > 0) await tables.catchUpOn('core');
  for (const productId of onProgress ? productIds : []) total += await tables.holdingCount(productId);
  return {
    step() {
      if (++done % CHUNK_WEIGHT === 0 && done < total) onProgress?.(done, total);
    },
    finish: () => onProgress?.(total, total),
  };
}
