import * as assert from 'uvu/assert';
import { LOG_START } from '../../src/stores/log/event-log.js';
import type { TestLedger } from '../support/ledger.js';

export type Question = (source: 'tables' | 'log') => Promise<object>;

/** Checks that the default answer is the one that the whole log gives, and says where it came from. */
export async function sourceOf(ledger: TestLedger, ask: Question) {
  const { log, tables } = ledger.parts;
  await tables.catchUp().catch(() => undefined);
  const expected = await ask('log');
  const { readAll } = log;
  let source = 'tables';
  log.readAll = (after, limit) => (after === LOG_START && (source = 'log'), readAll(after, limit));
  try {
    assert.equal(await ask('tables'), expected);
  } finally {
    log.readAll = readAll;
  }
  return source;
}
