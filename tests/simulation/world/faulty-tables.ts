import { copyFileSync, existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import knex from 'knex';
import { PROJECTIONS } from '../../../projections/index.js';
import type { Checkpoint } from '../../../src/stores/tables/runner/checkpoint.js';
import { Violation } from '../checks/violation.js';
import type { Process, World } from './world.js';

const DATABASES = ['core.db', 'agent.db'] as const;

/** In memory where the system has such a folder. */
const ROOT = mkdtempSync(join(existsSync('/dev/shm') ? '/dev/shm' : tmpdir(), 'fund-ledger-simulation-'));
process.once('exit', () => rmSync(ROOT, { recursive: true, force: true }));

/** Holds migrated, empty tables, of which each run takes a copy. */
export const EMPTY_TABLES = join(ROOT, 'empty');

interface Owner {
  readonly world: World;
  readonly process: Process;
  readonly connections: Database.Database[];
  /** The run's, by projection. */
  readonly checkpoints: Map<string, Checkpoint>;
}

/** Each process reaches the shared files through a link of its own, so a file's name tells who opened it. */
const ownersByLink = new Map<string, Owner>();

function ownerOf({ name }: Database.Database) {
  for (const [link, owner] of ownersByLink) if (name.startsWith(`${link}/`)) return owner;
  return undefined;
}

export type FaultyTables = ReturnType<typeof faultyTables>;

/** Real SQLite files, shared by every process. Each statement takes time, and may fail or be its last. */
export function faultyTables(world: World) {
  const folder = mkdtempSync(join(ROOT, 'run-'));
  const shared = join(folder, 'shared');
  const checkpoints = new Map<string, Checkpoint>();
  mkdirSync(shared);
  for (const file of DATABASES) copyFileSync(join(EMPTY_TABLES, file), join(shared, file));

  function disconnect(link: string) {
    for (const connection of ownersByLink.get(link)?.connections ?? []) connection.close();
    rmSync(link, { force: true, recursive: true });
  }

  function open<Value>(file: (typeof DATABASES)[number], use: (db: Database.Database) => Value) {
    const db = new Database(join(shared, file), { timeout: 0 });
    try {
      return use(db);
    } finally {
      db.close();
    }
  }

  return {
    /** By projection, as last committed. */
    checkpoints,
    /** `disconnect` is what the system does for a process that has died: its transactions roll back. */
    connect(process: Process) {
      const link = join(folder, process.name);
      symlinkSync(shared, link);
      ownersByLink.set(link, { world, process, connections: [], checkpoints });
      return { dataDir: link, disconnect: () => disconnect(link) };
    },
    /** Goes to a file directly, as an administrator might. */
    open,
    everyRow: () =>
      DATABASES.map((file) =>
        open(file, (db) => {
          const names = db.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").pluck().all();
          return names.map((name) => db.prepare(`SELECT * FROM ${name}`).all());
        }),
      ),
    remove() {
      for (const link of ownersByLink.keys()) disconnect(link);
      ownersByLink.clear();
      rmSync(folder, { recursive: true });
    },
  };
}

function ioError() {
  return new Database.SqliteError('disk I/O error', 'SQLITE_IOERR');
}

/** Tables that go back in time catch up again, so only a look after each commit can tell. */
function watchCheckpoints(connection: Database.Database, { world, process, checkpoints }: Owner) {
  for (const { name, database, checkpointTable: table } of PROJECTIONS) {
    if (!connection.name.endsWith(`${database}.db`)) continue;
    const row = connection.prepare(`SELECT position, stream, revision, hash FROM ${table}`).get() as any;
    const position = Number(row?.position ?? -1);
    const before = checkpoints.get(name)?.position ?? -1;
    if (position !== before) world.note(process.name, `moves ${table} to ${position}`);
    if (position < before)
      world.scheduler.fail(new Violation('tables equal the log', `${table} went back from ${before}`));
    if (position >= 0) checkpoints.set(name, { ...row, position, revision: Number(row.revision) });
  }
}

const driver = Object.getPrototypeOf(knex({ client: 'better-sqlite3', useNullAsDefault: true }).client);
const { acquireRawConnection, _query: query } = driver;

driver.acquireRawConnection = async function () {
  const connection: Database.Database = await acquireRawConnection.call(this);
  const owner = ownerOf(connection);
  if (!owner) return connection;
  const { world, process, connections } = owner;
  connections.push(connection);
  if (!process.isAlive()) connection.close();
  const prepare = connection.prepare.bind(connection);
  const pragma = connection.pragma.bind(connection);
  return Object.assign(connection, {
    // Rows are written past knex, one prepared statement for each table.
    prepare(sql: string) {
      if (
        sql.startsWith('INSERT') &&
        (!process.survives() || world.strikes('failed row write', process.name))
      )
        throw ioError();
      return prepare(sql);
    },
    // SQLite would wait in real time, for a holder that cannot move meanwhile.
    pragma: (text: string) => pragma(text.startsWith('busy_timeout') ? 'busy_timeout = 0' : text),
  });
};

const statementsOf = new WeakMap<Database.Database, Map<string, Database.Statement>>();

/** knex prepares each statement anew, which costs more than running it on tables as small as these. */
function keepingStatements(connection: Database.Database) {
  const kept = statementsOf.get(connection) ?? new Map<string, Database.Statement>();
  statementsOf.set(connection, kept);
  return {
    prepare(sql: string) {
      if (!/^(select|update|BEGIN|COMMIT)/.test(sql)) return connection.prepare(sql);
      if (!kept.has(sql)) kept.set(sql, connection.prepare(sql));
      return kept.get(sql);
    },
  };
}

driver._query = async function (connection: Database.Database, statement: { sql: string }) {
  const owner = ownerOf(connection);
  // A rebuild's shadow files take hundreds of statements, so with faults there hardly any would publish.
  if (!owner || connection.name.includes('/rebuild/')) return query.call(this, connection, statement);
  const { world, process } = owner;
  await world.scheduler.sleep(world.random.between(0, 2));
  if (!process.survives()) throw ioError();
  if (!/^(COMMIT|ROLLBACK)/.test(statement.sql) && world.strikes('failed statement', process.name))
    throw ioError();
  const result = await query.call(this, keepingStatements(connection), statement);
  if (statement.sql.startsWith('COMMIT')) {
    watchCheckpoints(connection, owner);
    if (world.strikes('lost commit reply', process.name)) throw ioError();
  }
  return result;
};
