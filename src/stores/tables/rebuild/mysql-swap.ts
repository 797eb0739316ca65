import { setTimeout as sleep } from 'node:timers/promises';
import type { Knex } from 'knex';
import { tableNamesIn } from '../../../../migrations/migration.js';
import { LedgerError } from '../../../domain/errors.js';
import { codeOf } from '../sql/database.js';
import { copyMysqlIndexes, createMysqlTrigger, mysqlTriggers } from './additions.js';
import { say } from './wording.js';

/** A lock that is waited for holds up every later query, so each wait is short and a pause follows it. */
const LOCK_WAIT_SECONDS = 1;
const PAUSE_MS = 2000;
const PATIENCE_MINUTES = 10;

const retired = (table: string): string => `${table}$old`;

/** One `RENAME TABLE`, over the administrator's single connection. Grants go by name, and so stay. */
export async function swapTables(
  live: Knex,
  shadow: Knex,
  shadowDatabase: string,
  tables: readonly string[],
  approve: (live: Knex) => Promise<boolean>,
): Promise<boolean> {
  const dropRetired = (): Knex.Raw => live.raw('DROP TABLE IF EXISTS ??', [tables.map(retired)]);
  const built = (table: string): string => `${shadowDatabase}.${table}`;
  await dropRetired();
  const existing = (await tableNamesIn(live)).filter((table) => tables.includes(table));
  for (const table of existing) await copyMysqlIndexes(live, shadow, table);
  const triggers = await mysqlTriggers(live, existing);
  // A swap cannot be undone, so a trigger that cannot be made must be found before it.
  for (const trigger of triggers) {
    await createMysqlTrigger(shadow, trigger);
    await shadow.raw('DROP TRIGGER ??', [trigger.name]);
  }
  await lockTables(live, [...existing, ...tables.map(built)]);
  try {
    if (!(await approve(live))) return false;
    // The old tables stay in their database, since one with a trigger cannot leave it.
    const moves = [
      ...existing.map((each) => [each, retired(each)]),
      ...tables.map((each) => [built(each), each]),
    ];
    await live.raw(`RENAME TABLE ${moves.map(() => '?? TO ??').join()}`, moves.flat());
    for (const trigger of triggers) await createMysqlTrigger(live, trigger);
  } finally {
    await live.raw('UNLOCK TABLES');
  }
  await dropRetired();
  return true;
}

async function lockTables(live: Knex, tables: readonly string[]): Promise<void> {
  const deadline = performance.now() + PATIENCE_MINUTES * 60_000;
  await live.raw(`SET SESSION lock_wait_timeout = ${LOCK_WAIT_SECONDS}`);
  for (; performance.now() < deadline; await sleep(PAUSE_MS)) {
    try {
      await live.raw(`LOCK TABLES ${tables.map(() => '?? WRITE').join()}`, tables);
      return;
    } catch (error) {
      if (!/^ER_LOCK_(WAIT_TIMEOUT|DEADLOCK)$/.test(codeOf(error))) throw error;
    }
  }
  throw new LedgerError('BUSY', say.tablesHeld({ minutes: PATIENCE_MINUTES }));
}
