import type { Setup, SetupStep } from './schemas.js';

/** The first step for want of which orders would fail. */
export function firstToDo(setup: Setup | null | undefined): SetupStep | undefined {
  return setup?.steps.find(({ state }) => state === 'missing' || state === 'partial');
}
