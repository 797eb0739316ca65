import { setTimeout as sleep } from 'node:timers/promises';
import * as assert from 'uvu/assert';
import { append, resend } from '../../src/stores/log/append.js';
import { NO_STREAM } from '../../src/stores/log/event-log.js';
import { doubleSuite } from './double-suite.js';
import { ids, newEvents } from './events.js';

const test = doubleSuite('Resending');
const newRequest = () => ({ stream: 'a', expectedRevision: NO_STREAM, events: newEvents(4) });

for (const fault of ['lost-reply', 'late-commit', 'deposed', 'dropped', 'ends-ok', 'busy'] as const) {
  test(`after ${fault}, the events are stored once`, async ({ double, log }) => {
    const request = newRequest();
    double.failAppend(fault);
    assert.equal(await append(log, request, sleep), { status: 'stored' });
    assert.is(double.counts.faults, 1);
    assert.equal(ids(await log.readStream('a', 0, 20)), ids(request.events));
  });
}

test('a torn append tells how much of it is stored', async ({ double, log }) => {
  double.failAppend('torn');
  assert.equal(await append(log, newRequest(), sleep), { status: 'torn', storedEvents: 3 });
});

test('a lost append whose place another writer took is a conflict', async ({ double, log }) => {
  double.failAppend('dropped');
  const rival = async () => void (await log.append('a', NO_STREAM, newEvents(4)));
  assert.equal(await append(log, newRequest(), rival), { status: 'conflict' });
});

test('a refusal or a conflict at the first attempt is final', async ({ double, log }) => {
  double.failAppend('access-denied');
  assert.is((await append(log, newRequest(), sleep)).status, 'refused');
  assert.is((await append(log, { ...newRequest(), expectedRevision: 5 }, sleep)).status, 'conflict');
  assert.is(double.counts.appends, 2);
});

test('after three resends the outcome stays unknown, and a later resend settles it', async ({
  double,
  log,
}) => {
  const request = newRequest();
  const waits: number[] = [];
  double.failAppend('held');
  assert.is((await append(log, request, async (ms) => void waits.push(ms))).status, 'unknown');
  assert.equal(waits, [0, 100, 400]);
  double.releaseHeld();
  assert.is((await resend(log, request)).status, 'stored');
  assert.is((await log.readStream('a', 0, 20)).length, 4);
});

test('a refused resend does not pass for "nothing stored"', async ({ double, log }) => {
  double.failAppend('lost-reply');
  assert.is((await append(log, newRequest(), double.down)).status, 'unknown');
  assert.is(double.store.streams.get('a')?.length, 4);
});

test('a conflict on a resend stays unknown while the stream cannot be read', async ({ double, log }) => {
  // The first append to a stream reads its metadata, and so would be refused.
  await log.append('a', NO_STREAM, newEvents(1));
  double.failAppend('torn');
  double.failRead('access-denied', { times: Infinity });
  assert.is((await append(log, { ...newRequest(), expectedRevision: 0 }, async () => {})).status, 'unknown');
});

test.run();
