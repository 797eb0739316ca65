import { z } from 'zod';
import { DIVIDEND_METHODS } from '../../catalog/events.js';
import { DIRECT } from '../../units.js';
import type { AnyEvent, DataOf } from '../../decision.js';
import { dataIn, step, type WorkedSheet } from '../kind.js';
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

const dividendIn = (events: readonly AnyEvent[]): Dividend | undefined =>
  dataIn<{ type: 'DividendPaid'; data: Dividend }>(events, 'DividendPaid');

export function dividendResult({ groupId, events }: GroupEvents): DividendResult | undefined {
  const dividend = dividendIn(events);
  if (!dividend) return undefined;
  const {
    ex_date,
    pay_date,
    per_share,
    entitled_qty,
    method,
    amount,
    cash_paid,
    reinvested_amount,
    nav,
    lot,
  } = dividend;
  const move = events.findLast(({ type }) => type === 'ConfirmationMoved')?.data as
    DataOf<TradeEvent, 'ConfirmationMoved'> | undefined;
  const paid = {
    ex_date,
    pay_date,
    per_share,
    entitled_qty,
    method,
    amount,
    cash_paid,
    reinvested_amount,
    nav,
  };
  return {
    ...heldResult(groupId, dividend),
    kind: 'dividend',
    ...paid,
    reinvested_qty: lot?.qty ?? '0.00',
    confirmed_at: (move ?? lot)?.confirmed_at,
  };
}

export function dividendSheet(events: readonly AnyEvent[]): WorkedSheet {
  const dividend = dividendIn(events);
  if (!dividend) return { heading: [], workings: [] };
  const { product_id, distributor_id, ex_date, entitled_qty, amount, reinvested_amount, nav, lot } = dividend;
  const at = distributor_id === DIRECT ? '' : ` at ${distributor_id}`;
  return {
    heading: [
      `The dividend of ${product_id}${at} that went ex on ${ex_date}. The holding's method was ${dividend.method}.`,
    ],
    workings: [
      [
        'Dividend',
        `${entitled_qty} shares were held after all that came before the ex-date`,
        step('amount', `${entitled_qty} × ${dividend.per_share}, rounded to 2 places`, amount),
        ...dividend.freezes.map((part) =>
          step(
            part.freeze_id.slice(0, 17),
            `${amount} × ${part.previous_qty} / ${entitled_qty}, cut to 2 places`,
            part.amount,
          ),
        ),
        step('cash_paid', `${amount} - ${reinvested_amount} reinvested`, dividend.cash_paid),
        dividend.cash_paid !== '0.00' && `It is paid on ${dividend.pay_date}`,
      ],
      lot
        ? [
            'Shares in',
            step(
              'reinvested_qty',
              `${reinvested_amount} / ${nav}, ${dividend.share_rounding === 'down' ? 'cut' : 'rounded'} to 2 places`,
              lot.qty,
            ),
            `They are lot ${lot.lot_id}, confirmed on ${lot.confirmed_at}`,
            lot.unlocks_on && `It is locked until ${lot.unlocks_on}`,
            ...dividend.freezes.map(
              ({ freeze_id, previous_qty, qty }) =>
                `Freeze ${freeze_id} grows from ${previous_qty} to ${qty} shares`,
            ),
          ]
        : undefined,
    ],
  };
}
