import { statSync } from 'node:fs';
import type { Socket } from 'node:net';
import { PROJECTIONS } from '../../../projections/index.js';
import { DATABASES, type DatabaseName } from '../../../projections/projection.js';
import { Failure } from '../../messages/failure.js';
import type { LogGuard } from '../log/guard.js';
import type { Witness } from '../log/witness.js';
import type { Settings } from '../../process/settings.js';
import { within } from '../../process/waiting.js';
import { isDamage } from './sql/damage.js';
import { engineFor, whenUnlocked } from './sql/database.js';
import { sqliteFile } from './sql/sqlite-file.js';
import { say } from './sql/wording.js';

/** How long a start waits for tables that do not answer. */
const ANSWER_WAIT_MS = 2000;
const GIVE_UP_MS = 10_000;
const POLL_MS = 3000;

export interface CheckpointWatch {
  /** Tells the guard where the tables stand now, if they answer soon. Never rejects. */
  refresh(): Promise<void>;
  close(): void;
}

/** A bare connection. knex would cost every command its loading time, and cannot drop a server that hangs. */
interface Connection {
  first(sql: string): Promise<Witness | undefined>;
  close(): void;
}

type Connect = (database: DatabaseName, signal: AbortSignal) => Connection | undefined;

/** Keeps the guard told of the tables' checkpoints. It creates and migrates nothing, and reads any release's schema. */
export async function watchCheckpoints(settings: Settings, guard: LogGuard): Promise<CheckpointWatch> {
  const connect = await (engineFor(settings) === 'mysql' ? mysqlConnector : sqliteConnector)(settings);
  const looks = new Map<DatabaseName, AbortController>();

  async function look(database: DatabaseName): Promise<void> {
    // An earlier look that answered later would bring back a checkpoint that a rebuild has replaced.
    looks.get(database)?.abort();
    const controller = new AbortController();
    looks.set(database, controller);
    const giveUp = setTimeout(() => controller.abort(), GIVE_UP_MS).unref();
    let connection: Connection | undefined;
    try {
      connection = connect(database, controller.signal);
      for (const { name, checkpointTable } of PROJECTIONS.filter((each) => each.database === database)) {
        const witness = await connection
          ?.first(`SELECT stream, revision, hash FROM ${checkpointTable} WHERE id = 1 AND position >= 0`)
          .catch((error: Error) => (isDamage(error) ? undefined : Promise.reject(error)));
        if (!controller.signal.aborted) guard.expect(name, witness);
      }
    } catch {
      // Trading needs no tables, and `status` says why they do not answer.
    } finally {
      connection?.close();
      clearTimeout(giveUp);
      if (looks.get(database) === controller) looks.delete(database);
    }
  }

  const refresh = async (): Promise<void> =>
    void (await within(ANSWER_WAIT_MS, Promise.all(DATABASES.map(look))));
  await refresh();
  const poll = setInterval(() => {
    for (const database of DATABASES) if (!looks.has(database)) void look(database);
  }, POLL_MS).unref();
  return {
    refresh,
    close() {
      clearInterval(poll);
      for (const controller of looks.values()) controller.abort();
    },
  };
}

async function sqliteConnector(settings: Settings): Promise<Connect> {
  const { openSqlite } = await import('../log/embedded/driver.js');
  return (database, signal) => {
    const file = sqliteFile(settings, database);
    if (!statSync(file, { throwIfNoEntry: false })?.size) return undefined;
    const db = openSqlite(file, { timeout: 0, fileMustExist: true });
    return {
      first: (sql) => whenUnlocked(() => Promise.resolve(db.prepare<[], Witness>(sql).get()), signal),
      close: () => void db.close(),
    };
  };
}

async function mysqlConnector(settings: Settings): Promise<Connect> {
  const [{ createConnection }, { mysqlDatabase, mysqlOptions, READER_OF }] = await Promise.all([
    import('mysql2'),
    import('./sql/connect.js'),
  ]);
  return (database, signal) => {
    const options = mysqlOptions(settings, READER_OF[database], mysqlDatabase(settings, database));
    const connection = createConnection(options).on('error', () => undefined);
    const socket = (): Socket => (connection as unknown as { stream: Socket }).stream;
    signal.addEventListener('abort', () => socket().destroy(new Failure(say.mysqlSilent())));
    return {
      first: async (sql) => ((await connection.promise().query(sql))[0] as Witness[])[0],
      close: () => connection.end(() => socket().destroySoon()),
    };
  };
}
