import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import * as assert from 'uvu/assert';
import { openEmbeddedLog } from '../../src/stores/log/embedded/embedded-log.js';
import { runCli } from '../support/cli.js';
import { eventually } from '../support/eventually.js';
import { startTestApi } from '../support/http.js';
import { refusal, resultOf, tempFolder } from '../support/ledger.js';
import { backUp, logFileIn, REDEEM_ALL } from '../support/lost-log.js';
import { BOND, CUSTOMER, seedCustomer, seedExample } from '../support/seed.js';
import { findMysql } from '../support/services.js';
import { heldRelay } from '../support/services/held-relay.js';
import { convert, onBothEngines, seedHistory, type Rig } from './support.js';

const test = onBothEngines('a log that is behind its tables', await findMysql());

type Open = (options?: object) => Promise<Rig>;

const LACKS = /lacks events that the tables hold.*rebuild --discard-newer/;

/** The tables show that CUSTOMER has redeemed everything, and the log is from before that. */
async function withOlderLog(
  open: Open,
  change = (rig: Rig): Promise<unknown> => rig.ledger.trade(REDEEM_ALL),
) {
  const first = await open();
  await seedExample(first.ledger);
  await first.ledger.close();
  const { env } = first.ledger;
  const putBack = backUp(logFileIn(env));
  const second = await open({ settings: env });
  await change(second);
  await second.catchUp();
  await second.ledger.close();
  const putNewestBack = backUp(logFileIn(env));
  putBack();
  return { env, rows: await second.dump(), putNewestBack };
}

