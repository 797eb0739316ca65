import {
  END,
  EventStoreDBClient,
  excludeSystemEvents,
  jsonEvent,
  MaxAppendSizeExceededError,
  NotLeaderError,
  START,
  StreamNotFoundError,
  WrongExpectedVersionError,
  type AppendExpectedRevision,
} from '@eventstore/db-client';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { startEventStoreDouble, type EventStoreDouble } from '../support/eventstore/index.js';
import { rejection } from './events.js';

// The double is only worth as much as it resembles the server, so the client's ordinary calls check it here.
const test = suite('The test double, through the stock client');
let double: EventStoreDouble, client: EventStoreDBClient;

test.before.each(async () => {
  double = await startEventStoreDouble();
  client = EventStoreDBClient.connectionString(double.url);
});
test.after.each(async () => {
  await client.dispose();
  await double.stop();
});

const event = (n: number, data = {}) => jsonEvent({ type: 'Noted', data: { n, ...data } });

async function numbers(events: AsyncIterable<any>, count = Infinity) {
  const seen: number[] = [];
  for await (const { event } of events) if (seen.push(event.data.n) === count) break;
  return seen;
}

// Credentials on a call make the client use Append.
for (const [rpc, options] of [
  ['BatchAppend', {}],
  ['Append', { credentials: { username: 'u', password: 'p' } }],
] as const) {
  test(`${rpc} follows the server's rules for revisions, repeated ids and size`, async () => {
    const [a, b, c] = [event(0), event(1), event(2)];
    const send = (expectedRevision: AppendExpectedRevision, ...events: (typeof a)[]) =>
      client.appendToStream('s', events, { ...options, expectedRevision });
    const first = await send('no_stream', a, b);
    assert.is(first.nextExpectedRevision, 1n);
    assert.equal([await send('no_stream', a, b), await send('any', a, b)], [first, first]);
    assert.is((await send('no_stream', a)).nextExpectedRevision, 0n);
    for (const attempt of [
      () => send(5n, c),
      () => send(0n, c),
      () => send('no_stream', a, c),
      () => send('any', a, c),
    ]) {
      const error = await rejection(attempt());
      assert.ok(error instanceof WrongExpectedVersionError && error.actualVersion === 1n);
    }
    await send(1n, a);
    await send('stream_exists', c, a);
    assert.equal(await numbers(client.readStream('s')), [0, 1, 0, 2, 0]);
    assert.instance(
      await rejection(send('any', event(3, { text: 'x'.repeat(2 ** 20) }))),
      MaxAppendSizeExceededError,
    );
  });
}

test('reads include their starting point, except backwards in $all', async () => {
  const { position } = await client.appendToStream('s', [event(0), event(1), event(2)]);
  const backwards = { direction: 'backwards', maxCount: 2 } as const;
  assert.equal(await numbers(client.readStream('s', { fromRevision: 1n })), [1, 2]);
  assert.equal(await numbers(client.readStream('s', { ...backwards, fromRevision: 1n })), [1, 0]);
  assert.equal(await numbers(client.readStream('s', { ...backwards, fromRevision: END })), [2, 1]);
  assert.equal(await numbers(client.readAll({ fromPosition: position })), [2]);
  assert.equal(await numbers(client.readAll({ ...backwards, fromPosition: position })), [1, 0]);
  const inside = { commit: position!.commit - 1n, prepare: position!.commit - 1n };
  assert.match(
    (await rejection(numbers(client.readAll({ fromPosition: inside })))).message,
    'Invalid position',
  );
  assert.instance(await rejection(numbers(client.readStream('missing'))), StreamNotFoundError);
});

test('a subscription catches up, then goes live', async () => {
  await client.appendToStream('s', [event(0), event(1)]);
  const subscription = client.subscribeToAll({ fromPosition: START, filter: excludeSystemEvents() });
  const live = new Promise((resolve) =>
    subscription.once('caughtUp', () => resolve(client.appendToStream('t', event(2)))),
  );
  assert.equal(await numbers(subscription, 3), [0, 1, 2]);
  await live;
});

test('a follower serves a read, unless it asks for the leader', async () => {
  await client.appendToStream('s', event(0));
  double.changeLeader();
  assert.equal([await numbers(client.readStream('s')), double.counts.servedByFollower], [[0], 1]);
  assert.instance(await rejection(numbers(client.readStream('s', { requiresLeader: true }))), NotLeaderError);
});

test.run();
