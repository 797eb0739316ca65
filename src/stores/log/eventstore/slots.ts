import { Semaphore, withTimeout } from 'async-mutex';

/** Runs work when one of the slots is free. Rejects, without running it, if none comes free in time. */
export function createSlots(count: number, waitMs: number): <T>(work: () => Promise<T>) => Promise<T> {
  const late = new Error(`EventStoreDB has not answered ${count} earlier calls.`);
  const slots = withTimeout(new Semaphore(count), waitMs, late);
  return (work) => slots.runExclusive(work);
}
