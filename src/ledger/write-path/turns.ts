import { setImmediate as endOfTurn } from 'node:timers/promises';

/** Enough to share a commit well, and few enough that other requests get in and garbage dies young. */
const JOBS_PER_TURN = 128;

interface Waiter {
  readonly jobs: readonly unknown[];
  readonly resume: () => void;
}

/**
 * Gives a wait for the next turn of the event loop that has room for some jobs, first come, first served.
 * Those whose turn it is resume together, and so share one catalog check and one commit.
 */
export function createTurns(): (jobs: readonly unknown[]) => Promise<void> {
  const waiters: Waiter[] = [];

  function runTurn(): void {
    let room = JOBS_PER_TURN;
    const full = waiters.findIndex(({ jobs }) => (room -= jobs.length) <= 0);
    for (const { resume } of waiters.splice(0, full < 0 ? waiters.length : full + 1)) resume();
    if (waiters.length > 0) void endOfTurn().then(runTurn);
  }

  return (jobs) =>
    new Promise((resume) => {
      if (waiters.push({ jobs, resume }) === 1) void endOfTurn().then(runTurn);
    });
}
