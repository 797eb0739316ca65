import { setTimeout as sleep } from 'node:timers/promises';

/** Repeats `check` until it stops throwing. Past the deadline, its last error is the test's. */
export async function eventually<T>(check: () => T | Promise<T>, deadlineMs = 60_000) {
  for (const deadline = performance.now() + deadlineMs; ; await sleep(25)) {
    try {
      return await check();
    } catch (error) {
      if (performance.now() > deadline) throw error;
    }
  }
}
