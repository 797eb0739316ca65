import { fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import * as assert from 'uvu/assert';
import { compareTables } from '../../src/stores/tables/compare/index.js';
import { runCli, runCliProcess } from '../support/cli.js';
import { refusal } from '../support/ledger.js';
import { LOADER_ARGS } from '../support/node.js';
import { findMysql } from '../support/services.js';
import { convertMany, keepTrading, onBothEngines, seedHistory, type Rig } from './support.js';

const test = onBothEngines('rebuild', await findMysql());

async function hasLeftovers({ mysql, settings, ledger }: Rig) {
  if (!mysql) return existsSync(join(ledger.env.LEDGER_DATA_DIR, 'rebuild'));
  const found = await mysql.query(
    "SELECT 1 FROM information_schema.tables WHERE table_schema LIKE ? AND CONCAT(table_schema, table_name) LIKE '%$%'",
    [settings.MYSQL_CORE_DATABASE?.replace(/core$/, '%')],
  );
  return found.length > 0;
}

test('an empty log gives empty tables', async (open) => {
  const { ledger, dump } = await open();
  const { projections } = await ledger.rebuild();
  assert.equal(
    projections,
    ['core', 'reference', 'risk'].map((name) => ({ name, position: -1 })),
  );
  assert.equal(Object.values(await dump()).flat(), []);
});

test('twice in a row gives the rows and the schema that were live', async (open) => {
  const rig = await open();
  await seedHistory(rig.ledger);
  await rig.catchUp();
  const before = [await rig.contents(), await rig.schema()];
  for (let round = 0; round < 2; round++) {
    const progress: number[] = [];
    await rig.ledger.rebuild({ onProgress: (done, total) => progress.push(done / total) });
    assert.equal([await rig.contents(), await rig.schema()], before);
    assert.is(progress.at(-1), 1);
  }
  assert.not(await hasLeftovers(rig));
});

test('a name rebuilds that projection and no other', async (open) => {
  const { ledger, sql, differences, catchUp } = await open();
  await seedHistory(ledger);
  await catchUp();
  for (const table of ['core_trade', 'core_customer', 'audit_log']) await sql(`DELETE FROM ${table}`);
  const { code, stdout } = await runCli(['rebuild', 'reference'], ledger.env);
  assert.equal([code, stdout.startsWith('Rebuilt reference in')], [0, true]);
  assert.equal([...new Set((await differences()).map(({ table }) => table))], ['core_trade', 'audit_log']);
  assert.match(
    (await refusal(ledger.rebuild({ name: 'cor' }), 'VALIDATION_FAILED')).message,
    'core, reference, risk',
  );
});

test('under load, a reader never sees fewer rows than before, and the server projects on', async (open) => {
  const { ledger, sql, differences, catchUp } = await open({ projections: true });
  await seedHistory(ledger);
  await convertMany(ledger, 500);
  await catchUp();
  const stop = keepTrading(ledger, 50);
  const counts: number[] = [];
  let rebuilding = true;
  const rebuilt = runCliProcess(['rebuild'], ledger.env).finally(() => (rebuilding = false));
  try {
    while (rebuilding) {
      counts.push((await sql('SELECT COUNT(*) AS n FROM core_trade'))[0].n);
      await sleep(5);
    }
  } finally {
    const conversions = 502 + (await stop());
    await catchUp();
    assert.equal(
      await sql('SELECT COUNT(*) AS n FROM risk_convert_detail'),
      [{ n: conversions + 1 }],
      'and one order',
    );
  }
  assert.is((await rebuilt).code, 0, (await rebuilt).stderr);
  assert.ok(counts[0]! >= 1004);
  assert.equal(
    counts,
    counts.toSorted((a, b) => a - b),
  );
  assert.equal(await differences(), []);
});

test('one that runs keeps a second out, and killed halfway it changes nothing', async (open) => {
  const rig = await open();
  await seedHistory(rig.ledger);
  await rig.catchUp();
  const before = await rig.contents();
  const child = fork(
    new URL(import.meta.resolve('./stalling-rebuild.js')),
    [JSON.stringify(rig.ledger.env)],
    {
      execArgv: LOADER_ARGS,
      stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
    },
  );
  const exited = once(child, 'exit');
  try {
    assert.is(String(await Promise.race([once(child.stdout!, 'data'), exited])), 'halfway');
    assert.match((await refusal(rig.ledger.rebuild(), 'STATE_CONFLICT')).message, 'Another');
  } finally {
    child.kill('SIGKILL');
    await exited;
  }
  assert.ok(await hasLeftovers(rig));
  assert.equal(await rig.contents(), before);
  await rig.ledger.rebuild({ name: 'reference' });
  assert.not(await hasLeftovers(rig));
  assert.equal(await rig.contents(), before);
});

test('a comparison that is under way keeps its snapshot through a rebuild', async (open) => {
  const { ledger, sql, differences, catchUp } = await open();
  await seedHistory(ledger);
  await catchUp();
  await sql("UPDATE core_trade SET qty = '1.00' WHERE convert_group_id IS NULL");
  await sql("UPDATE risk_order SET status = 'failed'");
  const found = [];
  let rebuilt;
  for await (const { table } of compareTables(ledger.parts)) {
    found.push(table);
    rebuilt ??= ledger.rebuild();
    await Promise.race([rebuilt, sleep(1500)]);
  }
  await rebuilt;
  assert.equal(found, ['core_trade', 'risk_order']);
  assert.equal(await differences(), []);
});

test.on('MySQL', 'a wrong or missing administrator password is named', async (open) => {
  for (const [password, code] of [
    ['wrong', 'STATE_CONFLICT'],
    ['', 'VALIDATION_FAILED'],
  ] as const) {
    const { ledger } = await open({ settings: { MYSQL_ADMIN_PASSWORD: password } });
    assert.match((await refusal(ledger.rebuild(), code)).message, 'MYSQL_ADMIN_PASSWORD');
  }
});

test("a newer version's tables are left alone", async (open) => {
  const { ledger, mysql, settings, file, catchUp } = await open();
  await catchUp();
  const newer = "knex_migrations (name, batch) VALUES ('999-newer', 9)";
  if (mysql) await mysql.query(`INSERT INTO ${settings.MYSQL_CORE_DATABASE}.${newer}`);
  else new Database(file('core')).exec(`INSERT INTO ${newer}`).close();
  assert.match((await refusal(ledger.rebuild(), 'STATE_CONFLICT')).message, '999-newer');
});

test.run();
