import { escape } from 'mysql2';
import { MIGRATIONS_TABLE } from '../../../src/stores/tables/sql/schema.js';
import type { Mysql } from './mysql.js';

type Settings = Record<string, string>;
type Server = Pick<Mysql, 'query'>;

/** One ledger's databases and accounts, and what they were like when they had just been migrated. */
export interface Spare {
  readonly settings: Settings;
  readonly definitions: Map<string, string>;
  readonly grants: string;
  readonly migrations: Map<string, unknown[][]>;
}

/** Sends the statements together, and gives each one's rows. */
export async function inOneCall(mysql: Server, statements: string[]): Promise<any[][]> {
  return (await mysql.query([...statements, 'DO 0', 'DO 0'].join(';'))).slice(0, statements.length);
}

/** MySQL names the shared tablespace only for a table that has been altered. */
export async function definitionsOf(mysql: Server, tables: string[]): Promise<string[]> {
  const shown = await inOneCall(
    mysql,
    tables.map((table) => `SHOW CREATE TABLE ${table}`),
  );
  return shown.map(([row]) =>
    row['Create Table'].replace(/ \/\*!50100 TABLESPACE `innodb_system` \*\/| AUTO_INCREMENT=\d+/g, ''),
  );
}

export async function asSpare(mysql: Server, settings: Settings): Promise<Spare> {
  const { tables, grants } = await surveyOf(mysql, settings);
  const definitions = await definitionsOf(mysql, tables);
  const migrations: Spare['migrations'] = new Map();
  for (const table of tables.filter((name) => name.includes(MIGRATIONS_TABLE)))
    migrations.set(table, (await mysql.query(`SELECT * FROM ${table}`)).map(Object.values));
  return {
    settings,
    grants,
    migrations,
    definitions: new Map(tables.map((table, at) => [table, definitions[at]])),
  };
}

/**
 * Undoes what a test did, which costs far less than migrating again. Tables are emptied, and made again only if they
 * were changed. False if the test left other grants, or no database.
 */
export async function reset(
  mysql: Server,
  { settings, definitions, grants, migrations }: Spare,
): Promise<boolean> {
  const found = await surveyOf(mysql, settings).catch(() => undefined);
  if (found?.grants !== grants) return false;
  const shown = await definitionsOf(mysql, found.tables);
  const kept = found.tables.filter(
    (table, at) => shown[at] === definitions.get(table) && !found.withTriggers.includes(table),
  );
  await inOneCall(mysql, [
    ...found.tables.filter((table) => !kept.includes(table)).map((table) => `DROP TABLE ${table}`),
    ...[...definitions]
      .filter(([table]) => !kept.includes(table))
      .map(([table, sql]) => sql.replace(/`\w+`/, table)),
    'BEGIN',
    ...kept.map((table) => `DELETE FROM ${table}`),
    ...[...migrations].map(([table, rows]) => `INSERT INTO ${table} VALUES ${escape(rows)}`),
    'COMMIT',
  ]);
  return true;
}

/** Tables are named with their databases. */
async function surveyOf(mysql: Server, settings: Settings) {
  const databases = [settings.MYSQL_CORE_DATABASE, settings.MYSQL_AGENT_DATABASE];
  const users = Object.keys(settings).filter((name) => /(?<!ADMIN)_USER$/.test(name));
  const [coreTables, coreTriggers, agentTables, agentTriggers, ...grants] = await inOneCall(mysql, [
    ...databases.flatMap((name) => [`SHOW TABLES FROM ${name}`, `SHOW TRIGGERS FROM ${name}`]),
    ...users.map((name) => `SHOW GRANTS FOR ${settings[name]}`),
  ]);
  const named = (...rowsOfEach: any[][]) =>
    rowsOfEach.flatMap((rows, at) =>
      rows.map((row) => `${databases[at]}.${row.Table ?? Object.values(row)[0]}`),
    );
  return {
    tables: named(coreTables, agentTables),
    withTriggers: named(coreTriggers, agentTriggers),
    grants: JSON.stringify(grants),
  };
}