function savedRows(file: string) {
  return readFileSync(file, 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
}

test('nothing is traded, shown or copied, and readiness, status and verify say why', async (open) => {
  const { env, putNewestBack } = await withOlderLog(open);
  const api = await startTestApi({ settings: env, projections: true });
  const file = join(tempFolder(), 'backup.jsonl');
  try {
    const { ledger } = api;
    const ready = await api.nobody('GET /readyz');
    assert.equal([ready.status, ready.body.error_code], [503, 'LEDGER_UNAVAILABLE']);
    assert.match(ready.body.message, LACKS);
    assert.not.match(ready.text, CUSTOMER);
    for (const call of [
      () => ledger.trade(REDEEM_ALL),
      () => ledger.holdings(CUSTOMER),
      () => ledger.events(),
      () => ledger.exportTo(file),
      () => ledger.seal(),
      () => seedCustomer(ledger, 'new', []),
    ])
      assert.match((await refusal(call(), 'LEDGER_UNAVAILABLE')).message, LACKS);
    assert.not(existsSync(file));
    const { problems } = await ledger.status();
    assert.is(problems.length, 1);
    assert.match(problems[0]!, LACKS);
    const { ok, discrepancies } = await ledger.verify();
    assert.equal([ok, discrepancies[0]?.customer_id], [false, CUSTOMER]);
    assert.match(discrepancies[0]!.message, LACKS);
    assert.is(api.logged.filter(({ msg }) => msg === 'event log has lost events').length, 1);
  } finally {
    await api.close();
  }
  putNewestBack();
  await refusal((await open({ settings: env })).ledger.trade(REDEEM_ALL), 'INSUFFICIENT_SHARES');
});

test('a command that runs once is guarded too', async (open) => {
  const { env } = await withOlderLog(open);
  const { code, stderr } = await runCli(
    ['redeem', '--customer', CUSTOMER, '--product', BOND, '--qty', '100'],
    env,
  );
  assert.match(stderr, LACKS);
  assert.is(code, 1);
});

test('rebuild lists what it would drop, and with discardNewer saves it, after which trading goes on', async (open) => {
  let group = '';
  const { env, rows } = await withOlderLog(open, async ({ ledger }) => {
    group = (await resultOf(ledger.trade(REDEEM_ALL))).group_id;
  });
  const { ledger, dump, differences } = await open({ settings: env });
  const { message, details } = await refusal(ledger.rebuild(), 'STATE_CONFLICT');
  assert.match(message, new RegExp(`1 in core_trade.*${group}.*--discard-newer`));
  assert.equal(await dump(), rows);
  assert.not(readdirSync(env.LEDGER_DATA_DIR).some((name) => name.startsWith('discarded')));

  const { file, ...listed } = (await ledger.rebuild({ discardNewer: true })).discarded!;
  assert.equal(listed, details.newer);
  const after = await dump();
  const gone = Object.entries(rows)
    .filter(([table]) => !/_(checkpoint|tally|posting_sum)$/.test(table))
    .flatMap(([table, before]) => {
      const kept = new Set(after[table]!.map((row) => JSON.stringify(row)));
      return before.filter((row) => !kept.has(JSON.stringify(row))).map((row) => ({ table, row }));
    });
  const sorted = (all: any[]) =>
    all.map(({ table, row }) => table + JSON.stringify(row, Object.keys(row).sort())).sort();
  assert.equal(sorted(savedRows(file)), sorted(gone));
  assert.is(statSync(file).mode & 0o777, 0o600);
  assert.is((await resultOf(ledger.trade(REDEEM_ALL))).status, 'completed');
  assert.equal(await differences(), []);
});

test.on('SQLite', 'a lost event that only changed a row is a loss too', async (open) => {
  const { env } = await withOlderLog(open, ({ ledger }) =>
    seedCustomer(ledger, CUSTOMER, [], { name: 'New Name' }),
  );
  const { ledger } = await open({ settings: env });
  assert.match(
    (await refusal(ledger.rebuild({ name: 'reference' }), 'STATE_CONFLICT')).message,
    '1 in core_customer',
  );
});

test.on(
  'SQLite',
  'a log that has grown past the checkpoint since it was put back is caught',
  async (open) => {
    const { env } = await withOlderLog(open);
    const unaware = await open({ log: await openEmbeddedLog(logFileIn(env)) });
    for (let count = 0; count < 5; count++) await convert(unaware.ledger);
    await unaware.ledger.close();
    const { ledger } = await open({ settings: env });
    assert.match((await refusal(ledger.ready(), 'LEDGER_UNAVAILABLE')).message, LACKS);
    await refusal(ledger.rebuild(), 'STATE_CONFLICT');
  },
);

test.on('SQLite', 'a damaged event at the checkpoint stops only its account', async (open) => {
  const first = await open();
  await seedHistory(first.ledger);
  await first.catchUp();
  await first.ledger.close();
  const db = new Database(logFileIn(first.ledger.env));
  db.exec(
    `UPDATE runs SET events = replace(events, '"}' || char(9), 'x"}' || char(9)) WHERE position = (SELECT max(position) FROM runs)`,
  );
  db.close();
  const { ledger } = await open({ settings: first.ledger.env });
  await refusal(ledger.holdings('rich'), 'STREAM_UNREADABLE');
  await seedCustomer(ledger, 'new', []);
  assert.ok((await ledger.customers()).items.some(({ customer_id }) => customer_id === 'new'));
});

test.on('SQLite', 'an account that is gone from the middle of the log is not rebuilt away', async (open) => {
  const first = await open();
  await seedHistory(first.ledger);
  await first.catchUp();
  await first.ledger.close();
  new Database(logFileIn(first.ledger.env))
    .exec(`DELETE FROM runs WHERE stream = 'account-${CUSTOMER}'`)
    .close();
  const { ledger } = await open({ settings: first.ledger.env });
  assert.match((await refusal(ledger.rebuild(), 'STATE_CONFLICT')).message, 'in audit_log');
});

test.on('SQLite', 'the true rows of an event that was altered since are not rebuilt away', async (open) => {
  const { ledger, catchUp } = await open();
  await seedHistory(ledger);
  await catchUp();
  new Database(logFileIn(ledger.env))
    .exec("UPDATE runs SET events = replace(events, '35000.00', '35000.01')")
    .close();
  assert.match(
    (await refusal(ledger.rebuild({ name: 'core' }), 'STATE_CONFLICT')).message,
    /2 in core_trade.*in core_holding/,
  );
});

test.on('SQLite', 'restoring an older export says that the tables are ahead', async (open) => {
  const { ledger, catchUp } = await open();
  await seedExample(ledger);
  const file = join(tempFolder(), 'ledger.jsonl');
  await ledger.exportTo(file);
  await ledger.trade(REDEEM_ALL);
  await catchUp();
  await ledger.close();
  rmSync(logFileIn(ledger.env));
  const { code, stdout } = await runCli(['restore', file], ledger.env);
  assert.match(stdout, LACKS);
  assert.is(code, 0);
  await refusal((await open({ settings: ledger.env })).ledger.trade(REDEEM_ALL), 'LEDGER_UNAVAILABLE');
});

test('a stray row stops no rebuild, and is saved all the same', async (open) => {
  const { ledger, sql, catchUp, differences } = await open();
  await seedHistory(ledger);
  await catchUp();
  await sql("UPDATE core_customer SET customer_id = 'stray' WHERE customer_id = 'rich'");
  const { discarded } = await ledger.rebuild({ name: 'reference' });
  assert.equal(
    savedRows(discarded!.file).map(({ table, row }) => [table, row.customer_id]),
    [['core_customer', 'stray']],
  );
  assert.equal(await differences(), []);
});

test.on('SQLite', 'over HTTP, a rebuild is refused and then discards', async (open) => {
  const { env } = await withOlderLog(open);
  const api = await startTestApi({ settings: env, projections: true });
  try {
    const refused = await api.ops('POST /api/rebuild', {});
    assert.equal([refused.status, refused.body.newer.tables.core_trade], [409, 1]);
    const { body } = await api.ops('POST /api/rebuild', { discard_newer: true });
    assert.is(savedRows(body.discarded.file).length, refused.body.newer.rows);
    assert.is((await api.nobody('GET /readyz')).status, 200);
  } finally {
    await api.close();
  }
});

test.on('MySQL', 'an empty log empties no table, even if the checkpoints are gone too', async (open) => {
  const rig = await open();
  await seedHistory(rig.ledger);
  await rig.catchUp();
  const { ledger } = await open({ settings: rig.settings });
  await refusal(ledger.ready(), 'LEDGER_UNAVAILABLE');
  for (const name of ['core', 'reference', 'risk']) {
    const rows = await rig.dump();
    assert.match((await refusal(ledger.rebuild(), 'STATE_CONFLICT')).message, 'in audit_log');
    assert.equal(await rig.dump(), rows);
    await rig.sql(`DELETE FROM ${name}_checkpoint`);
  }
  await refusal(ledger.rebuild({ name: 'core' }), 'STATE_CONFLICT');
  const { code, stdout } = await runCli(['rebuild', '--discard-newer'], ledger.env);
  assert.equal([code, (await rig.dump()).core_trade], [0, []]);
  assert.ok(savedRows(/saved in (.*):/.exec(stdout)![1]!).some(({ table }) => table === 'audit_log'));
});

test.on(
  'MySQL',
  'a ledger that is moved by export and restore, twice, is not taken for a lost one',
  async (open) => {
    let rig = await open();
    const { settings } = rig;
    await seedHistory(rig.ledger);
    for (let moves = 0; moves < 2; moves++) {
      await rig.catchUp();
      const file = join(tempFolder(), 'ledger.jsonl');
      await rig.ledger.exportTo(file);
      await rig.ledger.close();
      rig = await open({ settings });
      await rig.ledger.restoreFrom(file);
      await rig.ledger.ready();
      assert.is((await rig.ledger.rebuild()).discarded, null);
    }
    await convert(rig.ledger);
    assert.ok((await rig.ledger.verify()).ok);
  },
);

test.on('MySQL', 'trading starts while MySQL hangs, and stops once MySQL shows the loss', async (open) => {
  const { env } = await withOlderLog(open);
  const { MYSQL_HOST, MYSQL_PORT } = env as Record<string, string>;
  const relay = await heldRelay(MYSQL_HOST!, Number(MYSQL_PORT));
  try {
    const { ledger } = await open({
      settings: { ...env, MYSQL_HOST: '127.0.0.1', MYSQL_PORT: String(relay.port) },
    });
    await convert(ledger);
    relay.release();
    await eventually(async () =>
      assert.match((await refusal(ledger.ready(), 'LEDGER_UNAVAILABLE')).message, LACKS),
    );
    await ledger.close();
  } finally {
    relay.close();
  }
});

test.run();
