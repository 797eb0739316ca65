import { readdirSync } from 'node:fs';
import { createConnection } from 'mysql2/promise';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { readSettings } from '../../src/process/settings.js';
import { migrate } from '../../src/stores/tables/admin/migrate.js';
import { openTestLedger, refusal, tempFolder } from '../support/ledger.js';
import { findMysql, freePort } from '../support/services.js';

type Env = Record<string, string>;

const mysql = await findMysql();
const tests = suite('migrate');
const onMysql = mysql ? tests : tests.skip;
tests.after.each(() => mysql?.takeBack());
tests.after(() => mysql?.stop());

const run = (env: Env) => migrate(readSettings(env));
const failureOf = (env: Env) =>
  run(env).then(
    () => 'it was not refused',
    (error) => `${error.code}: ${error.message}`,
  );

/** For each statement: `ok`, `denied`, or some other error's code. */
async function outcomes(env: Env, role: string, statements: string[]) {
  const connection = await createConnection({
    host: env.MYSQL_HOST,
    port: Number(env.MYSQL_PORT),
    user: env[`MYSQL_${role}_USER`],
    password: env[`MYSQL_${role}_PASSWORD`],
    allowPublicKeyRetrieval: true,
  });
  const outcome = (sql: string) =>
    connection.query(sql).then(
      () => 'ok',
      ({ code }) => (code.includes('DENIED') ? 'denied' : code),
    );
  return Promise.all(statements.map(outcome)).finally(() => connection.end());
}

/** What the account may do with each table, found by trying. */
async function rightsOf(env: Env, role: string) {
  const tables = await mysql!.query(
    `SELECT table_schema AS db, table_name AS name, MIN(column_name) AS col FROM information_schema.columns
     WHERE table_schema IN (?) GROUP BY 1, 2`,
    [[env.MYSQL_CORE_DATABASE, env.MYSQL_AGENT_DATABASE]],
  );
  const attempts = tables.flatMap(({ db, name, col }) => {
    const [table, column] = [`${db}.${name}`, `\`${col}\``];
    const statements = {
      select: `SELECT * FROM ${table}`,
      insert: `INSERT INTO ${table} (${column}) SELECT 1 WHERE FALSE`,
      update: `UPDATE ${table} SET ${column} = ${column} WHERE FALSE`,
      delete: `DELETE FROM ${table}`,
      truncate: `TRUNCATE ${table}`,
      alter: `ALTER TABLE ${table} ADD extra INT`,
      drop: `DROP TABLE ${table}`,
      create: `CREATE TABLE ${db}.extra (id INT)`,
      grant: `GRANT SELECT ON ${table} TO CURRENT_USER`,
    };
    return Object.entries(statements).map(([right, sql]) => ({ name, right, sql }));
  });
  const results = await outcomes(
    env,
    role,
    attempts.map(({ sql }) => sql),
  );
  const rights: Env = {};
  for (const { name, right } of attempts.filter((_, index) => results[index] !== 'denied'))
    rights[name] = name in rights ? `${rights[name]} ${right}` : right;
  return rights;
}

const each = (tables: string[], rights: string) => Object.fromEntries(tables.map((name) => [name, rights]));
const CORE = [
  'core_trade',
  'core_share_lot',
  'core_holding',
  'core_convert_lot_detail',
  'core_checkpoint',
  'core_tally',
  'core_posting_sum',
  'core_distributor_holding',
  'core_movement',
];
const REFERENCE = [
  'core_product',
  'core_product_nav',
  'core_fee_rule',
  'core_customer',
  'core_customer_term',
  'core_distributor',
  'core_action_step',
  'core_product_income',
  'core_dividend_method',
  'core_account_status',
  'reference_checkpoint',
];
const WRITES = 'select insert update';

onMysql('each account can do what its job needs and nothing else', async () => {
  const env = await mysql!.newSettings({ migrated: true });
  assert.equal(await rightsOf(env, 'CORE_RO'), each([...CORE, ...REFERENCE, 'knex_migrations'], 'select'));
  assert.equal(await rightsOf(env, 'CORE_RW'), each(CORE, WRITES));
  assert.equal(await rightsOf(env, 'REFERENCE'), each(REFERENCE, WRITES));

  const { audit_log, knex_migrations, ...others } = await rightsOf(env, 'AGENT');
  assert.equal([audit_log, knex_migrations], ['select insert', 'select']);
  const riskTables = await mysql!.query("SHOW TABLES FROM ?? LIKE 'risk%'", [env.MYSQL_AGENT_DATABASE]);
  assert.equal(others, {
    ...each(riskTables.flatMap(Object.values), WRITES),
    risk_customer_history: 'select insert',
    webhook_delivery: WRITES,
  });
  assert.ok(others.risk_convert_detail && others.risk_alert);
});

