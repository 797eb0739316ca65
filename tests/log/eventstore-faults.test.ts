import { once } from 'node:events';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import { inspect } from 'node:util';
import * as assert from 'uvu/assert';
import { LogUnavailableError, NO_STREAM } from '../../src/stores/log/event-log.js';
import { eventually } from '../support/eventually.js';
import { doubleSuite, SHORT_MS } from './double-suite.js';
import { ids, newEvents, rejection } from './events.js';

// No test here handles `unhandledRejection` or `uncaughtException`: either would end the run.
const test = doubleSuite('EventStoreDB faults');

for (const [fault, status, stored] of [
  ['lost-reply', 'unknown', 3],
  ['silent-commit', 'unknown', 3],
  ['deposed', 'unknown', 3],
  ['held', 'unknown', 0],
  ['no-reply', 'unknown', 0],
  ['ends-ok', 'unknown', 0],
  ['busy', 'unknown', 0],
  ['access-denied', 'refused', 0],
  ['unauthenticated', 'refused', 0],
] as const) {
  test(`${fault} is ${status}, and the next append works`, async ({ double, open }) => {
    const log = open({ timeoutMs: SHORT_MS });
    double.failAppend(fault);
    assert.is((await log.append('a', NO_STREAM, newEvents(3))).status, status);
    assert.is((await log.readStream('a', 0, 10)).length, stored);
    assert.is((await log.append('b', NO_STREAM, newEvents(1))).status, 'stored');
  });
}

test('with the server down the log opens, refuses, and recovers by itself', async ({ double, open }) => {
  await double.down();
  const logs = [open(), open({ url: `${double.clusterUrl}&maxDiscoverAttempts=1` })];
  for (const log of logs) {
    assert.is((await log.append('a', NO_STREAM, newEvents(1))).status, 'refused');
    assert.instance(await rejection(log.head()), LogUnavailableError);
  }
  assert.match(
    (await rejection(logs[0]!.head())).message,
    /Cannot connect to EventStoreDB at 127\.0\.0\.1:\d+/,
  );
  await double.up();
  for (const [n, log] of logs.entries()) {
    await eventually(async () =>
      assert.is((await log.append(`s${n}`, NO_STREAM, newEvents(1))).status, 'stored'),
    );
  }
  assert.is(double.counts.appends, 2);
});

test('a port that accepts and never speaks holds no call for ever', async ({ open }) => {
  const sockets: Socket[] = [];
  const mute = createServer((socket) => sockets.push(socket)).listen(0, '127.0.0.1');
  await once(mute, 'listening');
  const host = `127.0.0.1:${(mute.address() as AddressInfo).port}`;
  try {
    for (const url of [
      `esdb://${host}?tls=false`,
      `esdb+discover://${host}?tls=false&maxDiscoverAttempts=1`,
    ]) {
      const log = open({ url, timeoutMs: 200 });
      assert.is((await log.append('a', NO_STREAM, newEvents(1))).status, 'refused');
      assert.match((await rejection(log.head())).message, /Cannot connect|found in time/);
    }
  } finally {
    mute.close();
    for (const socket of sockets) socket.destroy();
  }
});

test('a broken call leaves the appends of another connection alone', async ({ double, log, open }) => {
  const bystander = open();
  double.failAppend('dropped', { stream: 'doomed', times: Infinity });
  for (let round = 0; round < 5; round++) {
    const [doomed, ...rest] = await Promise.all([
      log.append('doomed', NO_STREAM, newEvents(1)),
      ...Array.from({ length: 30 }, (_, n) => bystander.append(`s${round}-${n}`, NO_STREAM, newEvents(1))),
    ]);
    assert.is(doomed.status, 'unknown');
    assert.ok(rest.every(({ status }) => status === 'stored'));
  }
});

test('a read is redirected and then the old leader dies, with an append waiting on it', async ({
  double,
  log,
}) => {
  double.failAppend('no-reply');
  const waiting = log.append('a', NO_STREAM, newEvents(1));
  await eventually(async () => assert.is(double.counts.faults, 1));
  double.changeLeader();
  assert.equal(await log.readStream('a', 0, 1), []);
  double.killNode(0);
  assert.is((await log.append('b', NO_STREAM, newEvents(1))).status, 'stored');
  assert.is((await waiting).status, 'unknown');
});

