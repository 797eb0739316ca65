import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { NO_HASH, encodeDecision, type StreamHead } from '../../src/stores/log/envelope.js';
import { NO_STREAM, type NewEvent } from '../../src/stores/log/event-log.js';
import { tempFolder } from '../support/temp-folder.js';

export const EMPTY: StreamHead = { revision: NO_STREAM, hash: NO_HASH };

export const HEADER = {
  groupId: 'CNV-C1-0123456789abcdef0123',
  actor: 'cli:test',
  traceId: 'trace-1',
  at: '2026-09-08T02:00:00.000Z',
  catalogRevision: 7,
};

export function newEvents(count: number, data = '{}'): NewEvent[] {
  return Array.from({ length: count }, (_, n) => ({
    id: randomUUID(),
    type: 'Noted',
    metadata: `{"n":${n}}`,
    data,
  }));
}

/** A decision of `count` events whose data are `{ n: 0 }`, `{ n: 1 }` and so on. */
export function decision(stream: string, head: StreamHead, count: number, groupId = HEADER.groupId) {
  const bodies = Array.from({ length: count }, (_, n) => ({ type: 'Noted', data: { n } }));
  return encodeDecision(stream, head, { ...HEADER, groupId }, bodies);
}

export const ids = (events: readonly NewEvent[]) => events.map(({ id }) => id);

/** A file name in a new folder, which goes when the process ends. */
export function tempFile() {
  return join(tempFolder(), 'events.db');
}

export async function collect<T>(pages: AsyncIterable<T[]>) {
  const items: T[] = [];
  for await (const page of pages) items.push(...page);
  return items;
}

export function rejection(promise: Promise<unknown>): Promise<Error> {
  return promise.then(
    () => Promise.reject(new Error('Expected a rejection.')),
    (error) => error,
  );
}
