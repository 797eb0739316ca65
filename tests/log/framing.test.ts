import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { DamageList } from '../../src/stores/log/damage.js';
import { openEmbeddedLog } from '../../src/stores/log/embedded/embedded-log.js';
import { recordedHash } from '../../src/stores/log/envelope.js';
import { LOG_START, NO_STREAM, type NewEvent } from '../../src/stores/log/event-log.js';
import { Framer, type Frame } from '../../src/stores/log/framing.js';
import { frameAt, lastDecided, logFrames, streamFrames } from '../../src/stores/log/read.js';
import { collect, decision, EMPTY, HEADER, newEvents, tempFile } from './events.js';

const encoded = (count: number, groupId?: string) => [...decision('a', EMPTY, count, groupId).events];
const stored = (events: NewEvent[], stream = 'a') =>
  events.map((event, revision) => ({ ...event, stream, revision, position: revision * 10 }));
const shapes = (frames: Frame[]) => frames.map(({ status, stored }) => `${status} ${stored.length}`);

function shapesOf(events: ReturnType<typeof stored>) {
  const framer = new Framer();
  return shapes([...framer.push(events), ...framer.end()]);
}

/** Decisions of stream a, of which only the first `kept` events were stored. */
function chained(...parts: [count: number, kept?: number][]) {
  const events: NewEvent[] = [];
  for (const [count, kept] of parts) {
    const last = events.at(-1);
    const head = last ? { revision: events.length - 1, hash: recordedHash(last) } : EMPTY;
    events.push(...decision('a', head, count).events.slice(0, kept));
  }
  return events;
}

async function logOf(events: NewEvent[]) {
  const log = await openEmbeddedLog(tempFile());
  await log.append('a', NO_STREAM, events);
  return { ...log, damage: new DamageList() };
}

test('a whole decision carries its header and its parsed events', () => {
  const events = stored([...encoded(1), ...encoded(2)]);
  assert.equal(new Framer().push(events)[1], {
    ...HEADER,
    status: 'whole',
    stream: 'a',
    revision: 1,
    schemaVersion: 1,
    rulesVersion: 1,
    stored: events.slice(1),
    last: events[2],
    events: [0, 1].map((n) => ({ type: 'Noted', data: { n } })),
  });
});

test('a torn decision is void, even when its retry follows with the same group', () => {
  assert.equal(shapesOf(stored([...encoded(4).slice(0, 3), ...encoded(4)])), ['void 3', 'whole 4']);
});

test('a decision without its start, with a hole, or made of two groups or streams is void', () => {
  const events = encoded(4);
  assert.equal(shapesOf(stored(events.slice(1))), ['void 3']);
  assert.equal(shapesOf(stored(events.toSpliced(1, 1))), ['void 1', 'void 2']);
  assert.equal(shapesOf(stored([...events.slice(0, 2), ...encoded(4, 'other').slice(2)])), [
    'void 2',
    'void 2',
  ]);
  assert.equal(shapesOf([...stored(events.slice(0, 2)), ...stored(events.slice(2), 'b')]), [
    'void 2',
    'void 2',
  ]);
});

test('an event without our envelope, or whose data is not JSON, is unreadable', () => {
  const [event] = encoded(1) as [NewEvent];
  const envelopes = ['', 'null', '[]', '{}', '{"index":1,"count":1,"hash":""}', '{"index":0,"count":1}'];
  for (const bad of [...envelopes.map((metadata) => ({ ...event, metadata })), { ...event, data: '{"n":' }]) {
    assert.equal(shapesOf(stored([encoded(2)[0]!, bad, ...encoded(2)])), [
      'void 1',
      'unreadable 1',
      'whole 2',
    ]);
  }
});

test('frames do not depend on where pages end', () => {
  const parts = fc.array(fc.tuple(fc.integer({ min: 1, max: 5 }), fc.nat(2)), { maxLength: 12 });
  const property = fc.property(parts, fc.integer({ min: 1, max: 9 }), (decisions, page) => {
    const events = stored(decisions.flatMap(([kept, lost]) => encoded(kept + lost).slice(0, kept)));
    const framer = new Framer();
    const frames: Frame[] = [];
    for (let at = 0; at < events.length; at += page) frames.push(...framer.push(events.slice(at, at + page)));
    assert.equal(
      shapes([...frames, ...framer.end()]),
      decisions.map(([kept, lost]) => `${lost ? 'void' : 'whole'} ${kept}`),
    );
  });
  fc.assert(property, { seed: 20260908, numRuns: 200 });
});

test('a torn tail is void, and is not the last that was decided', async () => {
  const log = await logOf(chained([2], [4, 2]));
  for (const page of [1, 2, 3, 4, 5]) {
    assert.equal(shapes(await collect(streamFrames(log, 'a', 0, page))), ['whole 2', 'void 2']);
    assert.equal(shapes(await collect(logFrames(log, LOG_START, page))), ['whole 2', 'void 2']);
  }
  assert.is((await lastDecided(log))?.revision, 1);
  await log.append('b', NO_STREAM, decision('b', EMPTY, 1).events);
  assert.equal(shapes(await collect(logFrames(log, LOG_START, 3))), ['whole 2', 'void 2', 'whole 1']);
  assert.is((await lastDecided(log))?.stream, 'b');
  await log.close();
});

