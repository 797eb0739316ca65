import { execSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { readSettings } from '../../src/process/settings.js';
import { migrate } from '../../src/stores/tables/admin/migrate.js';
import { connectMysql } from '../../src/stores/tables/sql/connect.js';
import { openTestLedger, refusal } from '../support/ledger.js';
import { EXAMPLE, seedExample } from '../support/seed.js';
import { startMysql } from '../support/services.js';

type Env = Record<string, string>;

const mysql = await startMysql({
  initialArgs: ['--lower-case-table-names=1'],
  args: ['--password-history=5', '--password-reuse-interval=365', '--innodb-file-per-table=ON'],
});
await mysql?.query("INSTALL COMPONENT 'file://component_validate_password'");

const tests = suite('a MySQL with password policies, that ignores the case of names');
const onMysql = mysql ? tests : tests.skip;
tests.after(() => mysql?.stop());

const run = (env: Env) => migrate(readSettings(env));
const problemOf = async (env: Env) => (await refusal(run(env), 'VALIDATION_FAILED')).message;

async function queryAsReader(env: Env, sql: string) {
  const db = connectMysql(readSettings(env), 'CORE_RO', env.MYSQL_CORE_DATABASE);
  return (await db.raw(sql).finally(() => db.destroy()))[0];
}

onMysql('migrate and rebuild can be repeated, with capitals in the names of the databases', async () => {
  const env = { ...(await mysql!.newSettings()), MYSQL_CORE_DATABASE: 'Core', MYSQL_AGENT_DATABASE: 'Agent' };
  assert.equal(await run(env), await run(env));
  const ledger = await openTestLedger({ settings: env });
  try {
    await seedExample(ledger);
    await ledger.trade(EXAMPLE);
    await ledger.rebuild();
    await ledger.rebuild();
    assert.equal((await ledger.verify()).discrepancies, []);
  } finally {
    await ledger.close();
  }
  const bought = await queryAsReader(env, "SELECT qty FROM core_trade WHERE trade_type = 'subscribe'");
  assert.equal(bought, [{ qty: '53456.95' }]);
});

onMysql('two databases whose names differ only in case are refused as one', async () => {
  const env = { ...(await mysql!.newSettings()), MYSQL_CORE_DATABASE: 'Twin', MYSQL_AGENT_DATABASE: 'twin' };
  assert.match(await problemOf(env), 'MYSQL_AGENT_DATABASE: must differ');
});

onMysql('a new password is set, and one that is old, expired or weak is refused by its name', async () => {
  const first = await mysql!.newSettings({ migrated: true });
  const second = { ...first, MYSQL_CORE_RO_PASSWORD: 'Another-1-password' };
  await run(second);
  assert.equal(await queryAsReader(second, 'SELECT 1 AS one'), [{ one: 1 }]);
  assert.match(await problemOf(first), /MYSQL_CORE_RO_PASSWORD: .*history/);
  assert.match(
    await problemOf({ ...second, MYSQL_AGENT_PASSWORD: 'weak' }),
    /MYSQL_AGENT_PASSWORD: .*policy/,
  );
  await mysql!.query('ALTER USER ? PASSWORD EXPIRE', [first.MYSQL_CORE_RO_USER]);
  assert.match(await problemOf(second), /MYSQL_CORE_RO_PASSWORD: .*Choose a new one/);
});

onMysql("the passwords that .env.example's recipe makes are accepted", async () => {
  const example = readFileSync(new URL('../../.env.example', import.meta.url), 'utf8');
  const password = execSync(/Make each with: (.*)/.exec(example)![1]!, { encoding: 'utf8' }).trim();
  const env = { ...(await mysql!.newSettings()), MYSQL_CORE_RO_PASSWORD: password };
  await run(env);
  assert.equal(await queryAsReader(env, 'SELECT 1 AS one'), [{ one: 1 }]);
});

onMysql('the certificate that MySQL generates passes verify-ca, and verify says so', async () => {
  const [{ folder }] = await mysql!.query('SELECT @@datadir AS folder');
  const env = { ...(await mysql!.newSettings()), MYSQL_TLS_CA: join(folder, 'ca.pem') };
  const byName = run({ ...env, MYSQL_HOST: 'localhost', MYSQL_TLS: 'verify' });
  assert.match((await refusal(byName, 'STATE_CONFLICT')).message, 'MYSQL_TLS=verify-ca');
  const byAuthority = { ...env, MYSQL_TLS: 'verify-ca' };
  await run(byAuthority);
  const [version] = await queryAsReader(byAuthority, "SHOW SESSION STATUS LIKE 'Ssl_version'");
  assert.match(version.Value, /^TLSv1\.[23]$/);
});

tests.run();
