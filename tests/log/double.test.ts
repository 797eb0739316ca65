import {
  END,
  EventStoreDBClient,
  jsonEvent,
  StreamDeletedError,
  StreamNotFoundError,
  UnknownError,
  WrongExpectedVersionError,
  type AppendExpectedRevision,
} from '@eventstore/db-client';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { eventually } from '../support/eventually.js';
import { startEventStore } from '../support/eventstore/index.js';
import { rejection } from './events.js';

// The double is only worth as much as it resembles the server, so both are held to the same ordinary calls.
const test = suite('The test double and the real server, through the stock client');
const server = await startEventStore();
const client = EventStoreDBClient.connectionString(`${server.url}&defaultDeadline=60000`);
let s: string;

test.before.each(() => void (s = `s${crypto.randomUUID()}`));
test.after(async () => {
  await client.dispose();
  await server.stop();
});

const event = (n: number) => jsonEvent({ type: 'Noted', data: { n } });

async function numbers(events: AsyncIterable<any>) {
  const seen: number[] = [];
  for await (const { event } of events) if (event.streamId === s) seen.push(event.data.n);
  return seen;
}

// Credentials on a call make the client use Append.
for (const [rpc, options] of [
  ['BatchAppend', {}],
  ['Append', { credentials: { username: 'u', password: 'p' } }],
] as const) {
  test(`${rpc} follows the server's rules for revisions and repeated ids`, async () => {
    const [a, b, c] = [event(0), event(1), event(2)];
    const send = (expectedRevision: AppendExpectedRevision, ...events: (typeof a)[]) =>
      client.appendToStream(s, events, { ...options, expectedRevision });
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
    assert.equal(await numbers(client.readStream(s)), [0, 1, 0, 2, 0]);
  });
}

test('reads include their starting point, except backwards in $all', async () => {
  const { position } = await client.appendToStream(s, [event(0), event(1), event(2)]);
  const backwards = { direction: 'backwards', maxCount: 2 } as const;
  assert.equal(await numbers(client.readStream(s, { fromRevision: 1n })), [1, 2]);
  assert.equal(await numbers(client.readStream(s, { ...backwards, fromRevision: 1n })), [1, 0]);
  assert.equal(await numbers(client.readStream(s, { ...backwards, fromRevision: END })), [2, 1]);
  assert.equal(await numbers(client.readAll({ fromPosition: position })), [2]);
  assert.equal(await numbers(client.readAll({ ...backwards, fromPosition: position })), [1, 0]);
  assert.instance(await rejection(numbers(client.readStream('missing'))), StreamNotFoundError);
});

test('a soft-deleted stream reads as missing, and begins again at the next revision', async () => {
  await client.appendToStream(s, [event(0), event(1)]);
  await client.deleteStream(s);
  assert.instance(await rejection(numbers(client.readStream(s))), StreamNotFoundError);
  const { nextExpectedRevision } = await client.appendToStream(s, event(2), {
    expectedRevision: 'no_stream',
  });
  // The server answers the append before it has lifted the deletion.
  assert.equal([nextExpectedRevision, await eventually(() => numbers(client.readStream(s)))], [2n, [2]]);
  assert.is((await client.getStreamMetadata(s)).metadata?.truncateBefore, 2);
});

test('a tombstone refuses reads and appends, and shows in $all', async () => {
  const { position } = await client.appendToStream(s, event(0));
  await client.tombstoneStream(s);
  assert.instance(await rejection(numbers(client.readStream(s))), StreamDeletedError);
  assert.instance(await rejection(client.appendToStream(s, event(1))), StreamDeletedError);
  const types = [];
  for await (const { event } of client.readAll({ fromPosition: position })) {
    if (event?.streamId === s) types.push(event.type);
  }
  assert.equal(types, ['Noted', '$streamDeleted']);
});

test('a position inside a record is refused, and one beyond the end only backwards', async () => {
  const { position } = await client.appendToStream(s, event(0));
  const read = (offset: bigint, direction: 'forwards' | 'backwards') => {
    const commit = position!.commit + offset;
    return numbers(client.readAll({ fromPosition: { commit, prepare: commit }, direction, maxCount: 1 }));
  };
  assert.equal(await read(1_000_000n, 'forwards'), []);
  for (const [offset, direction] of [
    [-1n, 'forwards'],
    [-1n, 'backwards'],
    [1_000_000n, 'backwards'],
  ] as const) {
    assert.instance(await rejection(read(offset, direction)), UnknownError);
  }
});

test.run();
