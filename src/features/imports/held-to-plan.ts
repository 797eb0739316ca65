import { z } from 'zod';
import { LedgerError } from '../../domain/errors.js';
import { say } from './wording.js';

// A dry run of any file gives a `plan`, which stands for all that it showed. A run that is given it does that or nothing.

export const planField = z
  .string()
  .max(64)
  .optional()
  .describe('From a dry run. If the file would now do anything else, it is refused and nothing is stored.');

export const shownPlanField = z
  .string()
  .optional()
  .describe('Only from a dry run. Give it to the run, to store just what this shows.');

export function checkPlan(expected: string | undefined, plan: string | undefined): void {
  if (expected !== undefined && expected !== plan)
    throw new LedgerError('STATE_CONFLICT', say.planChanged(), { plan_changed: true });
}
