import { readFileSync } from 'node:fs';
import { isIP, type Socket } from 'node:net';
import type BetterSqlite3 from 'better-sqlite3';
import knex, { type Knex } from 'knex';
import type { Connection } from 'mysql2';
import type { DatabaseName, ProjectionName } from '../../../../projections/projection.js';
import { validationFailed } from '../../../domain/errors.js';
import { field } from '../../../domain/wording.js';
import { Failure } from '../../../messages/failure.js';
import type { Settings } from '../../../process/settings.js';
import { checkDriver, createPrivately } from '../../log/embedded/driver.js';
import { driverReasonOf } from './database.js';
import { clearRemains } from './sqlite-file.js';
import { say } from './wording.js';

/** A MySQL account, as the settings `MYSQL_<role>_USER` and `MYSQL_<role>_PASSWORD` name it. */
export type Role = 'ADMIN' | 'CORE_RO' | 'CORE_RW' | 'REFERENCE' | 'AGENT';

export const WRITER_OF = { core: 'CORE_RW', reference: 'REFERENCE', risk: 'AGENT' } as const satisfies Record<
  ProjectionName,
  Role
>;
export const READER_OF = { core: 'CORE_RO', agent: 'AGENT' } as const satisfies Record<DatabaseName, Role>;

const CONNECT_TIMEOUT_MS = 5000;

/** The server drops a client that is silent for this long, so a paused peer soon loses its locks. */
const SILENT_CLIENT_SECONDS = 10;
const SILENT_SERVER_MS = 30_000;

const ignore = (): void => undefined;

/** Errors reach the caller. knex would also print them, and fill in the statement with customers' data. */
const QUIET = { log: { warn: ignore, error: ignore }, compileSqlOnError: false };

type Created = (error: unknown) => void;

export function mysqlDatabase(settings: Settings, database: DatabaseName): string {
  return database === 'core' ? settings.MYSQL_CORE_DATABASE : settings.MYSQL_AGENT_DATABASE;
}

/** Opens the file at its first use. A thread should keep one instance per file. */
export function connectSqlite(file: string): Knex {
  checkDriver();
  clearRemains(file);
  createPrivately(file);
  return knex({
    ...QUIET,
    client: 'better-sqlite3',
    connection: { filename: file },
    useNullAsDefault: true,
    pool: { min: 1, max: 1, afterCreate: prepareSqlite },
  });
}

function prepareSqlite(connection: BetterSqlite3.Database, done: Created): void {
  try {
    connection.pragma('journal_mode = WAL');
    // A power cut may lose the last batches, but with their checkpoint, so they are projected again.
    connection.pragma('synchronous = NORMAL');
    connection.pragma('busy_timeout = 20');
    connection.pragma('cache_size = -65536');
    connection.pragma('wal_autocheckpoint = 32768');
    connection.pragma('temp_store = MEMORY');
    done(null);
  } catch (error) {
    connection.close();
    done(error);
  }
}

/**
 * Connects at its first use, and again after a connection is lost. The administrator has a single
 * connection, which may stay silent for as long as its work takes.
 */
export function connectMysql(settings: Settings, role: Role, database?: string): Knex {
  const isAdmin = role === 'ADMIN';
  return knex({
    ...QUIET,
    client: 'mysql2',
    connection: mysqlOptions(settings, role, database),
    acquireConnectionTimeout: isAdmin ? 60_000 : 2 * CONNECT_TIMEOUT_MS,
    pool: isAdmin
      ? { min: 1, max: 1, afterCreate: prepareAdmin }
      : { min: 0, max: 4, idleTimeoutMillis: SILENT_CLIENT_SECONDS * 500, afterCreate: prepareApplication },
  });
}

export function mysqlOptions(settings: Settings, role: Role, database?: string): object {
  const password = settings[`MYSQL_${role}_PASSWORD`];
  if (password === undefined) {
    throw validationFailed({
      field: `MYSQL_${role}_PASSWORD`,
      message: field.requiredWith({ other: 'MYSQL_HOST' }),
    });
  }
  return {
    host: settings.MYSQL_HOST,
    port: settings.MYSQL_PORT,
    user: settings[`MYSQL_${role}_USER`],
    password,
    database,
    connectTimeout: CONNECT_TIMEOUT_MS,
    charset: 'utf8mb4',
    timezone: 'Z',
    dateStrings: true,
    supportBigNumbers: true,
    ...transportOf(settings),
  };
}

function transportOf({ MYSQL_HOST = '', MYSQL_TLS, MYSQL_TLS_CA }: Settings): object {
  const isLoopback = /^(localhost|127(\.\d+){3}|::1)$/i.test(MYSQL_HOST);
  const mode = MYSQL_TLS ?? (isLoopback ? 'off' : 'verify');
  if (mode === 'off') return { allowPublicKeyRetrieval: true };
  const verifyIdentity = mode === 'verify';
  // The public authorities sign a certificate for anyone, under some name.
  if (!verifyIdentity && MYSQL_TLS_CA === undefined) {
    throw validationFailed({ field: 'MYSQL_TLS_CA', message: say.authorityNeeded() });
  }
  // Given an address, mysql2 would check the certificate against the name "localhost".
  if (verifyIdentity && isIP(MYSQL_HOST)) {
    const message = say.hostNameNeeded();
    throw validationFailed({ field: 'MYSQL_HOST', message });
  }
  return {
    ssl: { ca: MYSQL_TLS_CA && readCa(MYSQL_TLS_CA), rejectUnauthorized: true, verifyIdentity },
  };
}

function readCa(file: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch (error) {
    throw validationFailed({
      field: 'MYSQL_TLS_CA',
      message: say.unreadableFile({ cause: driverReasonOf(error) }),
    });
  }
}

/** Whatever the server's defaults: a value that does not fit is an error, and a backslash escapes. */
const SESSION = `SET SESSION sql_mode = 'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION', autocommit = 1,
  innodb_lock_wait_timeout = 5, lock_wait_timeout = 15`;

function prepareAdmin(connection: Connection, done: Created): void {
  connection.query(SESSION, done);
}

function prepareApplication(connection: Connection & { stream: Socket }, done: Created): void {
  const { stream } = connection;
  stream.setTimeout(SILENT_SERVER_MS, () => stream.destroy(new Failure(say.mysqlSilent())));
  const limits = ['wait_timeout', 'net_read_timeout', 'net_write_timeout'];
  connection.query([SESSION, ...limits.map((name) => `${name} = ${SILENT_CLIENT_SECONDS}`)].join(', '), done);
}
