import { setTimeout as sleep } from 'node:timers/promises';
import type { Knex } from 'knex';
import { isMysql } from '../../../../migrations/create-table.js';
import { verbatim, type Failure } from '../../../messages/failure.js';
import { isMessage, type Message } from '../../../messages/message.js';
import type { Settings } from '../../../process/settings.js';
import { say } from './wording.js';

export type Engine = 'sqlite' | 'mysql';

/** Longer than MySQL lets a silent peer keep its locks. */
const LOCK_WAIT_MS = 30_000;
const LOCKED = /^(SQLITE_BUSY|ER_LOCK_DEADLOCK|ER_LOCK_WAIT_TIMEOUT|ER_TABLE_DEF_CHANGED)/;

export function engineFor(settings: Settings): Engine {
  return settings.MYSQL_HOST === undefined ? 'sqlite' : 'mysql';
}

export function engineOf(db: Knex): Engine {
  return isMysql(db) ? 'mysql' : 'sqlite';
}

export function isLocked(error: unknown): boolean {
  return LOCKED.test(codeOf(error));
}

/** Tries again while another writer is in the way, without blocking the event loop as SQLite's waiting would. */
export async function whenUnlocked<T>(
  action: () => PromiseLike<T>,
  signal?: AbortSignal,
  waitMs = LOCK_WAIT_MS,
): Promise<T> {
  const deadline = performance.now() + waitMs;
  for (; ; await sleep(10)) {
    try {
      return await action();
    } catch (error) {
      if (!isLocked(error) || performance.now() > deadline || signal?.aborted) throw error;
    }
  }
}

/** `work` runs again from its start if it met a lock or a deadlock. */
export function inTransaction<T>(
  db: Knex,
  work: (trx: Knex.Transaction) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  return whenUnlocked(() => db.transaction(work), signal);
}

/** Whatever the server's default: under READ COMMITTED, each statement would see another state. */
export function snapshotConfig(db: Knex): Knex.TransactionConfig {
  return engineOf(db) === 'mysql' ? { isolationLevel: 'repeatable read' } : {};
}

/** MySQL 8.4 often answers an unknown account as if it used a login plugin that is switched off. */
function isUnknownAccount(error: unknown): boolean {
  return (error as { code?: string } | undefined)?.code === 'ER_PLUGIN_IS_NOT_LOADED';
}

export function codeOf(error: unknown): string {
  if (isUnknownAccount(error)) return 'ER_ACCESS_DENIED_ERROR';
  return String((error as { code?: string } | undefined)?.code ?? '');
}

/** The driver's own words, without the statement that knex puts before them. */
export function driverReasonOf(error: unknown): Message {
  if (isUnknownAccount(error)) return say.unknownAccount();
  const { reason } = error as Partial<Failure>;
  if (isMessage(reason)) return reason;
  const { sqlMessage, message } = error as { sqlMessage?: string; message?: string };
  const text = codeOf(error).startsWith('SQLITE_') ? message?.split(' - ').at(-1) : message;
  return verbatim(sqlMessage || text || codeOf(error) || String(error));
}
