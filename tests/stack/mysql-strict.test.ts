import { execFileSync, execSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { readSettings } from '../../src/process/settings.js';
import { migrate } from '../../src/stores/tables/admin/migrate.js';
import { connectMysql } from '../../src/stores/tables/sql/connect.js';
import { openTestLedger, refusal, tempFolder } from '../support/ledger.js';
import { EXAMPLE, seedExample } from '../support/seed.js';
import { startMysql } from '../support/services.js';

type Env = Record<string, string>;

const mysql = await startMysql({
  initialArgs: ['--lower-case-table-names=1'],
  args: ['--password-history=5', '--password-reuse-interval=365', '--innodb-file-per-table=ON'],
});
await mysql?.query("INSTALL COMPONENT 'file://component_validate_password'");

const tests = suite('a MySQL with password policies and TLS, that ignores the case of names');
const onMysql = mysql ? tests : tests.skip;
tests.after(() => mysql?.stop());

/** The tests share one ledger's databases, and each that sets a password leaves it here. */
const env: Env = {
  ...(await mysql?.newSettings()),
  MYSQL_CORE_DATABASE: 'Core',
  MYSQL_AGENT_DATABASE: 'Agent',
};

const run = (env: Env) => migrate(readSettings(env));
const problemOf = async (env: Env) => (await refusal(run(env), 'VALIDATION_FAILED')).message;

async function queryAsReader(env: Env, sql: string) {
  const db = connectMysql(readSettings(env), 'CORE_RO', env.MYSQL_CORE_DATABASE);
  return (await db.raw(sql).finally(() => db.destroy()))[0];
}

onMysql('migrate and rebuild can be repeated, with capitals in the names of the databases', async () => {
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
  const twins = { ...env, MYSQL_CORE_DATABASE: 'Twin', MYSQL_AGENT_DATABASE: 'twin' };
  assert.match(await problemOf(twins), 'MYSQL_AGENT_DATABASE: must differ');
});

onMysql('a new password is set, and one that is old, expired or weak is refused by its name', async () => {
  const second = { ...env, MYSQL_CORE_RO_PASSWORD: 'Another-1-password' };
  await run(second);
  assert.equal(await queryAsReader(second, 'SELECT 1 AS one'), [{ one: 1 }]);
  assert.match(await problemOf(env), /MYSQL_CORE_RO_PASSWORD: .*history/);
  assert.match(
    await problemOf({ ...second, MYSQL_AGENT_PASSWORD: 'weak' }),
    /MYSQL_AGENT_PASSWORD: .*policy/,
  );
  await mysql!.query('ALTER USER ? PASSWORD EXPIRE', [env.MYSQL_CORE_RO_USER]);
  assert.match(await problemOf(second), /MYSQL_CORE_RO_PASSWORD: .*Choose a new one/);
});

onMysql("the passwords that .env.example's recipe makes are accepted", async () => {
  const example = readFileSync(new URL('../../.env.example', import.meta.url), 'utf8');
  const password = execSync(/Make each with: (.*)/.exec(example)![1]!, { encoding: 'utf8' }).trim();
  env.MYSQL_CORE_RO_PASSWORD = password;
  await run(env);
  assert.equal(await queryAsReader(env, 'SELECT 1 AS one'), [{ one: 1 }]);
});

async function assertEncrypted(overTls: Env) {
  await run(overTls);
  const [version] = await queryAsReader(overTls, "SHOW SESSION STATUS LIKE 'Ssl_version'");
  assert.match(version.Value, /^TLSv1\.[23]$/);
}

onMysql('the certificate that MySQL generates passes verify-ca, and verify says so', async () => {
  const [{ data }] = await mysql!.query('SELECT @@datadir AS data');
  const trusting = { ...env, MYSQL_TLS_CA: join(data, 'ca.pem') };
  const byName = run({ ...trusting, MYSQL_HOST: 'localhost', MYSQL_TLS: 'verify' });
  assert.match((await refusal(byName, 'STATE_CONFLICT')).message, 'MYSQL_TLS=verify-ca');
  await assertEncrypted({ ...trusting, MYSQL_TLS: 'verify-ca' });
});

const folder = tempFolder();
const inFolder = (file: string) => join(folder, file);

function makeCertificate(name: string, extra = '') {
  const key = `-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout ${name}.key`;
  const command = `req -x509 ${key} -days 2 -subj /CN=${name} -out ${name}.pem ${extra}`;
  execFileSync('openssl', command.trim().split(' '), { cwd: folder, stdio: 'pipe' });
}

makeCertificate('ca');
makeCertificate('other-ca');
makeCertificate('genuine', '-CA ca.pem -CAkey ca.key -addext subjectAltName=DNS:localhost');
makeCertificate('misnamed', '-CA ca.pem -CAkey ca.key -addext subjectAltName=DNS:another.invalid');

/** Has the server present that certificate from now on. */
async function verifying(certificate: 'genuine' | 'misnamed', host: string, ca: string): Promise<Env> {
  const files = ['ca.pem', `${certificate}.pem`, `${certificate}.key`].map(inFolder);
  await mysql!.query('SET GLOBAL ssl_ca = ?, GLOBAL ssl_cert = ?, GLOBAL ssl_key = ?', files);
  await mysql!.query('ALTER INSTANCE RELOAD TLS');
  return { ...env, MYSQL_HOST: host, MYSQL_TLS: 'verify', MYSQL_TLS_CA: ca && inFolder(ca) };
}

const outcomeOf = (env: Env) =>
  run(env).then(
    () => 'accepted',
    (error) => error.message,
  );

onMysql('with the right CA, the administrator and the application connect encrypted', async () => {
  await assertEncrypted(await verifying('genuine', 'localhost', 'ca.pem'));
});

onMysql('a certificate for another host is refused', async () => {
  assert.match(await outcomeOf(await verifying('misnamed', 'localhost', 'ca.pem')), /altnames.*MYSQL_TLS_CA/);
});

onMysql('an IP address is refused, since the driver would check the certificate for localhost', async () => {
  assert.match(await outcomeOf(await verifying('genuine', '127.0.0.1', 'ca.pem')), /MYSQL_HOST: must be/);
});

onMysql("a wrong CA is refused, and so is a private CA's server when none is given", async () => {
  for (const ca of ['other-ca.pem', '']) {
    assert.match(await outcomeOf(await verifying('genuine', 'localhost', ca)), /certificate.*MYSQL_TLS_CA/);
  }
});

onMysql('verify-ca takes any name, but only from the authority that it is given', async () => {
  const outcome = async (ca: string) =>
    outcomeOf({ ...(await verifying('misnamed', 'localhost', ca)), MYSQL_TLS: 'verify-ca' });
  assert.is(await outcome('ca.pem'), 'accepted');
  assert.match(await outcome('other-ca.pem'), /certificate.*MYSQL_TLS_CA/);
  assert.match(await outcome(''), /MYSQL_TLS_CA: is required/);
});

tests.run();
