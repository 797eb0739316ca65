import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CHECKPOINT, createTable } from '../../migrations/create-table.js';
import { MIGRATIONS } from '../../migrations/index.js';
import { migrationSourceFor } from '../../migrations/migration.js';
import { PROJECTIONS } from '../../projections/index.js';
import { DATABASES } from '../../projections/projection.js';
import { risk } from '../../projections/risk/risk.js';
import { sum } from '../../src/domain/decimal.js';
import { readSettings, type Settings } from '../../src/process/settings.js';
import { migrate } from '../../src/stores/tables/admin/migrate.js';
import { createRunner } from '../../src/stores/tables/runner/runner.js';
import { mysqlDatabase } from '../../src/stores/tables/sql/connect.js';
import { createConnections } from '../../src/stores/tables/sql/connections.js';
import { copyOf } from '../audit/forgery.js';
import { openRig } from '../operations/support.js';
import { refusal } from '../support/ledger.js';
import { findMysql } from '../support/services.js';
import { dumpTables, withDatabase } from '../support/tables.js';

const FIXTURE = fileURLToPath(new URL('../fixtures/0.2.0/data', import.meta.url));
const mysql = await findMysql();
test.after(() => mysql?.stop());

/** Gives MySQL the schema of 0.2.0, and the rows of its embedded tables. */
async function moveToMysql(settings: Settings) {
  const embedded = readSettings({ LEDGER_DATA_DIR: settings.LEDGER_DATA_DIR });
  for (const database of DATABASES) {
    await mysql!.query('CREATE DATABASE ??', [mysqlDatabase(settings, database)]);
    await withDatabase(settings, database, async (db) => {
      const migrationSource = await migrationSourceFor(
        db,
        MIGRATIONS[database].filter(({ name }) => name < '004'),
      );
      await db.migrate.latest({ migrationSource, disableTransactions: true });
      await withDatabase(embedded, database, async (file) => {
        const tables = file('sqlite_schema').where({ type: 'table' });
        for (const name of await tables.pluck('name')) {
          const rows = /^(knex|sqlite)_/.test(name) ? [] : await file(name);
          if (rows.length > 0) await db(name).insert(rows);
        }
      });
    });
    rmSync(join(settings.LEDGER_DATA_DIR, `${database}.db`));
  }
}

async function openOld(engine: string, alter: (settings: Settings) => Promise<unknown>) {
  const env = { ...(engine === 'MySQL' && (await mysql!.newSettings())), LEDGER_DATA_DIR: copyOf(FIXTURE) };
  const settings = readSettings(env);
  if (engine === 'MySQL') await moveToMysql(settings);
  await alter(settings);
  await migrate(settings);
  return openRig(engine === 'MySQL' ? mysql : undefined, { settings: env });
}

for (const engine of ['SQLite', 'MySQL']) {
  const on = engine === 'SQLite' || mysql ? test : test.skip;

  on(
    `${engine}: the tables of 0.2.0 are brought up to date in place, and the checkpoint never goes back`,
    async () => {
      // These stand for rows that the earlier version made differently, or did not make.
      const { ledger, schema } = await openOld(engine, (settings) =>
        withDatabase(settings, 'agent', async (db) => {
          await db('risk_group').update({ out_qty: null });
          await db('audit_log').where({ decision: 'convert_completed' }).delete();
        }),
      );
      const { settings, log } = ledger.parts;
      const { writer, close } = createConnections(settings);
      try {
        const { position } = (await log.head())!;
        const runner = createRunner({ log, projections: PROJECTIONS, connect: writer, batchEvents: 9 });
        await runner.step();
        await runner.settled();
        assert.equal(await (await writer(risk))('risk_checkpoint').pluck('position'), [position]);
        const halfway = await ledger.status();
        assert.ok(halfway.projections.every(({ lag, lost_rows }) => lag! > 0 && lost_rows === null));

        assert.equal((await ledger.verify()).discrepancies, []);
        assert.ok((await ledger.status()).projections.every(({ lag, lost_rows }) => lag === 0 && !lost_rows));
        const upgraded = await dumpTables(settings);
        const bought = upgraded.risk_group.filter((row) => row.trade_type === 'subscribe' && row.in_amount);
        const legOf = ({ group_id }) => upgraded.core_trade.find((leg) => leg.group_id === group_id);
        assert.ok(bought.some((row) => row.in_amount !== row.requested_amount));
        for (const row of bought) assert.is(row.in_amount, legOf(row).net_amount);
        const opened = upgraded.audit_log.filter(({ decision }) => decision === 'account_opened');
        assert.is(opened.length, upgraded.core_customer.length);
        const distributorsIn = (table: string) => [
          ...new Set(upgraded[table].map((row) => row.distributor_id)),
        ];
        for (const table of ['core_trade', 'core_share_lot', 'core_distributor', 'risk_order', 'risk_group'])
          assert.equal(distributorsIn(table), ['direct'], table);
        for (const { product_id, dividend_method } of upgraded.core_product) {
          assert.is(dividend_method, 'cash');
          const held = upgraded.core_holding.filter((row) => row.product_id === product_id);
          const shares = await ledger.parts.tables.outstandingShares([String(product_id)], '2999-01-01');
          assert.is(
            shares.get(String(product_id)) ?? '0.00',
            sum(held.map(({ qty }) => String(qty))).toFixed(2),
          );
          assert.is(await ledger.parts.tables.holdingCount(String(product_id)), held.length);
        }
        await ledger.expire({ dry_run: true });
        await ledger.scanNames();
        const altered = await schema();
        await ledger.rebuild();
        assert.equal(
          await schema(),
          altered,
          'A table that is made new is the same as one that was altered.',
        );
        // The rebuild itself is audited.
        assert.equal({ ...(await dumpTables(settings)), audit_log: [] }, { ...upgraded, audit_log: [] });
      } finally {
        await close();
        await ledger.close();
      }
    },
  );

  on(`${engine}: what the tables of 0.2.0 had lost is noticed, and a rebuild brings it back`, async () => {
    const { ledger } = await openOld(engine, (settings) =>
      withDatabase(settings, 'core', async (db) => {
        await db('core_customer').where({ customer_id: 'CUST-1' }).delete();
        await db.schema.dropTable('core_checkpoint');
        // MySQL grants nothing on a table that is not there.
        if (engine === 'MySQL') await createTable(db, 'core_checkpoint', CHECKPOINT);
      }),
    );
    try {
      assert.match((await refusal(ledger.scanNames(), 'PROJECTION_BEHIND')).message, 'rebuild reference');
      await ledger.rebuild();
      assert.equal((await ledger.verify()).discrepancies, []);
    } finally {
      await ledger.close();
    }
  });
}

test.run();