onMysql('audit_log cannot be rewritten by REPLACE or by an upsert either', async () => {
  const env = await mysql!.newSettings({ migrated: true });
  const row = `INTO ${env.MYSQL_AGENT_DATABASE}.audit_log
    SET at = '', stream = '', revision = 0, actor = '', trace_id = '', group_id = '', decision = '', detail = ''`;
  const statements = [`INSERT ${row}`, `REPLACE ${row}`, `INSERT ${row} ON DUPLICATE KEY UPDATE actor = 'x'`];
  assert.equal(await outcomes(env, 'AGENT', statements), ['ok', 'denied', 'denied']);
});

onMysql('runs twice at once and again later, keeping the data', async () => {
  const env = await mysql!.newSettings();
  const [first] = await Promise.all([run(env), run(env)]);
  const customers = `${env.MYSQL_CORE_DATABASE}.core_customer`;
  await mysql!.query(`INSERT INTO ${customers} SET customer_id = 'C1', name = 'Ann'`);
  assert.equal(await run(env), first);
  assert.equal(first.databases, [env.MYSQL_CORE_DATABASE, env.MYSQL_AGENT_DATABASE]);
  assert.equal(await mysql!.query(`SELECT name FROM ${customers}`), [{ name: 'Ann' }]);
});

onMysql('takes back rights that were added by hand, and sets a changed password', async () => {
  const env = await mysql!.newSettings();
  await run(env);
  await mysql!.query('GRANT DELETE ON ??.* TO ?', [env.MYSQL_CORE_DATABASE, env.MYSQL_CORE_RW_USER]);
  const changed = { ...env, MYSQL_CORE_RW_PASSWORD: `Aa1 it's "new"? \\ 密码` };
  await run(changed);
  assert.equal(await rightsOf(changed, 'CORE_RW'), each(CORE, WRITES));
  assert.is(await outcomes(env, 'CORE_RW', []).catch(({ code }) => code), 'ER_ACCESS_DENIED_ERROR');
});

onMysql("leaves another ledger's account alone, and creates nothing", async () => {
  const first = await mysql!.newSettings({ migrated: true });
  const second: Env = { ...(await mysql!.newSettings()), MYSQL_CORE_RW_USER: first.MYSQL_CORE_RW_USER! };
  assert.match(await failureOf(second), /rights outside this ledger's databases.*MYSQL_CORE_RW_USER/);
  assert.equal(await rightsOf(first, 'CORE_RW'), each(CORE, WRITES));
  assert.equal(await mysql!.query('SHOW DATABASES LIKE ?', [second.MYSQL_CORE_DATABASE]), []);
});

onMysql('it and the server refuse a schema from a later version', async () => {
  const env = await mysql!.newSettings({ migrated: true });
  await mysql!.query("INSERT INTO ??.knex_migrations SET name = '999-later'", [env.MYSQL_CORE_DATABASE]);
  assert.match(await failureOf(env), /999-later, which this version does not know/);
  await refusal(openTestLedger({ settings: env, projections: true }), 'STATE_CONFLICT');
});

onMysql('a server will not start before it has run, and needs no administrator after', async () => {
  const env = await mysql!.newSettings();
  const serve = () => openTestLedger({ settings: { ...env, MYSQL_ADMIN_PASSWORD: '' }, projections: true });
  assert.match((await refusal(serve(), 'STATE_CONFLICT')).message, 'fund-ledger migrate');
  await run(env);
  const ledger = await serve();
  assert.equal((await ledger.parts.tables.groups().finally(ledger.close)).items, []);
});

onMysql('says what to check when the password is wrong or nothing listens', async () => {
  const env = await mysql!.newSettings();
  assert.match(
    await failureOf({ ...env, MYSQL_ADMIN_PASSWORD: 'wrong' }),
    /Access denied.*MYSQL_ADMIN_PASSWORD/,
  );
  const nowhere = { MYSQL_HOST: '127.0.0.1', MYSQL_PORT: String(await freePort()) };
  assert.match(await failureOf({ ...env, ...nowhere }), /ECONNREFUSED.*Check the MYSQL_ settings/);
});

tests('names every missing password and shared account before it connects', async () => {
  const message = await failureOf({
    MYSQL_HOST: '127.0.0.1',
    MYSQL_PORT: String(await freePort()),
    MYSQL_ADMIN_PASSWORD: 'a',
    MYSQL_CORE_RO_PASSWORD: 'b',
    MYSQL_CORE_RW_PASSWORD: 'c',
    MYSQL_CORE_RO_USER: 'root',
  });
  assert.equal(message.match(/MYSQL_\w+(?=:)/g), [
    'MYSQL_CORE_RO_USER',
    'MYSQL_REFERENCE_PASSWORD',
    'MYSQL_AGENT_PASSWORD',
  ]);
});

tests('on the embedded stores it makes the two files', async () => {
  const folder = tempFolder();
  const report = await run({ LEDGER_DATA_DIR: folder });
  const files = readdirSync(folder).sort();
  assert.equal([report.engine, files], ['sqlite', ['agent.db', 'core.db']]);
});

tests.run();
