import { readFileSync, writeFileSync } from 'node:fs';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { LOG_START, NO_STREAM, StreamDeletedError, type EventLog } from '../../src/stores/log/event-log.js';
import { openEventStoreLog } from '../../src/stores/log/eventstore/eventstore-log.js';
import { eventually } from '../support/eventually.js';
import { startEventStore } from '../support/eventstore/index.js';
import { ids, newEvents, rejection, tempFile } from './events.js';

const test = suite('Deleted streams');
const server = await startEventStore();
const events = newEvents(5);
let count = 0;
let prefix: string, log: EventLog;

const open = (bookmarkFile?: string) =>
  openEventStoreLog(server.url, { prefix, bookmarkFile, ownsStream: () => true, timeoutMs: 30_000 });

test.before.each(async () => {
  prefix = `test${++count}.`;
  log = open();
  await log.append('a', NO_STREAM, events);
});
test.after.each(() => log.close());
test.after(() => server.stop());

function assertDeleted(error: unknown) {
  assert.instance(error, StreamDeletedError);
  assert.is((error as StreamDeletedError).stream, 'a');
}

for (const [how, remove] of Object.entries({
  'soft-deleted': (name: string) => server.deleteStream(name),
  tombstoned: (name: string) => server.tombstone(name),
  'truncated in the middle': (name: string) => server.truncate(name, 2),
  'truncated to nothing': (name: string) => server.truncate(name, 5),
})) {
  test(`a stream that is ${how} is neither read as shorter nor begun again`, async () => {
    assert.equal(await log.deletedStreams!(), []);
    await remove(`${prefix}a`);
    assert.equal(await log.deletedStreams!(), ['a']);
    for (const from of [0, 1]) {
      for (const limit of [1, 10]) assertDeleted(await rejection(log.readStream('a', from, limit)));
    }
    const outcome = await log.append('a', NO_STREAM, newEvents(1));
    assert.is(outcome.status, 'refused');
    assertDeleted('cause' in outcome && outcome.cause);
    assert.equal(ids(await log.readAll(LOG_START, 10)), ids(events));
    assert.is((await log.head())?.id, events[4]!.id);
  });
}

test('a maximum count is a deletion once it hides an event, and not before', async () => {
  await server.setMetadata(`${prefix}a`, { $maxCount: 5 });
  assert.equal(ids(await log.readStream('a', 0, 10)), ids(events));
  await log.append('a', 4, newEvents(1));
  assertDeleted(await rejection(log.readStream('a', 0, 10)));
});

test('a stream that has only metadata is new', async () => {
  await server.setMetadata(`${prefix}b`, { owner: 'operations' });
  assert.equal([await log.readStream('b', 0, 10), await log.deletedStreams!()], [[], []]);
  assert.is((await log.append('b', NO_STREAM, newEvents(1))).status, 'stored');
});

test('a reader that is up to date notices a soft delete, and a tombstone refuses its append', async () => {
  await server.deleteStream(`${prefix}a`);
  assertDeleted(await rejection(log.readStream('a', 5, 10)));
  await server.tombstone(`${prefix}a`);
  const outcome = await log.append('a', 4, newEvents(1));
  assert.is(outcome.status, 'refused');
  assertDeleted('cause' in outcome && outcome.cause);
});

test('a deletion can be undone', async () => {
  await server.deleteStream(`${prefix}a`);
  assert.equal(await log.deletedStreams!(), ['a']);
  await server.undelete(`${prefix}a`);
  assert.equal([ids(await log.readStream('a', 0, 10)), await log.deletedStreams!()], [ids(events), []]);
});

test('an append that knows the last revision continues the history, which is whole once undeleted', async () => {
  await server.deleteStream(`${prefix}a`);
  const next = newEvents(2);
  assert.is((await log.append('a', 4, next)).status, 'stored');
  assertDeleted(await rejection(log.readStream('a', 0, 10)));
  await server.undelete(`${prefix}a`);
  assert.equal(ids(await log.readStream('a', 0, 10)), ids([...events, ...next]));
});

test('a stream made and deleted between a read and its append is not reported as stored', async () => {
  assert.equal(await log.readStream('b', 0, 10), []);
  await server.writeForeign(`${prefix}b`);
  await server.deleteStream(`${prefix}b`);
  const outcome = await log.append('b', NO_STREAM, newEvents(1));
  assert.instance('cause' in outcome && outcome.cause, StreamDeletedError);
});

if (server.scavenge) {
  test('a deletion is still known after a scavenge, and the log reads on from a removed event', async () => {
    const kept = newEvents(1);
    await log.append('b', NO_STREAM, newEvents(3));
    await log.append('c', NO_STREAM, kept);
    const [first] = await log.readAll(LOG_START, 1);
    await server.deleteStream(`${prefix}a`);
    await server.tombstone(`${prefix}b`);
    await server.scavenge!();
    // The last event of a soft-deleted stream stays, so that the server knows its revision.
    const left = ids([events[4]!, ...kept]);
    await eventually(async () => assert.equal(ids(await log.readAll(LOG_START, 20)), left), 180_000);
    await log.close();
    log = open();
    assert.equal(ids(await log.readAll(first!.position, 20)), left);
    assert.equal(await log.deletedStreams!(), ['a', 'b']);
    for (const stream of ['a', 'b']) {
      assert.instance(await rejection(log.readStream(stream, 0, 10)), StreamDeletedError);
      assert.is((await log.append(stream, NO_STREAM, newEvents(1))).status, 'refused');
    }
  });
}

test("a new process goes on from the last one's search, unless it audits or the bookmark is not this log's", async () => {
  const file = tempFile();
  const search = (afresh = false) => {
    const fresh = open(file);
    return fresh.deletedStreams!(afresh).finally(() => fresh.close());
  };
  await server.deleteStream(`${prefix}a`);
  for (let n = 0; n < 18; n++) await log.append('big', n - 1, newEvents(1, `"${'x'.repeat(1_000_000)}"`));
  assert.equal(await search(), ['a']);
  // Only a search that starts at the bookmark can report this name, and miss the real one.
  const marked = { ...JSON.parse(readFileSync(file, 'utf8')), streams: ['noted'] };
  await server.tombstone(`${prefix}big`);
  for (const [text, afresh, expected] of [
    [JSON.stringify(marked), false, ['noted', 'big']],
    [JSON.stringify(marked), true, ['a', 'big']],
    [JSON.stringify({ ...marked, id: crypto.randomUUID() }), false, ['a', 'big']],
    ['{"torn', false, ['a', 'big']],
  ] as const) {
    writeFileSync(file, text);
    assert.equal(await search(afresh), expected);
  }
});

test('older files bring a deleted stream back, and an emptied server has never heard of it', async () => {
  const files = await server.copyFiles();
  await log.append('a', 4, newEvents(1));
  await server.tombstone(`${prefix}a`);
  assert.equal(await log.deletedStreams!(), ['a']);
  await server.putBack(files);
  assert.equal(ids(await eventually(() => log.readStream('a', 0, 10))), ids(events));
  assert.equal(await log.deletedStreams!(), []);
  await server.empty();
  assert.equal(await eventually(() => log.readStream('a', 0, 10)), []);
});

test.run();
