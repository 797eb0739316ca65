// This file needs a process of its own, since the simulator takes over the timers and SQLite's driver.
import { spawnSync } from 'node:child_process';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { argsToRun } from '../support/node.js';
import { simulate, type Run } from './simulate.js';

/** CI runs these again among a long range, and checks that the range meets every fault and outcome. */
const SEEDS = 12;
const REPLAYED_SEEDS = 3;
const MAIN = argsToRun(import.meta.resolve('./main.js'));

// Runs are full of refusals, whose stacks nobody reads. A replay of the seed has them.
Error.stackTraceLimit = 0;

const firstRuns = new Map<number, Run>();

async function firstRunOf(seed: number) {
  if (!firstRuns.has(seed)) firstRuns.set(seed, await simulate(seed));
  return firstRuns.get(seed)!;
}

test(`${SEEDS} seeds break no guarantee`, async () => {
  for (let seed = 1; seed <= SEEDS; seed++) {
    const { failure } = await firstRunOf(seed);
    assert.is(failure, undefined, failure);
  }
});

test('a seed gives the same trace again, and no other seed gives it', async () => {
  const traces = new Set<string>();
  for (let seed = 1; seed <= REPLAYED_SEEDS; seed++) {
    const { trace } = await firstRunOf(seed);
    assert.equal((await simulate(seed)).trace, trace, `seed ${seed}`);
    traces.add(trace.join());
  }
  assert.is(traces.size, REPLAYED_SEEDS);
});

test('--seed replays a run in a new process, in another time zone', async () => {
  const { trace } = await firstRunOf(7);
  const replay = spawnSync(process.execPath, [...MAIN, '--seed', '7'], {
    encoding: 'utf8',
    env: { ...process.env, TZ: 'America/Los_Angeles' },
  });
  assert.equal(replay.stdout.trimEnd().split('\n'), [...trace, 'Seed 7 passes.']);
  assert.is(replay.status, 0);
});

test.run();
