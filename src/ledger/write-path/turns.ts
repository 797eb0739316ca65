import { setImmediate as endOfTurn } from 'node:timers/promises';

/** Enough to share a commit well, and few enough that other requests get in and garbage dies young. */
export const JOBS_PER_TURN = 128;

interface Waiter {
  readonly jobs: readonly unknown[];
  readonly resume: () => void;
}

/**
 * Gives a wait for the next turn that has room for some jobs, first come, first served. Those whose turn
 * it is resume together, and so share one catalog check and one commit.
 */
export function createTurns(
  betweenTurns: () => Promise<void> = endOfTurn,
): (jobs: readonly unknown[]) => Promise<void> {
  const waiters: Waiter[] = [];

  async function runTurns(): Promise<void> {
    do {
      await betweenTurns();
      let room = JOBS_PER_TURN;
      const left = waiters.findIndex(({ jobs }, index) => (room -= jobs.length) < 0 && index > 0);
      for (const { resume } of waiters.splice(0, left < 0 ? waiters.length : left)) resume();
    } while (waiters.length > 0);
  }

  return (jobs) =>
    new Promise((resume) => {
      if (waiters.push({ jobs, resume }) === 1) void runTurns();
    });
}
