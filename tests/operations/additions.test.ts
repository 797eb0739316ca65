import { readFileSync } from 'node:fs';
import Database from 'better-sqlite3';
import { createConnection } from 'mysql2/promise';
import * as assert from 'uvu/assert';
import { refusal } from '../support/ledger.js';
import { findMysql } from '../support/services.js';
import { convert, onBothEngines, seedHistory, type Rig } from './support.js';

const test = onBothEngines("an administrator's own indexes and triggers", await findMysql());

/** Runs statements in the core database, and gives the rows of the last. */
async function inCore({ mysql, settings, file }: Rig, ...statements: string[]) {
  if (!mysql) {
    const db = new Database(file('core'));
    const run = (statement) => (statement.reader ? statement.all() : statement.run());
    const results = statements.map((sql) => run(db.prepare(sql)));
    db.close();
    return results.at(-1);
  }
  const db = await createConnection({
    host: settings.MYSQL_HOST,
    port: Number(settings.MYSQL_PORT),
    user: settings.MYSQL_ADMIN_USER,
    password: settings.MYSQL_ADMIN_PASSWORD,
    database: settings.MYSQL_CORE_DATABASE,
    allowPublicKeyRetrieval: true,
  });
  const results = await Promise.all(statements.map((sql) => db.query(sql))).finally(() => db.end());
  return results.at(-1)![0];
}

async function withHistory(rig: Rig) {
  await seedHistory(rig.ledger);
  await rig.catchUp();
  return rig;
}

test('outlast a rebuild, and the triggers fire only for what comes after', async (open) => {
  const rig = await withHistory(await open());
  await inCore(
    rig,
    'CREATE INDEX by_nav ON core_trade (nav, qty DESC)',
    'CREATE UNIQUE INDEX one_leg ON core_trade (group_id, trade_type)',
    'CREATE TABLE feed (line VARCHAR(40))',
    "CREATE TRIGGER copy AFTER INSERT ON core_trade FOR EACH ROW BEGIN INSERT INTO feed VALUES ('it''s 新?'); END",
  );
  const before = await rig.schema();
  await rig.ledger.rebuild();
  await rig.ledger.rebuild({ name: 'core' });
  assert.equal(await rig.schema(), before);
  assert.equal(await inCore(rig, 'SELECT line FROM feed'), []);
  await convert(rig.ledger);
  await rig.catchUp();
  assert.equal(await inCore(rig, 'SELECT line FROM feed'), [{ line: "it's 新?" }, { line: "it's 新?" }]);
});

test('an index that cannot be kept stops the rebuild by its name, and changes nothing', async (open) => {
  const rig = await withHistory(await open());
  await inCore(rig, 'ALTER TABLE core_trade ADD desk INT', 'CREATE INDEX by_desk ON core_trade (desk)');
  const before = [await rig.schema(), await rig.dump()];
  assert.match((await refusal(rig.ledger.rebuild(), 'STATE_CONFLICT')).message, /by_desk.*Drop it/);
  assert.equal([await rig.schema(), await rig.dump()], before);
});

test.on('MySQL', 'so does a trigger', async (open) => {
  const rig = await withHistory(await open());
  await inCore(
    rig,
    'ALTER TABLE core_trade ADD desk INT',
    'CREATE TRIGGER set_desk BEFORE INSERT ON core_trade FOR EACH ROW SET NEW.desk = 1',
  );
  assert.match(
    (await refusal(rig.ledger.rebuild({ name: 'core' }), 'STATE_CONFLICT')).message,
    /set_desk.*Drop it/,
  );
  assert.is((await inCore(rig, "SHOW TRIGGERS LIKE 'core_trade'")).length, 1);
});

test('a column of their own stops a rebuild, until its values are saved', async (open) => {
  const rig = await withHistory(await open());
  const [{ trade_id }] = await inCore(rig, 'SELECT min(trade_id) AS trade_id FROM core_trade');
  await inCore(
    rig,
    'ALTER TABLE core_trade ADD COLUMN remark VARCHAR(20)',
    `UPDATE core_trade SET remark = 'phoned' WHERE trade_id = '${trade_id}'`,
  );
  assert.match(
    (await refusal(rig.ledger.rebuild({ name: 'core' }), 'STATE_CONFLICT')).message,
    '1 in core_trade',
  );
  const { discarded } = await rig.ledger.rebuild({ name: 'core', discardNewer: true });
  assert.equal(JSON.parse(readFileSync(discarded!.file, 'utf8')), {
    table: 'core_trade',
    row: { trade_id, remark: 'phoned' },
  });
});

test.run();
