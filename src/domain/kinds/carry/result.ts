import { z } from 'zod';
import type { AnyEvent } from '../../decision.js';
import { DIRECT } from '../../units.js';
import { dataIn, step, type WorkedSheet } from '../kind.js';
import { heldResult, heldResultSchema, type GroupEvents } from '../result-fields.js';
import type { CarryEvent } from './events.js';

const text = z.string();

export const carryResultSchema = heldResultSchema.extend({
  kind: z.literal('income'),
  date: text,
  income: text,
  qty: text,
  cash_paid: text,
  unpaid_income: text,
});

export type CarryResult = z.output<typeof carryResultSchema>;

export function carryResult({ groupId, events }: GroupEvents): CarryResult | undefined {
  const carry = dataIn<CarryEvent>(events, 'IncomeCarried');
  if (!carry) return undefined;
  const { date, income, qty, cash_paid, unpaid_income } = carry;
  return { ...heldResult(groupId, carry), kind: 'income', date, income, qty, cash_paid, unpaid_income };
}

export function carrySheet(events: readonly AnyEvent[]): WorkedSheet {
  const carry = dataIn<CarryEvent>(events, 'IncomeCarried');
  if (!carry) return { heading: [], workings: [] };
  const { product_id, distributor_id, date, through, income, qty, cash_paid } = carry;
  return {
    heading: [
      `The carry of ${product_id}${distributor_id === DIRECT ? '' : ` at ${distributor_id}`} on ${date}.`,
    ],
    workings: [
      [
        'Carry',
        `${income} was unpaid through ${through}`,
        ...carry.lots.map(
          ({ lot, qty: change }) =>
            `Lot ${lot.lot_id} changes by ${change} shares at 1.0000, to ${lot.remain_qty}`,
        ),
        cash_paid !== '0.00' && `The holding has no shares, so ${cash_paid} is paid in cash`,
        step(
          'unpaid_income',
          `${income} - ${qty.startsWith('-') ? `(${qty})` : qty} - ${cash_paid}`,
          carry.unpaid_income,
        ),
      ],
    ],
  };
}
