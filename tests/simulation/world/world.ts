import { seededRandom } from './random.js';
import { Scheduler } from './scheduler.js';

/** How often a fault strikes where it can, at most. */
const HIGHEST_RATES = {
  crash: 0.006,
  stall: 0.03,
  'clock jumps ahead': 0.03,
  'clock jumps back': 0.03,
  'import on a fast clock': 1,
  'trade on a slow clock': 1,
  'lost request': 0.15,
  'lost reply': 0.25,
  'late commit': 0.25,
  'torn append': 0.25,
  'full disk': 0.04,
  'log outage': 0.006,
  'failed read': 0.05,
  'lock expires early': 0.6,
  'redis is silent': 0.3,
  'failed statement': 0.03,
  'failed row write': 0.05,
  'lost commit reply': 0.3,
  'lost rows': 1,
  'changed rows': 1,
  'older log': 0.8,
  'altered event': 0.5,
  'risk rules throw': 0.4,
  'tiny cache': 1,
  'lost snapshot': 0.2,
  'aged snapshot': 0.2,
  'corrupt snapshot': 0.2,
  'snapshots are locked': 0.3,
  'failed snapshot write': 0.2,
};

/** The longest that a request stays under way, or that the log stays broken. */
export const LONGEST_DELAY_MS = 1500;

export type Fault = keyof typeof HIGHEST_RATES;
export const FAULTS = Object.keys(HIGHEST_RATES) as Fault[];

export type World = ReturnType<typeof createWorld>;

/** The one source of time and chance for a run, and the record of what happened in it. */
export function createWorld(seed: number) {
  const random = seededRandom(seed);
  const scheduler = new Scheduler();
  const trace: string[] = [];
  const tally = new Map<string, number>();
  // Each seed has only some of the faults: with all of them at once, little would get far enough to go wrong.
  const rates = new Map(FAULTS.map((fault) => [fault, random.chance(0.5) ? random.next() ** 2 : 0]));

  const note = (who: string, what: string) => void trace.push(`${scheduler.now} ${who} ${what}`);
  const count = (what: string) => void tally.set(what, (tally.get(what) ?? 0) + 1);

  return {
    random,
    scheduler,
    trace,
    tally,
    note,
    count,
    strikes(fault: Fault, who: string) {
      if (!random.chance((rates.get(fault) ?? 0) * HIGHEST_RATES[fault])) return false;
      note(who, `FAULT ${fault}`);
      count(fault);
      return true;
    },
    isCalm: () => rates.size === 0,
    /** No fault strikes until `work` is done. */
    async lull(work: () => Promise<void>) {
      const before = [...rates];
      rates.clear();
      await scheduler.sleep(2 * LONGEST_DELAY_MS);
      await work();
      for (const [fault, rate] of before) rates.set(fault, rate);
    },
    /** No fault strikes after this. */
    calm() {
      note('world', 'is calm');
      rates.clear();
    },
  };
}

/** One life of a node, as its stores see it. Once it has crashed, nothing that it sends arrives. */
export interface Process {
  readonly name: string;
  readonly isAlive: () => boolean;
  /** A point between two steps, at which it may crash. */
  readonly survives: () => boolean;
  /** The time that a message to or from it takes. */
  readonly travel: () => Promise<void>;
}
