import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { readSettings } from '../../src/process/settings.js';
import { migrate } from '../../src/stores/tables/admin/migrate.js';
import { connectMysql } from '../../src/stores/tables/sql/connect.js';
import { startMysql } from '../support/services.js';
import { tempFolder } from '../support/temp-folder.js';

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
const server = await startMysql({
  args: [
    `--ssl-ca=${inFolder('ca.pem')}`,
    `--ssl-cert=${inFolder('genuine.pem')}`,
    `--ssl-key=${inFolder('genuine.key')}`,
  ],
});

const tests = suite('MySQL over TLS');
const onMysql = server ? tests : tests.skip;
tests.after(() => server?.stop());

/** Has the server present that certificate from now on. */
async function verifying(certificate: 'genuine' | 'misnamed', host: string, ca: string) {
  const files = [inFolder(`${certificate}.pem`), inFolder(`${certificate}.key`)];
  await server!.query('SET GLOBAL ssl_cert = ?, GLOBAL ssl_key = ?', files);
  await server!.query('ALTER INSTANCE RELOAD TLS');
  const tls = { MYSQL_HOST: host, MYSQL_TLS: 'verify', MYSQL_TLS_CA: ca && inFolder(ca) };
  return readSettings({ ...(await server!.newSettings()), ...tls });
}

const outcomeOf = (settings: ReturnType<typeof readSettings>) =>
  migrate(settings).then(
    () => 'accepted',
    (error) => error.message,
  );

onMysql('with the right CA, the administrator and the application connect encrypted', async () => {
  const settings = await verifying('genuine', 'localhost', 'ca.pem');
  await migrate(settings);
  const db = connectMysql(settings, 'CORE_RO');
  const [[version]] = await db.raw("SHOW SESSION STATUS LIKE 'Ssl_version'").finally(() => db.destroy());
  assert.match(version.Value, /^TLSv1\.[23]$/);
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
