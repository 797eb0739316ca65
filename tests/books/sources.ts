import * as assert from 'uvu/assert';
import { LOG_START } from '../../src/stores/log/event-log.js';
import type { TestLedger } from '../support/ledger.js';

type Question<Answer> = (source: 'tables' | 'log') => Promise<Answer>;

/** Checks that the default answer is the one that the whole log gives, and says where it came from. */
export async function sourceOf(ledger: TestLedger, ask: Question<object>) {
  await ledger.parts.tables.catchUp().catch(() => undefined);
  return (await answerOf(ledger, ask)).source;
}

/** The same with the answer, for tables that are current. */
export async function answerOf<Answer>(ledger: TestLedger, ask: Question<Answer>) {
  const { log } = ledger.parts;
  const answer = await ask('log');
  const { readAll } = log;
  let source = 'tables';
  log.readAll = (after, limit) => (after === LOG_START && (source = 'log'), readAll(after, limit));
  try {
    assert.equal(await ask('tables'), answer);
  } finally {
    log.readAll = readAll;
  }
  return { answer, source };
}
