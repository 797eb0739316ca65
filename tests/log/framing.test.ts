import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { openEmbeddedLog } from '../../src/log/embedded/embedded-log.js';
import { LOG_START, NO_STREAM, type NewEvent } from '../../src/log/event-log.js';
import { Framer, type Frame } from '../../src/log/framing.js';
import { frameAt, lastDecided, logFrames, streamFrames } from '../../src/log/read.js';
import { collect, decision, EMPTY, HEADER, newEvents, scratchFile } from './events.js';

const sealed = (count: number, groupId?: string) => [...decision('a', EMPTY, count, groupId).events];
const stored = (events: NewEvent[], stream = 'a') =>
  events.map((event, revision) => ({ ...event, stream, revision, position: revision * 10 }));
const shapes = (frames: Frame[]) => frames.map(({ status, stored }) => `${status} ${stored.length}`);

function shapesOf(events: ReturnType<typeof stored>) {
  const framer = new Framer();
  return shapes([...framer.push(events), ...framer.end()]);
}

async function logOf(events: NewEvent[]) {
  const log = await openEmbeddedLog(scratchFile());
  await log.append('a', NO_STREAM, events);
  return log;
}

test('a whole decision carries its header and its parsed events', () => {
  const events = stored([...sealed(1), ...sealed(2)]);
  assert.equal(new Framer().push(events)[1], {
    ...HEADER,
    status: 'whole',
    stream: 'a',
    revision: 1,
    schemaVersion: 1,
    stored: events.slice(1),
    last: events[2],
    events: [0, 1].map((n) => ({ type: 'Noted', data: { n } })),
  });
});

test('a torn decision is void, even when its retry follows with the same group', () => {
  assert.equal(shapesOf(stored([...sealed(4).slice(0, 3), ...sealed(4)])), ['void 3', 'whole 4']);
});

test('a decision without its start, with a hole, or made of two groups or streams is void', () => {
  const events = sealed(4);
  assert.equal(shapesOf(stored(events.slice(1))), ['void 3']);
  assert.equal(shapesOf(stored(events.toSpliced(1, 1))), ['void 1', 'void 2']);
  assert.equal(shapesOf(stored([...events.slice(0, 2), ...sealed(4, 'other').slice(2)])), [
    'void 2',
    'void 2',
  ]);
  assert.equal(shapesOf([...stored(events.slice(0, 2)), ...stored(events.slice(2), 'b')]), [
    'void 2',
    'void 2',
  ]);
});

test('an event without our envelope, or whose data is not JSON, is unreadable', () => {
  const [event] = sealed(1) as [NewEvent];
  const envelopes = ['', 'null', '[]', '{}', '{"index":1,"count":1,"hash":""}', '{"index":0,"count":1}'];
  for (const bad of [...envelopes.map((metadata) => ({ ...event, metadata })), { ...event, data: '{"n":' }]) {
    assert.equal(shapesOf(stored([sealed(2)[0]!, bad, ...sealed(2)])), ['void 1', 'unreadable 1', 'whole 2']);
  }
});

test('frames do not depend on where pages end', () => {
  const parts = fc.array(fc.tuple(fc.integer({ min: 1, max: 5 }), fc.nat(2)), { maxLength: 12 });
  const property = fc.property(parts, fc.integer({ min: 1, max: 9 }), (decisions, page) => {
    const events = stored(decisions.flatMap(([kept, lost]) => sealed(kept + lost).slice(0, kept)));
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

test('a torn tail is void in its stream, and held back in the log until something follows', async () => {
  const log = await logOf([...sealed(2), ...sealed(4).slice(0, 2)]);
  for (const page of [1, 2, 3, 4, 5]) {
    assert.equal(shapes(await collect(streamFrames(log, 'a', 0, page))), ['whole 2', 'void 2']);
    assert.equal(shapes(await collect(logFrames(log, LOG_START, page))), ['whole 2']);
  }
  assert.is((await lastDecided(log))?.revision, 1);
  await log.append('b', NO_STREAM, sealed(1));
  assert.equal(shapes(await collect(logFrames(log, LOG_START, 3))), ['whole 2', 'void 2', 'whole 1']);
  assert.is((await lastDecided(log))?.stream, 'b');
  await log.close();
});

test('nothing is decided in a log of one torn decision, and an unreadable event is not passed over', async () => {
  const log = await logOf(sealed(3).slice(0, 2));
  assert.is(await lastDecided(log), undefined);
  await log.append('a', 1, newEvents(1));
  assert.is((await lastDecided(log))?.revision, 2);
  await log.close();
});

test('frameAt gives the one decision at a revision, however long', async () => {
  const log = await logOf([...sealed(2), ...sealed(20), ...sealed(1)]);
  assert.equal(shapes([(await frameAt(log, 'a', 0))!, (await frameAt(log, 'a', 2))!]), [
    'whole 2',
    'whole 20',
  ]);
  assert.is(await frameAt(log, 'a', 23), undefined);
  await log.close();
});

test.run();
