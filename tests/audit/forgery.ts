import { hash } from 'node:crypto';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LOG_START, type StoredEvent } from '../../src/stores/log/event-log.js';
import { openTestLedger, tempFolder, type TestLedger } from '../support/ledger.js';
import { withTables } from '../support/seeded.js';

// Altered copies of a test's own ledger, for `verify` to find. Hashes follow docs/events.md, not the product's code.

export type Event = { -readonly [Key in keyof StoredEvent]: StoredEvent[Key] };

const sha256 = (text: string) => hash('sha256', text);
/** The hash is the envelope's last field. */
const hashOf = ({ metadata }: Event) => metadata.slice(-66, -2);
const withoutHash = ({ metadata }: Event) => metadata.slice(0, metadata.lastIndexOf(',"hash":'));

export function eventsOf(ledger: TestLedger): Promise<Event[]> {
  return ledger.parts.log.readAll(LOG_START, 1_000_000);
}

/** Numbers every stream from 0 and computes its hashes anew. */
export function rehashed(events: readonly Event[]): Event[] {
  const heads = new Map<string, Event>();
  return events.map((event) => {
    const before = heads.get(event.stream);
    const revision = (before?.revision ?? -1) + 1;
    const fields = withoutHash(event);
    const { stream, id, type, data } = event;
    const text = `${before ? hashOf(before) : ''}\n${stream}\n${revision}\n${id}\n${type}\n${fields}}\n${data}`;
    const metadata = `${fields},"hash":"${sha256(text)}"}`;
    heads.set(event.stream, { ...event, revision, metadata });
    return heads.get(event.stream)!;
  });
}

export const digestOf = (events: readonly Event[]) =>
  sha256(events.map((event) => `${hashOf(event)}\n`).join(''));

/** An export with a true trailer for whatever events it is given. */
export function exportOf(events: readonly Event[]) {
  const lines = events.map(({ stream, revision, id, type, metadata, data }) => {
    return `{"stream":"${stream}","revision":${revision},"id":"${id}","type":"${type}","metadata":${metadata},"data":${data}}`;
  });
  const trailer = JSON.stringify({
    end: 'fund-ledger-export',
    events: events.length,
    digest: digestOf(events),
  });
  return fileOf(['{"format":"fund-ledger-export","version":1}', ...lines, trailer, ''].join('\n'));
}

export function fileOf(content: string | Buffer, name = 'ledger.jsonl') {
  const file = join(tempFolder(), name);
  writeFileSync(file, content);
  return file;
}

/** A new ledger whose log holds these events. Its tables fill from them. */
export async function ledgerOf(events: readonly Event[]) {
  const ledger = await openTestLedger({ settings: await withTables() });
  const revisions = new Map<string, number>();
  await Promise.all(
    events.map((event) => {
      const revision = revisions.get(event.stream) ?? -1;
      revisions.set(event.stream, revision + 1);
      return ledger.parts.log.append(event.stream, revision, [event]);
    }),
  );
  return ledger;
}

export function copyOf(folder: string) {
  const copy = tempFolder();
  cpSync(folder, copy, { recursive: true });
  return copy;
}

const FIGURE = /(?<=":"?)-?\d+(\.\d+)?(?="?[,}])/g;

export function figuresIn({ data }: Event) {
  return [...data.matchAll(FIGURE)];
}

/** Changes the last digit of one figure. */
export function withFigureChanged(event: Event, figure: RegExpExecArray): Event {
  const end = figure.index + figure[0].length;
  const digit = (Number(event.data[end - 1]) + 1) % 10;
  return { ...event, data: `${event.data.slice(0, end - 1)}${digit}${event.data.slice(end)}` };
}

/** Replaces text in the data of the first event of a type that has it. */
export function withText(events: readonly Event[], type: string, from: string, to: string): Event[] {
  const index = events.findIndex((event) => event.type === type && event.data.includes(from));
  if (index < 0) throw new Error(`No ${type} has ${from}.`);
  return events.with(index, { ...events[index]!, data: events[index]!.data.replaceAll(from, to) });
}

/** Without the other accounts, on which nothing in an account depends unless it has a transfer. They only cost time. */
export function seenFrom(stream: string, events: readonly Event[]) {
  const isAccount = (name: string) => name.startsWith('account-');
  return events.filter((event) => !isAccount(stream) || !isAccount(event.stream) || event.stream === stream);
}
