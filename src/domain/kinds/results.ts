import { z } from 'zod';
import type { AnyEvent } from '../decision.js';
import type { GroupId } from '../units.js';
import { carryResult, carryResultSchema } from './carry/result.js';
import { dividendResult, dividendResultSchema } from './dividend/result.js';
import { splitResult, splitResultSchema } from './split/result.js';
import { groupResult, groupResultSchema, type Readable } from './trade/result.js';
import { transferResult, transferResultSchema } from './transfer/result.js';

export const anyResultSchema = z.union([
  ...groupResultSchema.options,
  dividendResultSchema,
  splitResultSchema,
  carryResultSchema,
  transferResultSchema,
]);

/** Of any group. A trade's has a `trade_type`, and every other has a `kind`. */
export type AnyResult = Readable<z.output<typeof anyResultSchema>>;

export function anyResult(groupId: GroupId, events: readonly AnyEvent[]): AnyResult {
  const outcome = { groupId, events };
  const result =
    dividendResult(outcome) ?? splitResult(outcome) ?? carryResult(outcome) ?? transferResult(outcome);
  return result ?? groupResult(groupId, events);
}
