import { z } from 'zod';
import { dataIn } from '../kind.js';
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
