import { join } from 'node:path';
import Database from 'better-sqlite3';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { logAudit } from '../../src/features/audit/verify/log-audit.js';
import { runInThread } from '../../src/ledger/background/thread.js';
import { startEventStore } from '../support/eventstore/index.js';
import { openTestLedger, refusal, resultOf, type TestLedger } from '../support/ledger.js';
import { seedMovements } from '../support/movements.js';
import { BOND, seedCustomer, seedFunds } from '../support/seed.js';
import { findMysql } from '../support/services.js';

const mysql = await findMysql();
test.after(() => mysql?.stop());

function sql(ledger: TestLedger, file: string, statement: string) {
  const db = new Database(join(ledger.env.LEDGER_DATA_DIR, file));
  assert.ok(db.prepare(statement).run().changes > 0, statement);
  db.close();
}

test('several threads find what one does, and the digests of sound tables agree', async () => {
  const ledger = await openTestLedger();
  try {
    await seedMovements(ledger);
    await ledger.parts.tables.catchUp();
    const audit = (threads: number) => logAudit.run(ledger.parts, { hasThreads: true, threads }, {});
    const alone = await audit(1);
    assert.equal([alone.found.count, alone.tables], [0, { rowsAgree: true, sums: [] }]);
    assert.equal(await audit(2), alone);

    sql(
      ledger,
      'core.db',
      `UPDATE core_posting_sum SET fee = '1' WHERE product_id = '${BOND}' AND part = 'always'`,
    );
    const { discrepancies } = await ledger.verify();
    assert.equal(
      discrepancies.map(({ message, mend }) => [message, mend]),
      [[`core_posting_sum has other sums for ${BOND} than the log gives`, 'fund-ledger rebuild core']],
    );
    // The same, while the runner is going over the log again.
    sql(
      ledger,
      'core.db',
      `UPDATE core_checkpoint SET progress = json_set(progress, '$.position', position - 1)`,
    );
    assert.ok((await ledger.verify()).discrepancies.some(({ field }) => field === 'core_posting_sum'));
    await ledger.rebuild({ name: 'core' });
    sql(
      ledger,
      'core.db',
      `UPDATE core_checkpoint SET progress = json_set(progress, '$.pending.2020-01-02', 3)`,
    );
    assert.match(
      (await ledger.verify()).discrepancies[0].message,
      'is 3 in the row 2020-01-02, and should be 0',
    );
  } finally {
    await ledger.close();
  }
});

(mysql ? test : test.skip)('a thread opens EventStoreDB and MySQL for itself, and ends', async () => {
  const server = await startEventStore();
  const settings = { ...(await mysql!.newSettings({ migrated: true })), EVENTSTORE_URL: server.url };
  const ledger = await openTestLedger({ settings });
  try {
    await seedMovements(ledger);
    await ledger.parts.tables.catchUp();
    const { found, tables } = await runInThread(logAudit, ledger.parts, { hasThreads: false }, {});
    assert.equal([found.count, tables], [0, { rowsAgree: true, sums: [] }]);
  } finally {
    await ledger.close();
    await server.stop();
  }
});

test('a ledger that serves reads a long history on other threads', async () => {
  const ledger = await openTestLedger({ projections: 'elsewhere' });
  try {
    await seedFunds(ledger);
    await seedCustomer(ledger, 'LONG', [[BOND, '9000', 400]]);
    const sell = () =>
      ledger.trade({ customer_id: 'LONG', trade_type: 'redeem', product_id: BOND, qty: '1' });
    await Promise.all(Array.from({ length: 1400 }, sell));
    const { group_id } = await resultOf(sell());
    await ledger.parts.tables.catchUp();
    let read = 0;
    const { unguarded } = ledger.parts.guard;
    for (const name of ['readAll', 'readStream'] as const) {
      const original = unguarded[name] as any;
      unguarded[name] = async (...given: unknown[]) => {
        const events = await original(...given);
        return ((read += events.length), events);
      };
    }

    const day = { from: '2026-03-02', to: '2026-03-02', source: 'log' } as const;
    assert.is((await ledger.report(day)).funds[0].closing_qty, '7599.00');
    assert.is((await ledger.rebuild({ name: 'reference' })).projections.length, 1);
    const stages = new Set<string>();
    const verified = await ledger.verify({ onProgress: (_done, _total, stage) => stages.add(stage) });
    assert.equal([verified.discrepancies, verified.trades, stages.has('decisions')], [[], 1401, true]);
    assert.ok((await ledger.replay(group_id)).ok);
    const theirs = [{ customer_id: 'LONG', product_id: BOND, qty: '7599.5' }];
    assert.is((await ledger.reconcile(theirs)).differences[0]?.difference, '-0.50');
    assert.ok(read < 500, `${read} events were read on this thread`);

    sql(
      ledger,
      'events.db',
      `UPDATE runs SET events = replace(events, '"9000.00"', '"9001.00"') WHERE stream = 'account-LONG'`,
    );
    await refusal(ledger.report(day), 'STREAM_UNREADABLE');
    assert.ok(ledger.parts.log.damage?.has('account-LONG'));

    const stopping = new AbortController();
    const stopped = ledger.verify({ signal: stopping.signal }).catch((error) => error.message);
    const cutShort = refusal(ledger.report(day), 'LEDGER_UNAVAILABLE');
    await new Promise((resolve) => setTimeout(resolve, 20));
    stopping.abort(new Error('Enough'));
    await ledger.close();
    assert.is(await stopped, 'Enough');
    await cutShort;
  } finally {
    await ledger.close();
  }
});

test.run();
