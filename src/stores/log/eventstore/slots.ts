const MAX_WAITING = 65_536;

/** Runs work when one of the slots is free. Rejects, without running it, if none comes free in time. */
type InSlot = <T>(work: () => Promise<T>) => Promise<T>;

export function createSlots(count: number, waitMs: number): InSlot {
  const waiting = new Set<() => void>();
  let free = count;

  function turn(): Promise<void> {
    return new Promise((resolve, reject) => {
      const giveUp = (): void => {
        waiting.delete(start);
        reject(new Error(`EventStoreDB has not answered ${count} earlier calls.`));
      };
      const start = (): void => {
        waiting.delete(start);
        clearTimeout(timer);
        resolve();
      };
      const timer = setTimeout(giveUp, waitMs);
      if (waiting.size < MAX_WAITING) return void waiting.add(start);
      clearTimeout(timer);
      giveUp();
    });
  }

  return async (work) => {
    if (free > 0) free--;
    else await turn();
    try {
      return await work();
    } finally {
      const [next] = waiting;
      if (next) next();
      else free++;
    }
  };
}