test('reads and appends follow the leader, and no follower serves one', async ({ double, log }) => {
  const events = newEvents(2);
  await log.append('a', NO_STREAM, events.slice(0, 1));
  double.changeLeader();
  const reads = await Promise.all(Array.from({ length: 150 }, () => log.readStream('a', 0, 5)));
  assert.ok(reads.every((read) => read.length === 1));
  double.changeLeader();
  assert.is((await log.append('a', 0, events.slice(1))).status, 'unknown');
  assert.is((await log.append('a', 0, events.slice(1))).status, 'stored');
  assert.is(double.counts.servedByFollower, 0);
});

test('when the leader dies, the next one is found by gossip', async ({ double, open }) => {
  const log = open({ url: double.clusterUrl });
  const events = newEvents(1);
  await log.append('a', NO_STREAM, events);
  double.killNode(0);
  double.changeLeader();
  assert.equal(ids(await log.readStream('a', 0, 5)), ids(events));
  assert.is((await log.append('a', 0, newEvents(1))).status, 'stored');
});

test('a silent server gets 256 appends at a time, and every caller gets an answer', async ({
  double,
  log,
}) => {
  double.failAppend('no-reply', { times: Infinity });
  const outcomes = Array.from({ length: 300 }, (_, n) => log.append(`s${n}`, NO_STREAM, newEvents(1)));
  await eventually(async () => assert.ok(double.counts.appends >= 256));
  await log.head();
  assert.is(double.counts.appends, 256);
  await double.down();
  assert.equal(
    (await Promise.all(outcomes)).map(({ status }) => status),
    [...Array(256).fill('unknown'), ...Array(44).fill('refused')],
  );
});

test('busy ledgers of one process leave room for reads on the connection that they share', async ({
  open,
}) => {
  const logs = Array.from({ length: 5 }, () => open());
  for (const [ledger, log] of logs.entries()) {
    const streams = Array.from({ length: 40 }, (_, n) => `s${ledger}-${n}`);
    // Reads that find the streams new let the appends go out in one turn.
    await Promise.all(streams.map((stream) => log.readStream(stream, 0, 1)));
    const outcomes = await Promise.all(streams.map((stream) => log.append(stream, NO_STREAM, newEvents(1))));
    assert.equal([...new Set(outcomes.map(({ status }) => status))], ['stored']);
  }
  for (const log of logs) assert.is((await log.readStream('s0-0', 0, 10)).length, 1);
});

test('a read that breaks off is made again, and never passes for the whole', async ({ double, log }) => {
  await log.append('a', NO_STREAM, newEvents(5));
  double.failRead('dropped', { times: 2 });
  assert.is((await log.readStream('a', 0, 10)).length, 5);
  double.failRead('dropped', { times: 3 });
  assert.instance(await rejection(log.readStream('a', 0, 10)), LogUnavailableError);
});

test('a slow read is waited for as long as events keep coming', async ({ double, log, open }) => {
  const events = newEvents(SHORT_MS / 100 + 3);
  await log.append('a', NO_STREAM, events);
  double.failRead('slow');
  assert.equal(ids(await open({ timeoutMs: SHORT_MS }).readStream('a', 0, 100)), ids(events));
});

test('reads that stall are ended on the server too, and starve no append', async ({ double, open }) => {
  const log = open({ timeoutMs: SHORT_MS });
  await open().append('a', NO_STREAM, newEvents(5));
  double.failRead('silent', { times: 10 });
  double.failRead('stalled', { times: Infinity });
  let ended = 0;
  const reads = Array.from({ length: 120 }, () =>
    rejection(log.readStream('a', 0, 10)).finally(() => ended++),
  );
  assert.is((await log.append('a', 4, newEvents(1))).status, 'stored');
  assert.is(ended, 0);
  for (const error of await Promise.all(reads)) assert.instance(error, LogUnavailableError);
  await eventually(async () => assert.is(double.counts.openReads, 0));
});

test('closing during a read does not cut it short', async ({ double, open }) => {
  const log = open({ timeoutMs: SHORT_MS });
  await log.append('a', NO_STREAM, newEvents(5));
  double.failRead('stalled');
  const read = rejection(log.readStream('a', 0, 10));
  await eventually(async () => assert.is(double.counts.faults, 1));
  await log.close();
  assert.instance(await read, LogUnavailableError);
});

test('a bad connection string is named as the cause, without its password', ({ open }) => {
  assert.throws(
    () => open({ url: 'esdb://admin:s3cret@127.0.0.1:port' }),
    (error: Error) =>
      /connection string.*port number/.test(error.message) && !inspect(error).includes('s3cret'),
  );
});

test.run();
