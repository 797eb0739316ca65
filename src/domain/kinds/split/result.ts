import { z } from 'zod';
import type { AnyEvent } from '../../decision.js';
import { dataIn } from '../kind.js';
import { heldResult, heldResultSchema, type GroupEvents } from '../result-fields.js';
import type { Split } from './events.js';

const text = z.string();

export const splitResultSchema = heldResultSchema.extend({
  kind: z.literal('split'),
  ex_date: text,
  ratio: text,
  entitled_qty: text,
  new_qty: text,
});

export type SplitResult = z.output<typeof splitResultSchema>;

export const splitIn = (events: readonly AnyEvent[]): Split | undefined =>
  dataIn<{ type: 'SharesSplit'; data: Split }>(events, 'SharesSplit');

export function splitResult({ groupId, events }: GroupEvents): SplitResult | undefined {
  const split = splitIn(events);
  if (!split) return undefined;
  const { ex_date, ratio, entitled_qty, new_qty } = split;
  return { ...heldResult(groupId, split), kind: 'split', ex_date, ratio, entitled_qty, new_qty };
}
