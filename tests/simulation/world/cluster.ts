import { assembleLedger, type Ledger } from '../../../src/create-ledger.js';
import { riskRules } from '../../../src/domain/risk/rules.js';
import type { LogGuard } from '../../../src/stores/log/guard.js';
import { createLogger } from '../../../src/process/logger.js';
import { MAX_LOTS } from '../model/terms.js';
import { faultyLocks } from './faulty-locks.js';
import { faultyLog, lengthAt, type LogStore } from './faulty-log.js';
import { faultySnapshots } from './faulty-snapshots.js';
import type { FaultyTables } from './faulty-tables.js';
import { LONGEST_DELAY_MS, type Process, type World } from './world.js';

const CLOCK_JUMPS_MS = [50, 2000, 3_600_000, 86_400_000, 3 * 86_400_000];

/** The settings in which the simulated ledger differs from the defaults. */
export const POLICY = { CONVERT_BATCH_MAX_LOTS: MAX_LOTS };

const logger = createLogger('silent');

export interface Node {
  readonly name: string;
  readonly ledger: Promise<Ledger>;
  /** Every time that its clock has given. */
  readonly clockReadings: number[];
  /** Called if it crashes. */
  readonly watchers: Set<() => void>;
  /** How long the log must be, by the checkpoints that it has looked at. */
  readonly checkpointLength: () => number;
  readonly crash: () => void;
  readonly setClockAhead: (milliseconds: number) => void;
}

export type Cluster = ReturnType<typeof createCluster>;

/** Two or three real ledgers over the faulty stores. A new one takes the place of each that crashes. */
export function createCluster(world: World, store: LogStore, tables: FaultyTables, startsAt: number) {
  const { random, scheduler, strikes } = world;
  const logFor = faultyLog(world, store);
  const locksFor = random.chance(0.5) ? faultyLocks(world) : undefined;
  const snapshotsFor = random.chance(0.8) ? faultySnapshots(world) : undefined;
  let epoch = startsAt;
  let started = 0;
  const nodes = Array.from({ length: random.between(2, 3) }, (_, place) => start(place));

  function clockOf(name: string, readings: number[]) {
    let skew = 0;
    function now() {
      if (strikes('clock jumps ahead', name)) skew = random.between(1, random.pick(CLOCK_JUMPS_MS));
      else if (strikes('clock jumps back', name)) skew = -random.between(1, random.pick(CLOCK_JUMPS_MS));
      else if (world.isCalm() || random.chance(0.1)) skew = 0;
      readings.push(epoch + scheduler.now + skew);
      return readings.at(-1)!;
    }
    return { now, setAhead: (milliseconds: number) => void (skew = milliseconds) };
  }

  function start(place: number): Node {
    const name = `node-${++started}`;
    const watchers = new Set<() => void>();
    const clockReadings: number[] = [];
    const clock = clockOf(name, clockReadings);
    let alive = true;
    let checkpointLength = 0;

    function crash() {
      alive = false;
      disconnect();
      nodes[place] = start(place);
      for (const watcher of watchers) watcher();
    }

    async function watchCheckpoints(guard: LogGuard) {
      async function refresh() {
        for (const [projection, checkpoint] of tables.checkpoints) {
          guard.expect(projection, checkpoint);
          checkpointLength = Math.max(checkpointLength, lengthAt(checkpoint.position));
        }
      }
      await refresh();
      return { refresh, close: () => undefined };
    }

    const process: Process = {
      name,
      isAlive: () => alive,
      survives() {
        if (alive && strikes('crash', name)) crash();
        return alive;
      },
      travel: () => scheduler.sleep(random.between(0, strikes('stall', name) ? LONGEST_DELAY_MS / 5 : 3)),
    };
    const { dataDir, disconnect } = tables.connect(process);
    const settings = { ...POLICY, LEDGER_DATA_DIR: dataDir };
    const ledger = assembleLedger(
      { settings, logger, projections: false, now: clock.now },
      {
        log: logFor(process),
        watchCheckpoints,
        coordination: locksFor?.(process),
        openSnapshots: snapshotsFor?.(process, place),
        random: random.next,
        sleep: (milliseconds) => (alive ? scheduler.sleep(Math.ceil(milliseconds)) : new Promise(() => {})),
        accountCacheBytes: strikes('tiny cache', name) ? 1 : undefined,
        riskRules(...trade) {
          if (strikes('risk rules throw', name)) throw new Error('The rules broke.');
          return riskRules(...trade);
        },
      },
    );
    return {
      name,
      ledger,
      clockReadings,
      watchers,
      checkpointLength: () => checkpointLength,
      crash,
      setClockAhead: clock.setAhead,
    };
  }

  return {
    nodes,
    /** Moves the true time on, for every node. */
    setTime(time: number) {
      epoch = time - scheduler.now;
      world.note('world', `is at ${new Date(time).toISOString()}`);
    },
  };
}
