import * as assert from 'uvu/assert';
import { LOG_START, NO_STREAM } from '../../src/stores/log/event-log.js';
import { doubleSuite } from './double-suite.js';
import { ids, newEvents } from './events.js';

const test = doubleSuite('Other events in $all');

test('pages are full, and heads are found, across any run of other events', async ({ double, log }) => {
  const runs = [0, 1, 3, 4, 5, 36, 300];
  const events = newEvents(runs.length);
  for (const [n, run] of runs.entries()) {
    await log.append('a', n - 1, [events[n]!]);
    double.store.addForeign(n % 2 ? '$$a' : 'foreign-orders', run);
  }
  const all = await log.readAll(LOG_START, 100);
  assert.equal(ids(all), ids(events));
  assert.equal(await log.head(), all.at(-1));
  for (const [n, { position }] of all.entries()) {
    assert.equal(await log.readAll(position, 2), all.slice(n + 1, n + 3));
    assert.equal(await log.head(position), all[n - 1]);
  }
});

for (const own of [0, 2]) {
  test(`an idle poll does not read the foreign tail again (${own} own events)`, async ({ double, log }) => {
    if (own > 0) await log.append('a', NO_STREAM, newEvents(own));
    double.store.addForeign('foreign-orders', 2000);
    const head = await log.head();
    const position = head?.position ?? LOG_START;
    assert.equal(await log.readAll(position, 100), []);
    double.counts.eventsRead = 0;
    for (let poll = 0; poll < 10; poll++) {
      double.store.addForeign('$stats', 1);
      assert.equal([await log.readAll(position, 100), await log.head()], [[], head]);
    }
    assert.ok(double.counts.eventsRead < 100, `read ${double.counts.eventsRead} events`);
    const next = newEvents(1);
    await log.append('b', NO_STREAM, next);
    double.store.addForeign('$stats', 50);
    assert.equal(ids(await log.readAll(position, 100)), ids(next));
    assert.is((await log.head())?.id, next[0]!.id);
    assert.is((await log.readAll(LOG_START, 100)).length, own + 1);
  });
}

test('what was remembered hides nothing after the server is replaced', async ({ double, log }) => {
  for (const size of [1, 200]) {
    double.store.reset();
    double.store.addForeign('foreign-orders', 50);
    assert.equal([await log.readAll(LOG_START, 500), await log.head()], [[], undefined]);
    double.store.reset();
    const events = newEvents(size);
    await log.append('a', NO_STREAM, events);
    assert.equal(ids(await log.readAll(LOG_START, 500)), ids(events));
    assert.is((await log.head())?.id, events.at(-1)!.id);
  }
});

test('proving that a cache is current takes one call and moves no event', async ({ double, log }) => {
  await log.append('a', NO_STREAM, newEvents(500));
  double.counts.reads = 0;
  assert.equal(await log.readStream('a', 500, 2048), []);
  assert.equal([double.counts.reads, double.counts.eventsRead], [1, 0]);
});

test.run();
