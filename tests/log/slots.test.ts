import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { createSlots } from '../../src/stores/log/eventstore/slots.js';
import { rejection } from './events.js';

test('work that gets no slot in time never runs, and no slot is lost to it or to a failure', async () => {
  const inSlot = createSlots(1, 20);
  const ran: string[] = [];
  let fail!: (error: Error) => void;
  const holder = rejection(inSlot(() => new Promise((_, reject) => (fail = reject))));
  assert.match((await rejection(inSlot(async () => ran.push('late')))).message, 'has not answered 1 earlier');
  const waiting = ['first', 'second'].map((name) => inSlot(async () => ran.push(name)));
  fail(new Error('broken'));
  await Promise.all([holder, ...waiting]);
  await inSlot(async () => ran.push('third'));
  assert.equal(ran, ['first', 'second', 'third']);
});

test.run();
