import Database from 'better-sqlite3';
import { copyFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { openEmbeddedLog } from '../../src/stores/log/embedded/embedded-log.js';
import { LOG_START, type EventLog } from '../../src/stores/log/event-log.js';
import { ids, newEvents, tempFile } from './events.js';

function entriesByLevel(file: string) {
  const db = new Database(file);
  const count = (level: string) =>
    db.prepare(`SELECT count(*) FROM streams_${level}`).pluck().get() as number;
  const counts = { newest: count('newest'), recent: count('recent'), settled: count('settled') };
  db.close();
  return counts;
}

test('streams stay whole and in order while two writers move their entries through the levels', async () => {
  const file = tempFile();
  const logs = [await openEmbeddedLog(file), await openEmbeddedLog(file)];
  const written = new Map<string, string[]>();
  async function add(log: EventLog, stream: string) {
    const [before = [], events] = [written.get(stream), newEvents(2)];
    assert.is((await log.append(stream, before.length - 1, events)).status, 'stored');
    written.set(stream, [...before, ...ids(events)]);
  }
  for (let round = 0; round < 200; round++) {
    const busy = Array.from({ length: 400 }, (_, index) => `busy-${(index * 7 + round * 13) % 701}`);
    // New streams in rising order must not keep the sweep from coming round to the others.
    const streams = [...busy, `new-${String(round).padStart(3, '0')}`];
    await Promise.all(streams.map((stream) => add(logs[round % 2]!, stream)));
  }

  const { newest, recent, settled } = entriesByLevel(file);
  assert.is(newest + recent + settled, 200 * 401);
  assert.ok(newest < 1500 && recent < 36_000, `${newest} newest and ${recent} recent`);
  const log = logs[0]!;
  for (const [stream, expected] of written) {
    assert.equal(ids(await log.readStream(stream, 0, 1000)), expected);
    assert.equal(ids(await log.readStream(stream, 101, 60)), expected.slice(101, 161));
    assert.equal(await log.append(stream, expected.length - 3, newEvents(1)), { status: 'conflict' });
  }
  await Promise.all(logs.map((each) => each.close()));
});

test('a file of format 1 keeps every event, and a process that still has it open can write no more', async () => {
  const file = tempFile();
  copyFileSync(new URL('../fixtures/0.1.0/data/events.db', import.meta.url), file);
  const old = new Database(file);
  const lines = old.prepare('SELECT events FROM event_runs ORDER BY position').pluck().all().join('\n');
  const oldInsert = old.prepare("INSERT INTO event_runs VALUES (1000000, 'catalog', 1000000, '')");

  const log = await openEmbeddedLog(file);
  const all = await log.readAll(LOG_START, 10_000);
  assert.is(
    all.map(({ id, type, metadata, data }) => [id, type, metadata, data].join('\t')).join('\n'),
    lines,
  );
  for (const name of new Set(all.map(({ stream }) => stream))) {
    assert.equal(
      await log.readStream(name, 0, 10_000),
      all.filter(({ stream }) => stream === name),
    );
  }
  assert.throws(() => oldInsert.run(), /no such table/);
  old.close();
  await log.close();
});

test("a row that is deleted by hand leaves no entry to point at another stream's", async () => {
  const file = tempFile();
  const log = await openEmbeddedLog(file);
  await log.append('a', -1, newEvents(1));
  new Database(file).exec('DELETE FROM runs').close();
  await log.append('b', -1, newEvents(1));
  assert.equal(await log.readStream('a', 0, 10), []);
  await log.close();
});

test.run();
