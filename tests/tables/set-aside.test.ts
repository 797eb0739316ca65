import { join } from 'node:path';
import Database from 'better-sqlite3';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { runCli } from '../support/cli.js';
import { eventually } from '../support/eventually.js';
import { startEventStore } from '../support/eventstore/index.js';
import { openTestLedger, refusal, resultOf, type TestLedger } from '../support/ledger.js';
import { redeem } from '../support/scenario.js';
import { BOND, seedCustomer, seedFunds, seedNav } from '../support/seed.js';
import { dumpTables } from '../support/tables.js';

const date = '2026-03-02';
const server = await startEventStore();
const opened: TestLedger[] = [];
test.after.each(async () => void (await Promise.all(opened.splice(0).map((ledger) => ledger.close()))));
test.after(() => server.stop());

async function open(options?: Parameters<typeof openTestLedger>[0]) {
  opened.push(await openTestLedger(options));
  return opened.at(-1)!;
}

const order = (ledger: TestLedger, customer_id: string, qty: string) =>
  resultOf(ledger.placeOrder(redeem(qty, { customer_id })));

async function withCustomers(options?: Parameters<typeof openTestLedger>[0]) {
  const ledger = await open(options);
  await seedFunds(ledger);
  for (const id of ['sound', 'damaged']) await seedCustomer(ledger, id, [[BOND, '1000', 400]]);
  await ledger.parts.tables.catchUp();
  return ledger;
}

async function endOfDay(ledger: TestLedger) {
  ledger.clock.set(`${date}T20:00:00`);
  await seedNav(ledger, BOND, date, '1.03');
}

/** Changes the text of stored events. */
function replaceInLog({ env }: TestLedger, from: string, to: string) {
  const db = new Database(join(env.LEDGER_DATA_DIR, 'events.db'));
  const replace = db.prepare('UPDATE runs SET events = replace(events, ?, ?) WHERE instr(events, ?)');
  assert.is(replace.run(from, to, from).changes, 1);
  db.close();
}

for (const [kind, altered] of [
  ['an altered figure', '"778.00"'],
  ['data that is no JSON', '"777.00'],
]) {
  test(`${kind} stops one account, for every process, until the log is mended and the tables rebuilt`, async () => {
    const first = await withCustomers();
    await order(first, 'damaged', '777');
    await order(first, 'damaged', '5');
    await order(first, 'sound', '100');
    await first.close();
    replaceInLog(first, '"777.00"', altered);

    const ledger = await open({ settings: first.env });
    await endOfDay(ledger);
    const report = await ledger.confirm({ date });
    assert.equal([report.confirmed, report.pending], [1, []]);
    for (const { stopped_accounts } of [report, await ledger.expire(), await ledger.scanNames()]) {
      assert.equal(
        stopped_accounts.map((each) => [each.customer_id, each.error_code]),
        [['damaged', 'STREAM_UNREADABLE']],
      );
    }
    await ledger.parts.tables.catchUp();
    assert.equal(
      (await dumpTables(ledger.parts.settings)).risk_order.map((row) => row.customer_id),
      ['sound'],
    );
    await ledger.close();

    const other = await open({ settings: first.env, now: ledger.clock.now });
    const { damaged_streams, problems } = await other.status();
    assert.equal(
      damaged_streams.map((each) => [each.stream, each.revision]),
      [['account-damaged', 2]],
    );
    assert.match(problems.join('\n'), /^account-damaged is stopped.*fund-ledger rebuild"\.$/);

    replaceInLog(first, altered, '"777.00"');
    await other.rebuild();
    const mended = await other.confirm({ date });
    assert.equal([mended.confirmed, mended.funds[0].out_qty, mended.stopped_accounts], [2, '782.00', []]);
    assert.equal((await other.status()).problems, []);
  });
}

test('the command confirms the others, names the stopped account and exits 1', async () => {
  const ledger = await withCustomers();
  await order(ledger, 'damaged', '777');
  await order(ledger, 'sound', '100');
  await endOfDay(ledger);
  replaceInLog(ledger, '"777.00"', '"778.00"');
  const { code, stdout } = await runCli(['confirm', '--date', date], ledger.env);
  assert.match(stdout, /1 confirmed[^]*The account of damaged is stopped/);
  assert.is(code, 1);
});

test('an order that the tables knew before the damage is listed as well', async () => {
  const first = await withCustomers();
  for (const [id, qty] of [
    ['damaged', '777'],
    ['sound', '100'],
  ])
    await order(first, id, qty);
  await first.parts.tables.catchUp();
  replaceInLog(first, '"777.00"', '"778.00"');
  const ledger = await open({ settings: first.env });
  ledger.clock.set('2026-03-05T00:00:00');
  const { skipped } = await ledger.expire({ dry_run: true });
  await seedNav(ledger, BOND, date, '1.03');
  const { confirmed, pending } = await ledger.confirm({ date });
  assert.equal(
    [confirmed, [...skipped, ...pending].map((each) => each.customer_id)],
    [1, ['damaged', 'damaged']],
  );
});

test('a rebuild keeps the rows of an event that was damaged after it was applied', async () => {
  const ledger = await withCustomers();
  await ledger.trade(redeem('5', { customer_id: 'damaged', client_request_id: 'first-key' }));
  await ledger.parts.tables.catchUp();
  replaceInLog(ledger, '"first-key"', '"other-key"');
  assert.match(
    (await refusal(ledger.rebuild({ name: 'core' }), 'STATE_CONFLICT')).message,
    '--discard-newer',
  );
  assert.is((await dumpTables(ledger.parts.settings)).core_trade.length, 1);
});

test('damage that the worker meets stops an account which the write path has cached', async () => {
  const ledger = await withCustomers();
  await order(ledger, 'damaged', '777');
  replaceInLog(ledger, '"777.00"', '"778.00"');
  await ledger.parts.tables.start();
  await eventually(() => refusal(order(ledger, 'damaged', '1'), 'STREAM_UNREADABLE'));
  await order(ledger, 'sound', '1');
});

test("another application's events are reported and passed over, and so is a deleted stream", async () => {
  const ledger = await withCustomers({ settings: { EVENTSTORE_URL: server.url } });
  await server.writeForeign('account-theirs');
  const { ok, foreign_streams, projections } = await ledger.status({ wait: true });
  assert.equal(
    [ok, foreign_streams, projections.map(({ lag }) => lag)],
    [true, ['account-theirs'], [0, 0, 0]],
  );
  await server.deleteStream('account-theirs');

  // The checkpoints rest on this stream, which has an event that they have yet to pass.
  await order(ledger, 'damaged', '777');
  await order(ledger, 'sound', '100');
  await server.deleteStream('account-damaged');
  const other = await open({ settings: ledger.env });
  await endOfDay(other);
  const { confirmed, pending, stopped_accounts } = await other.confirm({ date });
  assert.equal(
    [confirmed, [...pending, ...stopped_accounts].map((each) => each.customer_id)],
    [1, ['damaged']],
  );
});

test.run();
