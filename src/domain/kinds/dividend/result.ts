import { z } from 'zod';
import { DIVIDEND_METHODS } from '../../catalog/events.js';
import type { AnyEvent, DataOf } from '../../decision.js';
import { dataIn } from '../kind.js';
import { heldResult, heldResultSchema, type GroupEvents } from '../result-fields.js';
import type { TradeEvent } from '../trade/events.js';
import type { Dividend } from './events.js';

const text = z.string();

export const dividendResultSchema = heldResultSchema.extend({
  kind: z.literal('dividend'),
  ex_date: text,
  pay_date: text,
  per_share: text,
  entitled_qty: text,
  method: z.enum(DIVIDEND_METHODS),
  amount: text,
  cash_paid: text,
  reinvested_amount: text,
  nav: text,
  reinvested_qty: text,
  /** Of the lot that it bought, if it bought one. */
  confirmed_at: text.optional(),
});

export type DividendResult = z.output<typeof dividendResultSchema>;

export const dividendIn = (events: readonly AnyEvent[]): Dividend | undefined =>
  dataIn<{ type: 'DividendPaid'; data: Dividend }>(events, 'DividendPaid');

export function dividendResult({ groupId, events }: GroupEvents): DividendResult | undefined {
  const dividend = dividendIn(events);
  if (!dividend) return undefined;
  const { lot } = dividend;
  const move = events.findLast(({ type }) => type === 'ConfirmationMoved')?.data as
    DataOf<TradeEvent, 'ConfirmationMoved'> | undefined;
  return {
    ...heldResult(groupId, dividend),
    kind: 'dividend',
    ex_date: dividend.ex_date,
    pay_date: dividend.pay_date,
    per_share: dividend.per_share,
    entitled_qty: dividend.entitled_qty,
    method: dividend.method,
    amount: dividend.amount,
    cash_paid: dividend.cash_paid,
    reinvested_amount: dividend.reinvested_amount,
    nav: dividend.nav,
    reinvested_qty: lot?.qty ?? '0.00',
    confirmed_at: (move ?? lot)?.confirmed_at,
  };
}
