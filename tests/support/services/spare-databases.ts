import { MIGRATIONS_TABLE } from '../../../src/stores/tables/sql/schema.js';
import type { Mysql } from './mysql.js';

type Settings = Record<string, string>;

const asMigrated = new Map<Settings, string>();
/** The next file that this process runs can borrow these. */
const returnedToShared: Settings[] = [];

/** MySQL names the shared tablespace only for a table that has been altered. */
export async function definitionOf(mysql: Mysql, table: string) {
  const [shown] = await mysql.query('SHOW CREATE TABLE ??', [table]);
  return (shown['Create Table'] as string).replace(' /*!50100 TABLESPACE `innodb_system` */', '');
}

/**
 * Lends migrated databases to one test after another, since emptying them costs far less than making them.
 * Those whose schema, migrations or grants a test has left changed are not lent again.
 */
export function spareDatabases(mysql: Mysql) {
  const lent: Settings[] = [];
  const returned = mysql.isShared ? returnedToShared : [];

  async function tablesOf(settings: Settings): Promise<string[]> {
    const rows = await mysql.query(
      `SELECT CONCAT(table_schema, '.', table_name) AS name FROM information_schema.tables
       WHERE table_schema IN (?) ORDER BY name`,
      [databasesOf(settings)],
    );
    return rows.map(({ name }) => name);
  }

  async function describe(settings: Settings) {
    const parts: unknown[] = [];
    for (const table of await tablesOf(settings)) {
      if (isOfMigrations(table)) parts.push(await mysql.query('SELECT * FROM ??', [table]));
      else parts.push(await definitionOf(mysql, table));
    }
    for (const database of databasesOf(settings))
      parts.push(await mysql.query('SHOW TRIGGERS FROM ??', [database]));
    for (const [name, user] of Object.entries(settings))
      if (name.endsWith('_USER')) parts.push(await mysql.query('SHOW GRANTS FOR ?', [user]).catch(String));
    return JSON.stringify(parts);
  }

  async function emptied(settings: Settings) {
    if ((await describe(settings).catch(String)) !== asMigrated.get(settings)) return undefined;
    for (const table of await tablesOf(settings))
      if (!isOfMigrations(table)) await mysql.query('DELETE FROM ??', [table]);
    return settings;
  }

  async function migrated() {
    const settings = await mysql.newSettings({ migrated: true });
    asMigrated.set(settings, await describe(settings));
    return settings;
  }

  return {
    async borrow() {
      const used = returned.pop();
      const settings = (used && (await emptied(used))) ?? (await migrated());
      lent.push(settings);
      return settings;
    },
    /** Once every ledger that uses them is closed. */
    returnAll: () => void returned.push(...lent.splice(0)),
  };
}

const databasesOf = (settings: Settings) => [settings.MYSQL_CORE_DATABASE, settings.MYSQL_AGENT_DATABASE];
const isOfMigrations = (table: string) => table.includes(`.${MIGRATIONS_TABLE}`);
