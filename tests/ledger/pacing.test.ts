import * as assert from 'uvu/assert';
import { resultOf } from '../support/ledger.js';
import { assertHas, holdingOf, redeem, scenarios } from '../support/scenario.js';
import { BOND, CUSTOMER, seedCustomer } from '../support/seed.js';

const scenario = scenarios('pacing bulk work');

/** Endless, so that a run which read ahead would never start. */
function counter() {
  const source = {
    taken: 0,
    *[Symbol.iterator]() {
      for (;;) yield source.taken++;
    },
  };
  return source;
}

scenario('it keeps its order, counts as waiting, and lets a lone trade go first', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '1000', 400]]);
  const { core } = ledger.services;
  const codes: string[] = [];
  const redeemOne = () =>
    ledger.trade(redeem('1')).then(
      () => 'ok',
      ({ code }) => code,
    );
  const bulk = core.pace(Array(1000), redeemOne, { onResult: (code) => codes.push(code) });
  assert.is(core.waitingJobs(), 1000);
  await new Promise(setImmediate);
  assertHas(await resultOf(ledger.trade(redeem('500'))), { actual_qty: '500.00' });
  await bulk;
  assert.equal(codes, [...Array(500).fill('ok'), ...Array(500).fill('INSUFFICIENT_SHARES')]);
  assert.is(core.waitingJobs(), 0);
});

scenario('it takes a chunk at a time, reports each, and stops when it is aborted', async (ledger) => {
  const items = counter();
  const stop = new AbortController();
  const progress: [done: number, taken: number][] = [];
  let started = 0;
  const run = ledger.services.core.pace(items, () => started++, {
    weightOf: () => 4,
    onProgress: (done) => progress.push([done, items.taken]) === 2 && stop.abort('enough'),
    signal: stop.signal,
  });
  assert.is(await run.catch((reason) => reason), 'enough');
  assert.equal(progress, [
    [1000, 250],
    [2000, 500],
  ]);
  assert.is(started, 500);
});

scenario('a failure is reported only when the rest of its chunk is stored', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '1000', 400]]);
  const { core } = ledger.services;
  const work = (index: number) => (index === 0 ? assert.unreachable('broken') : ledger.trade(redeem('1')));
  assert.match(await core.pace(counter(), work, { weightOf: () => 5 }).then(String, String), 'broken');
  assert.is(core.waitingJobs(), 0);
  assertHas(await holdingOf(ledger), { qty: '801.00' });
});

scenario.run();
