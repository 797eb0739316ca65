import { setTimeout as sleep } from 'node:timers/promises';

/** Repeats `check` until it stops throwing. Past the deadline, its last error is the test's. */
export async function eventually<T>(check: () => T | Promise<T>, deadlineMs = 60_000) {
  for (const first = performance.now(); ;) {
    const began = performance.now();
    try {
      return await check();
    } catch (error) {
      if (performance.now() > first + deadlineMs) throw error;
    }
    // A check that is costly, or has long been failing, is made less often, so that it leaves the processor to what it waits for.
    await sleep(Math.min(25 + performance.now() - began + (began - first) / 4, 500));
  }
}
