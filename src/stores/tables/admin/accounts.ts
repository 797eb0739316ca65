import type { Knex } from 'knex';
import { WEBHOOK_TABLE } from '../../../../migrations/008-webhooks.js';
import { PROJECTIONS } from '../../../../projections/index.js';
import { recordTablesOf } from '../../../../projections/projection.js';
import { LedgerError, validationFailed, type FieldProblem } from '../../../domain/errors.js';
import type { Settings } from '../../../process/settings.js';
import { connectMysql, mysqlDatabase, READER_OF, WRITER_OF, type Role } from '../sql/connect.js';
import { codeOf, driverReasonOf } from '../sql/database.js';
import { MIGRATIONS_TABLE } from '../sql/schema.js';
import { say } from './wording.js';

const APPLICATION_ROLES = ['CORE_RO', 'CORE_RW', 'REFERENCE', 'AGENT'] as const;

const PASSWORD_POLICY_ERRORS = ['ER_NOT_VALID_PASSWORD', 'ER_CREDENTIALS_CONTRADICT_TO_HISTORY'];

export interface Account {
  readonly role: Role;
  readonly user: string;
  readonly password: string;
  /** Spelt as SHOW GRANTS spells them, between GRANT and TO, so that the two can be compared. */
  readonly grants: readonly string[];
}

/** The four application accounts. Names every setting that is missing or clashes. */
export function accountsOf(settings: Settings): Account[] {
  const problems = (['ADMIN', ...APPLICATION_ROLES] as const).flatMap((role, index, roles) => {
    const found: FieldProblem[] = [];
    if (settings[`MYSQL_${role}_PASSWORD`] === undefined) {
      found.push({ field: `MYSQL_${role}_PASSWORD`, message: say.passwordNeeded() });
    }
    const user = settings[`MYSQL_${role}_USER`];
    const twin = roles.slice(0, index).find((other) => settings[`MYSQL_${other}_USER`] === user);
    if (twin)
      found.push({ field: `MYSQL_${role}_USER`, message: say.mustDiffer({ other: `MYSQL_${twin}_USER` }) });
    return found;
  });
  if (settings.MYSQL_AGENT_DATABASE === settings.MYSQL_CORE_DATABASE) {
    problems.push({
      field: 'MYSQL_AGENT_DATABASE',
      message: say.mustDiffer({ other: 'MYSQL_CORE_DATABASE' }),
    });
  }
  if (problems.length > 0) throw validationFailed(...problems);
  return APPLICATION_ROLES.map((role) => ({
    role,
    user: settings[`MYSQL_${role}_USER`],
    password: settings[`MYSQL_${role}_PASSWORD`] ?? '',
    grants: grantsOf(settings, role),
  }));
}

/** Table by table: in a grant on a whole database, MySQL reads each `_` of its name as a wildcard. */
function grantsOf(settings: Settings, role: Role): string[] {
  const privileges = new Map<string, string>();
  for (const projection of PROJECTIONS) {
    const { name, database, tables } = projection;
    const allow = (table: string, what: string): unknown =>
      privileges.set(`\`${mysqlDatabase(settings, database)}\`.\`${table}\``, what);
    const written = [...tables, ...recordTablesOf(projection).map((name) => ({ name, writes: 'latest' }))];
    if (READER_OF[database] === role) {
      for (const table of [...written, { name: MIGRATIONS_TABLE }]) allow(table.name, 'SELECT');
    }
    if (WRITER_OF[name] !== role) continue;
    for (const table of written) {
      allow(table.name, table.writes === 'insert-only' ? 'SELECT, INSERT' : 'SELECT, INSERT, UPDATE');
    }
  }
  if (role === 'AGENT')
    privileges.set(`\`${mysqlDatabase(settings, 'agent')}\`.\`${WEBHOOK_TABLE}\``, 'SELECT, INSERT, UPDATE');
  return [...privileges].map(([table, what]) => `${what} ON ${table}`);
}

/** Setting its password and cutting its rights would lock out whoever else uses it, such as a second ledger. */
export async function refuseForeignAccount(
  admin: Knex,
  { role, user }: Account,
  databases: readonly string[],
): Promise<void> {
  const isOurs = (grant: string): boolean => databases.some((name) => grant.includes(` ON \`${name}\`.`));
  const foreign = (await grantsHeld(admin, user)).find((grant) => !isOurs(grant));
  if (foreign === undefined) return;
  throw new LedgerError('STATE_CONFLICT', say.rightsElsewhere({ user, grant: foreign, role }));
}

/** Leaves the account with this password and exactly its grants. One that is right already is never without them. */
export async function setUpAccount(admin: Knex, account: Account, settings: Settings): Promise<void> {
  const { user, grants } = account;
  await setPassword(admin, account, settings);
  let held = await grantsHeld(admin, user);
  if (held.some((grant) => !grants.includes(grant))) {
    await admin.raw("REVOKE ALL PRIVILEGES, GRANT OPTION FROM ?@'%'", [user]);
    held = [];
  }
  for (const grant of grants) {
    if (!held.includes(grant)) await admin.raw(`GRANT ${grant} TO ?@'%'`, [user]);
  }
}

/** A password policy may refuse the very password that the account has, and then there is nothing to set. */
async function setPassword(
  admin: Knex,
  { role, user, password }: Account,
  settings: Settings,
): Promise<void> {
  try {
    await admin.raw("CREATE USER IF NOT EXISTS ?@'%' IDENTIFIED BY ?", [user, password]);
    await admin.raw("ALTER USER ?@'%' IDENTIFIED BY ?", [user, password]);
  } catch (error) {
    if (!PASSWORD_POLICY_ERRORS.includes(codeOf(error))) throw error;
    if (await canLogIn(settings, role)) return;
    const message = say.weakPassword({ cause: driverReasonOf(error) });
    throw validationFailed({ field: `MYSQL_${role}_PASSWORD`, message });
  }
}

async function canLogIn(settings: Settings, role: Role): Promise<boolean> {
  const db = connectMysql(settings, role);
  try {
    await db.raw('SELECT 1');
    return true;
  } catch (error) {
    if (/DENIED|MUST_CHANGE_PASSWORD/.test(codeOf(error))) return false;
    throw error;
  } finally {
    await db.destroy();
  }
}

async function grantsHeld(admin: Knex, user: string): Promise<string[]> {
  try {
    const [rows = []] = await admin.raw<[Record<string, string>[]]>("SHOW GRANTS FOR ?@'%'", [user]);
    return rows
      .flatMap((row) => Object.values(row))
      .map((line) => line.replace(/^GRANT /, '').replace(` TO \`${user}\`@\`%\``, ''))
      .filter((grant) => grant !== 'USAGE ON *.*');
  } catch (error) {
    if (codeOf(error) === 'ER_NONEXISTING_GRANT') return [];
    throw error;
  }
}
