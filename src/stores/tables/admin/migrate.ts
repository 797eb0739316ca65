import type { Knex } from 'knex';
import { DATABASES } from '../../../../projections/projection.js';
import { LedgerError } from '../../../domain/errors.js';
import type { Message } from '../../../messages/message.js';
import type { Settings } from '../../../process/settings.js';
import { connectMysql, mysqlDatabase } from '../sql/connect.js';
import { withConnections } from '../sql/connections.js';
import { codeOf, driverReasonOf, engineFor, type Engine } from '../sql/database.js';
import { runMigrations } from '../sql/schema.js';
import { accountsOf, refuseForeignAccount, setUpAccount } from './accounts.js';
import { say } from './wording.js';

interface MigrationReport {
  readonly engine: Engine;
  readonly databases: readonly string[];
  /** None on SQLite. */
  readonly accounts: readonly string[];
}

/** Brings the schemas, and on MySQL the databases, accounts and grants, up to date. Safe beside a running server. */
export async function migrate(settings: Settings): Promise<MigrationReport> {
  if (engineFor(settings) === 'sqlite') return migrateEmbedded(settings);
  try {
    return await migrateMysql(settings);
  } catch (error) {
    throw error instanceof LedgerError ? error : explained(error, settings);
  }
}

async function migrateEmbedded(settings: Settings): Promise<MigrationReport> {
  // Opening an embedded database migrates it.
  for (const database of DATABASES) await withConnections(settings, ({ reader }) => reader(database));
  return { engine: 'sqlite', databases: DATABASES, accounts: [] };
}

async function migrateMysql(given: Settings): Promise<MigrationReport> {
  // Wrong settings are named before any connection is made.
  accountsOf(given);
  return asAdministrator(given, undefined, async (admin) => {
    const settings = await withStoredNames(admin, given);
    const accounts = accountsOf(settings);
    const databases = DATABASES.map((database) => mysqlDatabase(settings, database));
    for (const account of accounts) await refuseForeignAccount(admin, account, databases);
    for (const database of DATABASES) {
      const name = mysqlDatabase(settings, database);
      await createDatabase(admin, name);
      await asAdministrator(settings, name, (db) => runMigrations(db, database));
    }
    for (const account of accounts) await setUpAccount(admin, account, settings);
    return { engine: 'mysql', databases, accounts: accounts.map(({ user }) => user) };
  });
}

/** A server that ignores the case of databases' names shows them in lower case in its grants. */
async function withStoredNames(admin: Knex, settings: Settings): Promise<Settings> {
  const { mode } = await admin.first<{ mode: number }>(admin.raw('@@lower_case_table_names AS mode'));
  if (mode === 0) return settings;
  return {
    ...settings,
    MYSQL_CORE_DATABASE: settings.MYSQL_CORE_DATABASE.toLowerCase(),
    MYSQL_AGENT_DATABASE: settings.MYSQL_AGENT_DATABASE.toLowerCase(),
  };
}

/** The collation is binary, because ids are case-sensitive. */
export async function createDatabase(admin: Knex, name: string): Promise<void> {
  await admin.raw('CREATE DATABASE IF NOT EXISTS ?? CHARSET utf8mb4 COLLATE utf8mb4_0900_bin', [name]);
}

async function asAdministrator<Value>(
  settings: Settings,
  database: string | undefined,
  work: (db: Knex) => Promise<Value>,
): Promise<Value> {
  const db = connectMysql(settings, 'ADMIN', database);
  try {
    return await work(db);
  } finally {
    await db.destroy();
  }
}

function explained(cause: unknown, { MYSQL_HOST = '', MYSQL_PORT }: Settings): LedgerError {
  const problem = say.failed({
    host: MYSQL_HOST,
    port: MYSQL_PORT,
    cause: driverReasonOf(cause),
    advice: adviceFor(codeOf(cause)),
  });
  return new LedgerError('STATE_CONFLICT', problem, {}, { cause });
}

function adviceFor(code: string): Message {
  if (code.includes('DENIED')) return say.checkAdministrator();
  if (code.includes('SSL')) return say.checkCertificate();
  if (code === 'ER_NO_SUCH_TABLE') return say.rebuildFirst();
  return say.checkServer();
}
