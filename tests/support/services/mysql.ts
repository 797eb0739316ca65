import { randomBytes } from 'node:crypto';
import { createPool } from 'mysql2/promise';
import { readSettings } from '../../../src/process/settings.js';
import { startContainer } from './container.js';
import { ROOT_PASSWORD, startMysqld, type MysqldOptions } from './mysqld.js';
import type { Killable } from './program.js';
import { asSpare, reset, type Spare } from './spare-databases.js';

const ACCOUNTS = ['CORE_RO', 'CORE_RW', 'REFERENCE', 'AGENT'];
const SHARED_PORT = 'TEST_SHARED_MYSQL_PORT';

/** On the runner's server, the next file that this process runs can borrow these. */
const sparesOnShared: Spare[] = [];

export interface Mysql {
  /**
   * Settings for one ledger, with databases and accounts of its own. They exist only if `migrated`, and may then be an
   * earlier test's, emptied. So a test that changes a password migrates for itself.
   */
  newSettings(options?: { migrated?: boolean }): Promise<Record<string, string>>;
  /** Lets later tests have the migrated databases, once every ledger on them is closed. `stop` does so too. */
  takeBack(): void;
  /** Runs one statement as the administrator, and gives its rows. */
  query(sql: string, values?: unknown[]): Promise<any[]>;
  stop(): Promise<void>;
}

interface Address {
  readonly host: string;
  readonly port: number;
  readonly user: string;
  readonly password: string;
}

/** Starts a server for all the test files that this process goes on to run, unless one is named. */
export async function shareMysql() {
  const server = process.env.TEST_MYSQL_URL ? undefined : await startMysqld({});
  if (server) process.env[SHARED_PORT] = String(server.port);
  return server;
}

export async function findMysql(options: MysqldOptions = {}): Promise<Mysql | undefined> {
  const sharedPort = process.env[SHARED_PORT];
  if (sharedPort) return mysqlAt(asRoot('127.0.0.1', Number(sharedPort)), async () => {}, sparesOnShared);
  if (process.env.TEST_MYSQL_URL) return mysqlAt(addressIn(new URL(process.env.TEST_MYSQL_URL)));
  const program = await startMysql(options);
  if (program) return program;
  // The image first runs a temporary server, on port 0.
  const ready = /ready for connections.*port: 3306 /;
  const container = await startContainer('mysql:8.4', 3306, ready, { MYSQL_ROOT_PASSWORD: ROOT_PASSWORD });
  return container && mysqlAt(asRoot(container.host, container.port), container.stop);
}

export async function startMysql(options: MysqldOptions = {}): Promise<(Mysql & Killable) | undefined> {
  const server = await startMysqld(options);
  return server && { ...mysqlAt(asRoot('127.0.0.1', server.port), server.stop), ...server.controls };
}

/** As a server that was set up anew would be to a running ledger: without its databases, accounts and sessions. */
export async function loseEverything(mysql: Mysql, settings: Record<string, string | undefined>) {
  for (const name of ['CORE', 'AGENT'])
    await mysql.query('DROP DATABASE ??', [settings[`MYSQL_${name}_DATABASE`]]);
  const users = ACCOUNTS.map((role) => settings[`MYSQL_${role}_USER`]);
  await mysql.query('DROP USER ?', [users]);
  for (const { id } of await mysql.query('SELECT id FROM information_schema.processlist WHERE user IN (?)', [
    users,
  ]))
    await mysql.query('KILL ?', [id]).catch(() => undefined);
}

function asRoot(host: string, port: number): Address {
  return { host, port, user: 'root', password: ROOT_PASSWORD };
}

function addressIn(url: URL): Address {
  return {
    host: url.hostname,
    port: Number(url.port || 3306),
    user: decodeURIComponent(url.username),
    password: decodeURIComponent(url.password),
  };
}

/** A server that is not ours to stop is tidied instead. */
function mysqlAt(address: Address, stopServer?: () => Promise<void>, spares: Spare[] = []): Mysql {
  const prefix = `t${randomBytes(4).toString('hex')}`;
  let ledgers = 0;
  const pool = createPool({
    ...address,
    allowPublicKeyRetrieval: true,
    dateStrings: true,
    timezone: 'Z',
    multipleStatements: true,
  });
  const query = async (sql: string, values: unknown[] = []) => (await pool.query(sql, values))[0] as any[];

  async function tidy() {
    const ours = [`${prefix}%`];
    for (const row of await query('SHOW DATABASES LIKE ?', ours)) {
      await query('DROP DATABASE ??', Object.values(row));
    }
    for (const { user, host } of await query('SELECT user, host FROM mysql.user WHERE user LIKE ?', ours)) {
      await query('DROP USER ?@?', [user, host]);
    }
  }

  const unused = () => settingsFor(address, `${prefix}_${++ledgers}`);

  async function borrow() {
    for (let spare; (spare = spares.pop());) if (await reset({ query }, spare)) return spare;
    const settings = unused();
    const { migrate } = await import('../../../src/stores/tables/admin/migrate.js');
    await migrate(readSettings(settings));
    return asSpare({ query }, settings);
  }

  const lent: Spare[] = [];
  const takeBack = () => void spares.push(...lent.splice(0));

  return {
    async newSettings({ migrated = false } = {}) {
      if (!migrated) return unused();
      const spare = await borrow();
      lent.push(spare);
      return { ...spare.settings };
    },
    takeBack,
    query,
    async stop() {
      takeBack();
      await (stopServer ?? tidy)();
      // A server that has just been stopped cannot be taken leave of.
      await pool.end().catch(() => {});
    },
  };
}

function settingsFor(address: Address, name: string): Record<string, string> {
  const accounts = ACCOUNTS.flatMap((account) => [
    [`MYSQL_${account}_USER`, `${name}_${account.toLowerCase()}`],
    [`MYSQL_${account}_PASSWORD`, `Aa1-${randomBytes(12).toString('hex')}`],
  ]);
  return {
    MYSQL_HOST: address.host,
    MYSQL_PORT: String(address.port),
    MYSQL_TLS: 'off',
    MYSQL_ADMIN_USER: address.user,
    MYSQL_ADMIN_PASSWORD: address.password,
    MYSQL_CORE_DATABASE: `${name}_core`,
    MYSQL_AGENT_DATABASE: `${name}_agent`,
    ...Object.fromEntries(accounts),
  };
}
