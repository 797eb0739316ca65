import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { suite } from 'uvu';
import { PROJECTIONS } from '../../projections/index.js';
import { DATABASES } from '../../projections/projection.js';
import { compareTables } from '../../src/stores/tables/compare/index.js';
import { openTestLedger, resultOf, type TestLedger } from '../support/ledger.js';
import { BOND, EXAMPLE, seedCustomer, seedExample, STOCK } from '../support/seed.js';
import type { Mysql, RedisService } from '../support/services.js';
import { definitionsOf, inOneCall } from '../support/services/spare-databases.js';

type Options = Parameters<typeof openTestLedger>[0];

/** A ledger, and its tables as an administrator sees them. */
export type Rig = Awaited<ReturnType<typeof openRig>>;

const TABLES = PROJECTIONS.flatMap(({ database, tables, checkpointTable, tallyTable, sumTable }) =>
  [
    ...tables,
    { name: checkpointTable, key: ['id'] },
    ...(tallyTable ? [{ name: tallyTable, key: ['tally', 'subset'] }] : []),
    ...(sumTable ? [{ name: sumTable, key: ['parent', 'product_id', 'part'] }] : []),
  ].map(({ name, key }) => ({ database, name, key })),
);

type Table = (typeof TABLES)[number];

export async function openRig(mysql: Mysql | undefined, options: Options = {}) {
  const settings = { ...options.settings };
  const ledger = await openTestLedger(options);
  const file = (database: string) => join(ledger.env.LEDGER_DATA_DIR, `${database}.db`);
  const inMysql = (database: string) => settings[`MYSQL_${database.toUpperCase()}_DATABASE`];

  const inMysqlNamed = ({ database, name }: Table) => `${inMysql(database)}.${name}`;

  function inSqlite<T>(database: string, use: (db: Database.Database) => T) {
    const db = new Database(file(database));
    try {
      return use(db);
    } finally {
      db.close();
    }
  }

  /** Runs a statement in the database of the first table that it names. */
  async function sql(statement: string, ...values: unknown[]): Promise<any[]> {
    const words = statement.split(/\W+/);
    const table = TABLES.find(({ name }) => words.includes(name))!;
    if (mysql) return mysql.query(statement.replace(table.name, inMysqlNamed(table)), values);
    return inSqlite(table.database, (db) => {
      const prepared = db.prepare(statement);
      return prepared.reader ? prepared.all(values) : [prepared.run(values)];
    });
  }

  /** The rows of one query for each table, in their order. */
  function fromEachInSqlite(queryOf: (table: Table) => string) {
    return DATABASES.flatMap((database) =>
      inSqlite(database, (db) =>
        TABLES.filter((table) => table.database === database).map((table) =>
          db.prepare(queryOf(table)).all(),
        ),
      ),
    );
  }

  async function dump(): Promise<Record<string, any[]>> {
    const queryOf = (table: Table) =>
      `SELECT * FROM ${mysql ? inMysqlNamed(table) : table.name} ORDER BY ${table.key}`;
    const rows = mysql ? await inOneCall(mysql, TABLES.map(queryOf)) : fromEachInSqlite(queryOf);
    return Object.fromEntries(TABLES.map(({ name }, index) => [name, rows[index]]));
  }

  /** Without what a repair or a rebuild adds: its entry in the audit log, and the checkpoints' step over that. */
  async function contents() {
    const all = Object.entries(await dump()).filter(([name]) => !name.endsWith('_checkpoint'));
    return all.map(([name, rows]) => [name, rows.filter(({ stream }) => stream !== 'ledger-operations')]);
  }

  /** Every index and column, as the engine describes them. */
  async function schema() {
    return mysql
      ? definitionsOf(mysql, TABLES.map(inMysqlNamed))
      : fromEachInSqlite(
          ({ name }) => `SELECT sql FROM sqlite_schema WHERE tbl_name = '${name}' ORDER BY name`,
        );
  }

  async function differences() {
    const found = [];
    for await (const difference of compareTables(ledger.parts)) found.push(difference);
    return found;
  }

  return {
    ledger,
    mysql,
    settings,
    file,
    sql,
    dump,
    contents,
    schema,
    differences,
    catchUp: () => ledger.parts.tables.catchUp(),
  };
}

/** Registers each test once for each engine. Every rig that a test opens is closed after it. */
export function onBothEngines(name: string, mysql: Mysql | undefined, redis?: RedisService) {
  const test = suite(name);
  test.after(async () => void (await Promise.all([mysql?.stop(), redis?.stop()])));
  type Body = (open: (options?: Options) => Promise<Rig>) => Promise<void>;

  function on(engine: 'SQLite' | 'MySQL' | 'Redis', title: string, body: Body) {
    const isAvailable = { SQLite: true, MySQL: mysql, Redis: redis }[engine];
    (isAvailable ? test : test.skip)(`${engine}: ${title}`, async () => {
      const rigs: Rig[] = [];
      try {
        await body(async (options) => {
          const needsDatabases = engine === 'MySQL' && !options?.settings?.MYSQL_CORE_DATABASE;
          const settings = {
            ...(needsDatabases && (await mysql?.newSettings({ migrated: true }))),
            ...(engine === 'Redis' && redis?.newSettings()),
            ...options?.settings,
          };
          rigs.push(await openRig(engine === 'MySQL' ? mysql : undefined, { ...options, settings }));
          return rigs.at(-1)!;
        });
      } finally {
        for (const { ledger } of rigs) await ledger.close();
        mysql?.takeBack();
      }
    });
  }

  const both = (title: string, body: Body) => (on('SQLite', title, body), on('MySQL', title, body));
  return Object.assign(both, { on, run: () => test.run() });
}

export async function convert(ledger: TestLedger, qty = '100.00', customer_id: string = EXAMPLE.customer_id) {
  return (await resultOf(ledger.trade({ ...EXAMPLE, customer_id, qty }))).group_id;
}

/** Leaves rows in the tables of trades, orders and alerts. The large conversion raises an alert. */
export async function seedHistory(ledger: TestLedger) {
  await seedExample(ledger);
  await seedCustomer(ledger, 'rich', [[BOND, '9000000', 400]], { name: `O'Neil \\ "富" 🙂` });
  const small = await convert(ledger, '35000.00');
  const large = await convert(ledger, '600000.00', 'rich');
  const order = (await resultOf(ledger.placeOrder({ ...EXAMPLE, qty: '200.00' }))).group_id;
  await ledger.trade({ customer_id: 'rich', trade_type: 'subscribe', product_id: STOCK, amount: '1000.00' });
  return { small, large, order };
}

export function convertMany(ledger: TestLedger, count: number) {
  return Promise.all(Array.from({ length: count }, () => convert(ledger, '10.00', 'rich')));
}

/** Trades until the function that it gives is called, which tells how many trades there were. */
export function keepTrading(ledger: TestLedger, pauseMs = 30) {
  let trading = true;
  const done = (async () => {
    let count = 0;
    for (; trading; await sleep(pauseMs)) count += (await convertMany(ledger, 5)).length;
    return count;
  })();
  return () => ((trading = false), done);
}
