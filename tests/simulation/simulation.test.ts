import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { addTally, simulate } from './simulate.js';
import { FAULTS } from './world/world.js';

const SEEDS = 1200;
const REPLAYED_SEEDS = 100;
const MAIN = fileURLToPath(new URL('main.ts', import.meta.url));

const outcomes = (call: string, ...endings: string[]) => endings.map((ending) => `${call}: ${ending}`);

/** A range of seeds in which one of these never happens has stopped testing it. */
const MUST_HAPPEN = [
  ...FAULTS,
  ...outcomes('trade', 'ok', 'processing', 'crashed', 'IDEMPOTENCY_UNAVAILABLE', 'IDEMPOTENCY_KEY_REUSED'),
  ...outcomes('trade', 'INSUFFICIENT_SHARES', 'BELOW_MIN_QTY', 'NAV_NOT_READY', 'SUITABILITY_BLOCKED'),
  ...outcomes('cancel', 'ok', 'STATE_CONFLICT', 'LEDGER_UNAVAILABLE', 'crashed'),
  ...outcomes('freeze', 'ok', 'INSUFFICIENT_SHARES', 'crashed'),
  ...outcomes('confirmation run', 'ok', 'crashed', 'STATE_CONFLICT', 'PROJECTION_BEHIND'),
  ...outcomes('NAV import', 'ok', 'crashed', 'LEDGER_UNAVAILABLE'),
  ...['expiry run', 'repair', 'rebuild', 'verify'].flatMap((call) => outcomes(call, 'ok', 'crashed')),
  ...['release', 'list groups', 'repair failed'].flatMap((call) => outcomes(call, 'ok')),
  ...['ConvertCompleted', 'SubscribeCompleted', 'RedeemCompleted', 'NavCorrected'],
  ...['OrderCancelled', 'OrderFailed', 'OrderExpired', 'RiskCheckFailed', 'RiskCheckPassed'],
  ...['answer replayed', 'append in conflict', 'stored in doubt', 'order confirmed', 'rows repaired'],
];

test(`${SEEDS} seeds break no guarantee, and meet every fault and outcome`, async () => {
  const totals = new Map<string, number>();
  for (let seed = 1; seed <= SEEDS; seed++) {
    const { failure, tally } = await simulate(seed);
    if (failure) assert.unreachable(failure);
    addTally(totals, tally);
  }
  assert.equal(
    MUST_HAPPEN.filter((what) => !totals.has(what)),
    [],
  );
});

test('a seed gives the same trace again, and no other seed gives it', async () => {
  const traces = new Set<string>();
  for (let seed = 1; seed <= REPLAYED_SEEDS; seed++) {
    const { trace } = await simulate(seed);
    assert.equal((await simulate(seed)).trace, trace, `seed ${seed}`);
    traces.add(trace.join());
  }
  assert.is(traces.size, REPLAYED_SEEDS);
});

test('--seed replays a run in a new process, in another time zone', async () => {
  const { trace } = await simulate(7);
  const replay = spawnSync(process.execPath, ['--import', 'tsx', MAIN, '--seed', '7'], {
    encoding: 'utf8',
    env: { ...process.env, TZ: 'America/Los_Angeles' },
  });
  assert.equal(replay.stdout.trimEnd().split('\n'), [...trace, 'Seed 7 passes.']);
  assert.is(replay.status, 0);
});

test.run();
