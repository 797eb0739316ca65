import { setImmediate as endOfTurn } from 'node:timers/promises';

/** Enough to share a commit well, and few enough that other requests get in and garbage dies young. */
const SEATS_PER_TURN = 128;

interface Turn {
  seats: number;
  readonly starts: Promise<void>;
}

/**
 * Gives a wait for the next turn of the event loop that has room. Those who wait for the same turn resume
 * together, and so share one catalog check and one commit.
 */
export function createTurns(): () => Promise<void> {
  let last: Turn | undefined;

  function openTurn(after: Promise<void> | undefined): Turn {
    const turn: Turn = {
      seats: SEATS_PER_TURN,
      starts: (after?.then(() => endOfTurn()) ?? endOfTurn()).then(() => {
        if (last === turn) last = undefined;
      }),
    };
    return turn;
  }

  return () => {
    if (!last || last.seats === 0) last = openTurn(last?.starts);
    last.seats--;
    return last.starts;
  };
}
