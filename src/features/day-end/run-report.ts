import { z } from 'zod';
import { moneyText, sharesText, ZERO } from '../../domain/decimal.js';
import type { LedgerError } from '../../domain/errors.js';
import type { AccountEvent } from '../../domain/kinds/registry.js';
import { compareText } from '../../domain/sorted.js';
import { stoppedAccountSchema } from '../../stores/tables/queries/items.js';
import type { PendingOrder } from './pending-orders.js';

const text = z.string();

export const orderRefSchema = z.object({ group_id: text, customer_id: text, trade_date: text });

export const unconfirmedSchema = orderRefSchema.extend({ error_code: text, message: text });

const fundTotalsSchema = z.object({
  product_id: text,
  out_qty: text,
  out_amount: text,
  redeem_fee: text,
  in_qty: text,
  in_amount: text,
  /** Shares out less shares in. Negative where the fund grew. */
  net_redemption_qty: text,
});

/** What one run did. An order that another run had already ended is in none of these. */
export const confirmationReportSchema = z.object({
  date: text,
  dry_run: z.boolean(),
  confirmed: z.int(),
  funds: z.array(fundTotalsSchema),
  pending: z.array(unconfirmedSchema),
  failed: z.array(unconfirmedSchema),
  stopped_accounts: z.array(stoppedAccountSchema),
});

export type ConfirmationReport = z.output<typeof confirmationReportSchema>;

/** An order, and the reason why it stays pending. */
export interface Waiting {
  readonly order: PendingOrder;
  readonly waits: LedgerError;
}

/** What trying to confirm an order gave. */
export type Attempt = Waiting | { readonly order: PendingOrder; readonly events: readonly AccountEvent[] };

export function unconfirmed({ order, waits }: Waiting): z.output<typeof unconfirmedSchema> {
  return { ...order, error_code: waits.code, message: waits.message };
}

const NO_TOTALS = { outQty: ZERO, outAmount: ZERO, redeemFee: ZERO, inQty: ZERO, inAmount: ZERO };

type Totals = typeof NO_TOTALS;

export class RunTally {
  #confirmed = 0;
  readonly #funds = new Map<string, Totals>();
  readonly #pending: ConfirmationReport['pending'] = [];
  readonly #failed: ConfirmationReport['failed'] = [];

  add(attempt: Attempt): void {
    if ('waits' in attempt) return void this.#pending.push(unconfirmed(attempt));
    for (const { type, data } of attempt.events) {
      if (type === 'OrderFailed')
        this.#failed.push({ ...attempt.order, error_code: data.error_code, message: data.message });
      else if (type === 'LotsDebited')
        this.#count(data.product_id, {
          outQty: data.qty,
          outAmount: data.amount,
          redeemFee: data.redeem_fee,
        });
      else if (type === 'LotCredited')
        this.#count(data.product_id, { inQty: data.qty, inAmount: data.net_amount });
      else if (type.endsWith('Completed')) this.#confirmed++;
    }
  }

  report(date: string, dry_run: boolean): Omit<ConfirmationReport, 'stopped_accounts'> {
    const funds = Array.from(this.#funds, ([product_id, totals]) => ({
      product_id,
      out_qty: sharesText(totals.outQty),
      out_amount: moneyText(totals.outAmount),
      redeem_fee: moneyText(totals.redeemFee),
      in_qty: sharesText(totals.inQty),
      in_amount: moneyText(totals.inAmount),
      net_redemption_qty: sharesText(totals.outQty.minus(totals.inQty)),
    })).sort((a, b) => compareText(a.product_id, b.product_id));
    return { date, dry_run, confirmed: this.#confirmed, funds, pending: this.#pending, failed: this.#failed };
  }

  #count(productId: string, figures: Partial<Record<keyof Totals, string>>): void {
    const totals = { ...(this.#funds.get(productId) ?? NO_TOTALS) };
    for (const [name, figure] of Object.entries(figures) as [keyof Totals, string][])
      totals[name] = totals[name].plus(figure);
    this.#funds.set(productId, totals);
  }
}
