import { Semaphore, withTimeout } from 'async-mutex';
import { Failure } from '../../../messages/failure.js';
import { say } from './wording.js';

/** Runs work when one of the slots is free. Rejects, without running it, if none comes free in time. */
export function createSlots(count: number, waitMs: number): <T>(work: () => Promise<T>) => Promise<T> {
  const late = new Failure(say.backlog({ count }));
  const slots = withTimeout(new Semaphore(count), waitMs, late);
  return (work) => slots.runExclusive(work);
}
