import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { NO_STREAM, type EventLog, type StoredEvent } from '../../src/stores/log/event-log.js';
import { guardLog, LogLostError } from '../../src/stores/log/guard.js';
import { decision, EMPTY, rejection } from './events.js';

/** Stores an event in `a` and then one in `b`, and answers the two appends in the other order. */
async function answeredInReverse(withoutPosition: string) {
  const stored: StoredEvent[] = [];
  const answers: (() => void)[] = [];
  const reads: string[] = [];
  const inner = {
    append(stream, _revision, [event]) {
      const position = stored.push({ ...event!, stream, revision: 0, position: stored.length }) - 1;
      const outcome = { status: 'stored', ...(stream !== withoutPosition && { position }) } as const;
      return new Promise((resolve) => answers.push(() => resolve(outcome)));
    },
    async readStream(stream) {
      reads.push(stream);
      return stored.filter((event) => event.stream === stream);
    },
  } as EventLog;
  const { log } = guardLog(inner, {
    isCheckedByTurn: () => false,
    isExcused: async () => false,
    onChange() {},
  });
  const appends = ['a', 'b'].map((stream) =>
    log.append(stream, NO_STREAM, decision(stream, EMPTY, 1).events),
  );
  for (const index of [1, 0]) {
    answers[index]!();
    await appends[index];
  }
  return { log, stored, reads };
}

for (const stream of ['neither', 'a', 'b']) {
  test(`the loss of the append that was stored last is seen, when ${stream} is answered without its position`, async () => {
    const { log, stored } = await answeredInReverse(stream);
    stored.pop();
    assert.instance(await rejection(log.readStream('c', 0, 1)), LogLostError);
  });
}

test('a check reads only the append that was stored last', async () => {
  const { log, reads } = await answeredInReverse('neither');
  await log.readStream('c', 0, 1);
  assert.equal(reads, ['c', 'b']);
});

test.run();
