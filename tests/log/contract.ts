import { randomUUID } from 'node:crypto';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { expectedHash, NO_HASH, recordedHash, encodeDecision } from '../../src/stores/log/envelope.js';
import {
  byteSize,
  LOG_START,
  LogUnavailableError,
  MAX_APPEND_BYTES,
  NO_STREAM,
  type EventLog,
} from '../../src/stores/log/event-log.js';
import { logFrames, streamFrames } from '../../src/stores/log/read.js';
import { collect, decision, EMPTY, HEADER, ids, newEvents, rejection } from './events.js';

interface LogUnderTest {
  /** A connection to a log that has no stream whose name starts with `prefix`, and shows no other. */
  open(prefix: string): Promise<EventLog>;
  stop(): Promise<void>;
}

const CONFLICT = { status: 'conflict' };

/** What every `EventLog` must do. Stream names are new in each test, so a server may hold other events. */
export function eventLogContract(name: string, subject: LogUnderTest) {
  const test = suite(`EventLog contract: ${name}`);
  let prefix: string, a: string, b: string, log: EventLog;

  test.before.each(async () => {
    prefix = `contract-${randomUUID()}-`;
    [a, b] = [`${prefix}a`, `${prefix}b`];
    log = await subject.open(prefix);
  });
  test.after.each(() => log.close());
  test.after(() => subject.stop());

  test('an empty log has no events and no head', async () => {
    assert.equal(await log.readStream(a, 0, 10), []);
    assert.equal(await log.readAll(LOG_START, 10), []);
    assert.is(await log.head(), undefined);
  });

  test('a stored append gives the position of its last event', async () => {
    for (const [stream, count] of [
      [a, 11],
      [b, 1],
    ] as const) {
      const outcome = await log.append(stream, NO_STREAM, newEvents(count));
      assert.equal(outcome, { status: 'stored', position: (await log.head())?.position });
    }
  });

  test('events come back as written, with revisions from 0', async () => {
    const events = newEvents(3);
    assert.is((await log.append(a, NO_STREAM, events.slice(0, 2))).status, 'stored');
    assert.is((await log.append(a, 1, events.slice(2))).status, 'stored');
    assert.equal(
      (await log.readStream(a, 0, 10)).map(({ position, ...rest }) => rest),
      events.map((event, revision) => ({ ...event, stream: a, revision })),
    );
  });

  test('a stream reads from any revision with any limit, and is empty past its end', async () => {
    const events = newEvents(19);
    await log.append(a, NO_STREAM, events);
    for (const from of [0, 1, 7, 8, 9, 18, 19, 500]) {
      for (const limit of [1, 8, 100]) {
        assert.equal(ids(await log.readStream(a, from, limit)), ids(events.slice(from, from + limit)));
      }
    }
  });

  test('a wrong revision is a conflict and stores nothing', async () => {
    assert.equal(await log.append(a, 0, newEvents(1)), CONFLICT);
    const events = newEvents(2);
    await log.append(a, NO_STREAM, events);
    for (const revision of [NO_STREAM, 0, 2])
      assert.equal(await log.append(a, revision, newEvents(2)), CONFLICT);
    assert.equal(ids(await log.readAll(LOG_START, 10)), ids(events));
  });

  test('the same ids at the same revision are stored once, even after later appends', async () => {
    const [first, second] = [newEvents(3), newEvents(2)];
    for (let round = 0; round < 2; round++) {
      assert.is((await log.append(a, NO_STREAM, first)).status, 'stored');
      assert.is((await log.append(a, 2, second)).status, 'stored');
    }
    assert.equal(ids(await log.readStream(a, 0, 20)), ids([...first, ...second]));
  });

  test('a resend of which only the start is stored is a conflict', async () => {
    const events = newEvents(3);
    await log.append(a, NO_STREAM, events.slice(0, 2));
    assert.equal(await log.append(a, NO_STREAM, events), CONFLICT);
    assert.is((await log.readStream(a, 0, 10)).length, 2);
  });

  test('of writers racing on two connections exactly one wins, and both see it', async () => {
    const other = await subject.open(prefix);
    const attempts = Array.from({ length: 20 }, () => newEvents(2));
    const outcomes = await Promise.all(
      attempts.map((events, n) => (n % 2 ? log : other).append(a, NO_STREAM, events)),
    );
    const seen = [await log.readStream(a, 0, 50), await other.readStream(a, 0, 50)];
    await other.close();
    assert.is(outcomes.filter(({ status }) => status === 'conflict').length, 19);
    const winner = attempts[outcomes.findIndex(({ status }) => status === 'stored')]!;
    assert.equal(seen.map(ids), [ids(winner), ids(winner)]);
  });

  test('a burst of appends is stored whole, each in one piece', async () => {
    const appends = Array.from({ length: 400 }, () => newEvents(3));
    const outcomes = await Promise.all(appends.map((events, n) => log.append(prefix + n, NO_STREAM, events)));
    assert.ok(outcomes.every(({ status }) => status === 'stored'));
    const all = ids(await log.readAll(LOG_START, 5000));
    assert.is(all.length, 1200);
    for (const events of appends)
      assert.equal(all.slice(all.indexOf(events[0]!.id)).slice(0, 3), ids(events));
    const reads = await Promise.all(appends.map((_, n) => log.readStream(prefix + n, 0, 5)));
    assert.equal(reads.map(ids), appends.map(ids));
  });

  test('the log reads in commit order from any position, in both directions', async () => {
    const events = newEvents(14);
    await log.append(a, NO_STREAM, events.slice(0, 10));
    await log.append(b, NO_STREAM, events.slice(10, 12));
    await log.append(a, 9, events.slice(12));
    const all = await log.readAll(LOG_START, 100);
    assert.equal(ids(all), ids(events));
    assert.equal(await log.readStream(b, 0, 10), all.slice(10, 12));
    assert.equal(await log.head(), all[13]);
    for (const [index, { position }] of all.entries()) {
      assert.ok(Number.isSafeInteger(position) && position > (all[index - 1]?.position ?? LOG_START));
      assert.equal(await log.readAll(position, 1), all.slice(index + 1, index + 2));
      assert.equal(await log.readAll(position, 5), all.slice(index + 1, index + 6));
      assert.equal(await log.head(position), all[index - 1]);
    }
  });

  test('text comes back to the byte, even where parsing it would change it', async () => {
    const texts = [
      JSON.stringify({ name: '张三 👩‍👩‍👧 "q" \\ \\n \u2028\u2029 \ufeff é e\u0301 \t\n\r\0 \ud800' }),
      '{"big":123456789012345678901234567890,"text":"9007199254740993","cents":1.10,"e":1E3,"z":-0}',
      '{"b":1,"2":2,"1":3,"b":4,"escaped":"\\u00e9\\/"}',
      '"only a string"',
      '{"cut short":',
    ];
    const events = texts.map((text) => ({ id: randomUUID(), type: 'Noted', metadata: text, data: text }));
    await log.append(a, NO_STREAM, events);
    for (const read of [await log.readStream(a, 0, 10), await log.readAll(LOG_START, 10)]) {
      assert.equal(
        read.map(({ metadata, data }) => [metadata, data]),
        texts.map((text) => [text, text]),
      );
    }
  });

  test('the hash chain holds after a round trip of awkward names', async () => {
    const name = 'O\'Brien "😀" \\ \u2028 李';
    const bodies = [1, 2].map((n) => ({ type: 'Named', data: { name, n } }));
    await log.append(a, NO_STREAM, encodeDecision(a, EMPTY, { ...HEADER, actor: name }, bodies).events);
    const [first, second] = await log.readStream(a, 0, 10);
    assert.is(expectedHash(NO_HASH, first!), recordedHash(first!));
    assert.is(expectedHash(recordedHash(first!), second!), recordedHash(second!));
    assert.is(JSON.parse(second!.data).name, name);
  });

  test('decisions are read whole wherever the pages end', async () => {
    const first = decision(a, EMPTY, 4);
    await log.append(a, NO_STREAM, first.events);
    await log.append(b, NO_STREAM, decision(b, EMPTY, 1).events);
    await log.append(a, 3, decision(a, first.head, 3).events);
    for (const page of [1, 2, 3, 4, 7, 8]) {
      const sizes = async (frames: ReturnType<typeof logFrames>) =>
        (await collect(frames)).map(({ status, stored }) => `${status} ${stored.length}`);
      assert.equal(await sizes(streamFrames(log, a, 0, page)), ['whole 4', 'whole 3']);
      assert.equal(await sizes(logFrames(log, LOG_START, page)), ['whole 4', 'whole 1', 'whole 3']);
    }
  });

  test('an append of exactly the size limit is stored, and one byte more is refused', async () => {
    const ofSize = (bytes: number) => newEvents(1, `"${'x'.repeat(bytes - byteSize(newEvents(1, '""')))}"`);
    assert.is((await log.append(a, NO_STREAM, ofSize(MAX_APPEND_BYTES + 1))).status, 'refused');
    assert.is((await log.append(a, NO_STREAM, ofSize(MAX_APPEND_BYTES))).status, 'stored');
    assert.is(byteSize(await log.readStream(a, 0, 10)), 1024 * 1024);
  });

  test('closing finishes the appends begun, and turns later calls away', async () => {
    const events = newEvents(2);
    const begun = log.append(a, NO_STREAM, events);
    await log.close();
    assert.is((await begun).status, 'stored');
    assert.is((await log.append(a, 1, newEvents(1))).status, 'refused');
    for (const read of [() => log.readStream(a, 0, 1), () => log.readAll(LOG_START, 1), () => log.head()]) {
      assert.instance(await rejection(read()), LogUnavailableError);
    }
    log = await subject.open(prefix);
    assert.equal(ids(await log.readStream(a, 0, 10)), ids(events));
  });

  return test;
}
