import { z } from 'zod';
import { moneyText, sharesText, ZERO, type Decimal } from '../../domain/decimal.js';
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

type Totals = Record<'outQty' | 'outAmount' | 'redeemFee' | 'inQty' | 'inAmount', Decimal>;

export class RunTally {
  #confirmed = 0;
  readonly #funds = new Map<string, Totals>();
  readonly #pending: ConfirmationReport['pending'] = [];
  readonly #failed: ConfirmationReport['failed'] = [];

  add(attempt: Attempt): void {
    const { order } = attempt;
    if ('waits' in attempt) {
      this.#pending.push(unconfirmed(attempt));
      return;
    }
    for (const { type, data } of attempt.events) {
      if (type === 'OrderFailed')
        this.#failed.push({ ...order, error_code: data.error_code, message: data.message });
      else if (type === 'LotsDebited') {
        const totals = this.#totalsOf(data.product_id);
        totals.outQty = totals.outQty.plus(data.qty);
        totals.outAmount = totals.outAmount.plus(data.amount);
        totals.redeemFee = totals.redeemFee.plus(data.redeem_fee);
      } else if (type === 'LotCredited') {
        const totals = this.#totalsOf(data.product_id);
        totals.inQty = totals.inQty.plus(data.qty);
        totals.inAmount = totals.inAmount.plus(data.net_amount);
      } else if (type.endsWith('Completed')) this.#confirmed++;
    }
  }

  report(date: string, dryRun: boolean): Omit<ConfirmationReport, 'stopped_accounts'> {
    const funds = Array.from(this.#funds, ([product_id, totals]) => ({
      product_id,
      out_qty: sharesText(totals.outQty),
      out_amount: moneyText(totals.outAmount),
      redeem_fee: moneyText(totals.redeemFee),
      in_qty: sharesText(totals.inQty),
      in_amount: moneyText(totals.inAmount),
      net_redemption_qty: sharesText(totals.outQty.minus(totals.inQty)),
    })).sort((a, b) => compareText(a.product_id, b.product_id));
    return {
      date,
      dry_run: dryRun,
      confirmed: this.#confirmed,
      funds,
      pending: this.#pending,
      failed: this.#failed,
    };
  }

  #totalsOf(productId: string): Totals {
    const totals = this.#funds.get(productId) ?? {
      outQty: ZERO,
      outAmount: ZERO,
      redeemFee: ZERO,
      inQty: ZERO,
      inAmount: ZERO,
    };
    this.#funds.set(productId, totals);
    return totals;
  }
}
