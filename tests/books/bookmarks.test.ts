import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { decimal } from '../../src/domain/decimal.js';
import { withBookmarkFile } from '../../src/ledger/bookmarks/bookmark-file.js';
import { openTestLedger, type TestLedger } from '../support/ledger.js';
import { BOND, seedCustomer, seedFunds, seedNav, STOCK } from '../support/seed.js';
import { withTables } from '../support/seeded.js';
import { books, CUSTOMERS, DAYS, keepBook } from './random-book.js';

const OFTEN = { bookmarkSpacing: 5 };

/** A second node on the same log, whose accounts are too short for bookmarks. */
const wholeStreams = (ledger: TestLedger) =>
  openTestLedger({ settings: ledger.env, now: ledger.clock.now, bookmarkSpacing: Infinity });

const answersOn = (ledger: TestLedger, id: string, from: string, to = from) =>
  Promise.all([
    ledger.holdings(id, { as_of: to }),
    ledger.lots(id, { as_of: to }),
    ledger.statement(id, { from, to }),
  ]);

const fileOf = (ledger: TestLedger) => join(ledger.env.LEDGER_DATA_DIR, 'bookmarks.db');

function sql(ledger: TestLedger, statement: string) {
  const db = new Database(fileOf(ledger));
  assert.ok(db.prepare(statement).run().changes > 0, statement);
  db.close();
}

test('views and statements from bookmarks are those from the whole stream, whatever the account did', async () => {
  const property = fc.asyncProperty(books, async (book) => {
    const ledger = await openTestLedger({ ...OFTEN, settings: await withTables() });
    const plain = await wholeStreams(ledger);
    try {
      await keepBook(ledger, book);
      for (const id of CUSTOMERS) {
        for (const [index, to] of ['2026-02-27', ...DAYS].entries()) {
          const from = DAYS[index - 3] ?? to;
          assert.equal(
            await answersOn(ledger, id, from, to),
            await answersOn(plain, id, from, to),
            `${id} on ${to}`,
          );
        }
        const contents = await withBookmarkFile(ledger.parts, async (file) =>
          file.contentsOf(id, 'holdings'),
        );
        assert.ok(contents!.bookmarks.length > 1);
      }
      assert.equal((await ledger.verify()).discrepancies, []);
    } finally {
      await Promise.all([ledger.close(), plain.close()]);
    }
  });
  await fc.assert(property, { seed: 20260303, numRuns: 2, endOnFailure: true });
});

/** Converts 10 shares, ten times on each of five days. */
async function longAccount(qty = '10') {
  const ledger = await openTestLedger({ ...OFTEN, settings: await withTables() });
  await seedFunds(ledger);
  await seedCustomer(ledger, 'LONG', [[BOND, '9000', 400]]);
  const funds = { from_product_id: BOND, to_product_id: STOCK };
  for (const date of DAYS.slice(0, 5)) {
    ledger.clock.set(`${date}T10:00:00`);
    for (const id of [BOND, STOCK]) await seedNav(ledger, id, date, '1.0000');
    await Promise.all(
      Array.from({ length: 10 }, () =>
        ledger.trade({ customer_id: 'LONG', trade_type: 'convert', ...funds, qty }),
      ),
    );
  }
  return ledger;
}

/** From a statement, since a view that was asked for a moment ago is remembered. */
async function heldAfter(ledger: TestLedger, date: string) {
  const { closing } = await ledger.statement('LONG', { from: date, to: date });
  return closing.find(({ product_id }) => product_id === BOND)?.qty;
}

test('a day reads little but its own events, until a decision is backdated to it', async () => {
  const ledger = await longAccount();
  try {
    assert.is(await heldAfter(ledger, '2026-03-03'), '8800.00');
    const { log } = ledger.parts;
    const { readStream } = log;
    const starts: number[] = [];
    log.readStream = (stream, from, limit) => (
      stream === 'account-LONG' && starts.push(from),
      readStream(stream, from, limit)
    );
    assert.is(await heldAfter(ledger, '2026-03-05'), '8600.00');
    assert.ok(Math.min(...starts) > 100, `read from ${starts.join()}`);

    const row = { adjustment_id: 'A', customer_id: 'LONG', product_id: BOND, reason: 'A correction' };
    await ledger.importFile({ kind: 'adjustments', content: [{ ...row, date: '2026-03-03', qty: '7.00' }] });
    assert.equal(
      [await heldAfter(ledger, '2026-03-02'), await heldAfter(ledger, '2026-03-03')],
      ['8900.00', '8807.00'],
    );
    assert.is(await heldAfter(ledger, '2026-03-05'), '8607.00');
  } finally {
    await ledger.close();
  }
});

test('bookmarks that are lost, altered or of another history change no answer', async () => {
  const [ledger, other] = [await longAccount(), await longAccount('20')];
  try {
    await heldAfter(other, '2026-03-04');
    for (const spoil of [
      () => undefined,
      () => sql(ledger, 'DELETE FROM pages'),
      () => sql(ledger, `UPDATE pages SET body = replace(body, '8800', '8801')`),
      () => sql(ledger, `UPDATE snapshots SET body = replace(body, '2026-03-04', '2026-03-05')`),
      () => writeFileSync(fileOf(ledger), 'no database'.repeat(100)),
      () => (
        rmSync(fileOf(ledger)),
        new Database(fileOf(other)).exec(`VACUUM INTO '${fileOf(ledger)}'`).close()
      ),
    ]) {
      spoil();
      assert.equal((await ledger.verify()).discrepancies, [], String(spoil));
      for (const _ of ['at once', 'once they are made again'])
        assert.is(await heldAfter(ledger, '2026-03-04'), '8700.00', String(spoil));
    }
  } finally {
    await Promise.all([ledger.close(), other.close()]);
  }
});

test('verify finds a bookmark that has a true checksum and a wrong figure', async () => {
  const ledger = await longAccount();
  try {
    await heldAfter(ledger, '2026-03-04');
    await withBookmarkFile(ledger.parts, async (file) => {
      const contents = file.contentsOf('LONG', 'holdings')!;
      const added = contents.bookmarks.map((bookmark) => ({
        bookmark,
        saved: file.savedAt(bookmark)!,
        hash: contents.hash,
      }));
      Object.assign(added[3].saved.tallies[0], { qty: decimal('1') });
      file.add('LONG', contents, undefined, added);
    });
    const { discrepancies } = await ledger.verify();
    assert.equal(
      discrepancies.map(({ check, customer_id, field }) => [check, customer_id, field]),
      [['snapshot', 'LONG', 'bookmark']],
    );
  } finally {
    await ledger.close();
  }
});

test.run();
