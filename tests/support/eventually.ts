import { setTimeout as sleep } from 'node:timers/promises';

/** Repeats `check` until it stops throwing. Past the deadline, its last error is the test's. */
export async function eventually<T>(check: () => T | Promise<T>, deadlineMs = 60_000) {
  for (const deadline = performance.now() + deadlineMs; ;) {
    const began = performance.now();
    try {
      return await check();
    } catch (error) {
      if (performance.now() > deadline) throw error;
    }
    // A costly check is made less often, so that it leaves the processor to what it waits for.
    await sleep(Math.min(25 + performance.now() - began, 500));
  }
}
