import { join } from 'node:path';
import { checksumOf, numberOf, refOf, type WritablePages } from '../../src/ledger/snapshots/pages.js';
import { openSqlite } from '../../src/stores/log/embedded/driver.js';
import type { TestLedger } from '../support/ledger.js';

/** Pages in memory, so small that a few dozen entries make a deep tree. */
export function tinyPages() {
  const texts = new Map<number, string>();
  let written = 0;
  const writable: WritablePages = {
    pages: { read: (ref, parse) => parse(texts.get(numberOf(ref))!) },
    limits: { inlineChars: 40, pageChars: 90, itemsPerPage: 3 },
    write: (text) => (texts.set(++written, text), refOf(written, text)),
    free(ref) {
      if (!texts.delete(numberOf(ref))) throw new Error(`${ref} is freed twice.`);
    },
  };
  return { ...writable, texts, digest: () => checksumOf([...texts.values()].join()) };
}

export const fileOf = ({ env }: Pick<TestLedger, 'env'>) => join(env.LEDGER_DATA_DIR, 'snapshots.db');

/** Gives the rows of a query, or how many a change has touched. */
export function inFile(ledger: Pick<TestLedger, 'env'>, sql: string, ...values: unknown[]): any {
  const db = openSqlite(fileOf(ledger), { fileMustExist: true });
  try {
    const statement = db.prepare(sql);
    return statement.reader ? statement.all(...values) : statement.run(...values).changes;
  } finally {
    db.close();
  }
}

/** Counts the events that a node reads from one stream. */
export function countReads({ parts: { log } }: TestLedger, stream: string) {
  const { readStream } = log;
  const count = { events: 0 };
  log.readStream = async (...call) => {
    const events = await readStream(...call);
    if (call[0] === stream) count.events += events.length;
    return events;
  };
  return count;
}
