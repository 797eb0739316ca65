import { hash } from 'node:crypto';
import { LedgerError } from '../../domain/errors.js';
import { keyField } from '../../domain/fields.js';
import { say } from './wording.js';

export const PLAN_DIGITS = 20;

export const planField = keyField
  .optional()
  .describe('What a dry run returned. The run is refused if it would now do something else.');

/** The plan of a dry run that showed this. */
export function planOf(shown: unknown): string {
  return hash('sha256', JSON.stringify(shown)).slice(0, PLAN_DIGITS);
}

export function checkPlan(expected: string | undefined, plan: string): void {
  if (expected === undefined || plan === expected) return;
  throw new LedgerError('STATE_CONFLICT', say.planChanged(), { plan });
}