test("a decision with other streams' events inside is whole at its end, wherever a reading starts", async () => {
  const [events, others] = [chained([5]), decision('b', EMPTY, 1).events];
  const log = await logOf(events.slice(0, 2));
  await log.append('b', NO_STREAM, others);
  await log.append('a', 1, events.slice(2));
  for (const page of [1, 2, 4, 7]) {
    for (const start of [LOG_START, 1, 2, 3, 4, 5]) {
      const frames = await collect(logFrames(log, start, page));
      const whole = frames.filter(({ status }) => status === 'whole');
      assert.equal(shapes(whole), start < 3 ? ['whole 1', 'whole 5'] : ['whole 5']);
      assert.equal(
        frames.at(-1)?.stored.map(({ position }) => position),
        [1, 2, 4, 5, 6],
      );
    }
  }
  await log.close();
});

test('a decision is not passed over because its beginning was altered after it was read', async () => {
  const events = chained([4]);
  const log = await logOf(events.with(0, { ...events[0]!, data: '{"n":7}' }));
  assert.equal(shapes(await collect(logFrames(log, 2))), ['unreadable 2']);
  await log.close();
});

test('nothing is decided in a log of one torn decision, and an unreadable event is not passed over', async () => {
  const log = await logOf(encoded(3).slice(0, 2));
  assert.is(await lastDecided(log), undefined);
  await log.append('a', 1, newEvents(1));
  assert.is((await lastDecided(log))?.revision, 2);
  await log.close();
});

test('frameAt gives the one decision at a revision, however long', async () => {
  const log = await logOf(chained([2], [20], [1]));
  assert.equal(shapes([(await frameAt(log, 'a', 0))!, (await frameAt(log, 'a', 2))!]), [
    'whole 2',
    'whole 20',
  ]);
  assert.is(await frameAt(log, 'a', 23), undefined);
  await log.close();
});

test('no reader gives an altered event in a whole frame, wherever it starts and its pages end', async () => {
  const events = chained([2], [3], [1]);
  const log = await logOf(events.with(3, { ...events[3]!, data: '{"n":7}' }));
  const [, second] = await log.readAll(LOG_START, 2);
  const damaged = ['unreadable 2', 'void 1', 'whole 1'];
  for (const page of [1, 2, 3, 7]) {
    assert.equal(shapes(await collect(streamFrames(log, 'a', 0, page))), ['whole 2', ...damaged]);
    assert.equal(shapes(await collect(streamFrames(log, 'a', 2, page))), damaged);
    assert.equal(shapes(await collect(logFrames(log, LOG_START, page))), ['whole 2', ...damaged]);
    assert.equal(shapes(await collect(logFrames(log, second!.position, page))), damaged);
  }
  assert.equal(shapes([(await frameAt(log, 'a', 2))!]), ['unreadable 2']);
  assert.equal(
    [...log.damage.values()],
    [{ stream: 'a', revision: 3, problem: { key: 'log.wrongHash', params: {} } }],
  );
  await log.close();
});

test('an altered count does not make the newest decision pass for a torn one', async () => {
  const events = chained([1], [1]);
  const metadata = events[1]!.metadata.replace('"count":1', '"count":2');
  const log = await logOf(events.with(1, { ...events[1]!, metadata }));
  assert.is((await lastDecided(log))?.revision, 1);
  assert.equal(shapes(await collect(logFrames(log, LOG_START))), ['whole 1', 'unreadable 1']);
  await log.close();
});

test('an event is foreign only in a shared log, with no mark of ours, and outside our decisions', async () => {
  const [first, second] = chained([2]) as [NewEvent, NewEvent];
  const theirs = { ...second, type: 'Deposited', metadata: '{"user":"x"}' };
  const cases: [NewEvent[], string[]][] = [
    [[theirs], ['foreign 1']],
    [
      [first, second, { ...theirs, id: 'other' }],
      ['whole 2', 'foreign 1'],
    ],
    [
      [first, theirs],
      ['void 1', 'unreadable 1'],
    ],
    [[{ ...theirs, type: 'Noted' }], ['unreadable 1']],
    [[{ ...first, type: 'Deposited' }], ['unreadable 1']],
  ];
  for (const [events, expected] of cases) {
    const own = await logOf(events);
    const shared = { ...own, isForeignType: (type: string) => type !== 'Noted' };
    assert.equal(shapes(await collect(streamFrames(shared, 'a'))), expected);
    assert.equal(shapes(await collect(logFrames(shared, LOG_START))), expected);
    assert.is((await collect(logFrames(own, LOG_START))).at(-1)?.status, 'unreadable');
    await own.close();
  }
});

test.run();
