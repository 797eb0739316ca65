import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { risk } from '../../projections/risk/risk.js';
import { readSettings } from '../../src/process/settings.js';
import { createConnections } from '../../src/stores/tables/sql/connections.js';
import { createTables } from '../../src/stores/tables/tables.js';
import { eventually } from '../support/eventually.js';
import { openTestLedger, refusal } from '../support/ledger.js';
import { EXAMPLE, seedExample } from '../support/seed.js';
import { findMysql } from '../support/services.js';
import { dumpTables, withDatabase } from '../support/tables.js';
import { openHistory } from './projections-history.js';

const server = await findMysql();
const mysql = server!;
const onMysql = suite('the tables on MySQL');
const test = server ? onMysql : onMysql.skip;
const opened: { close(): Promise<void> }[] = [];
onMysql.after.each(async () => {
  for (const each of opened.splice(0).reverse()) await each.close();
  server?.takeBack();
});
onMysql.after(() => server?.stop());

function closing<T extends (typeof opened)[number]>(thing: T) {
  opened.push(thing);
  return thing;
}

test('the same events give the same rows as on SQLite, also from two runners and over existing rows', async () => {
  const { parts } = closing((await openHistory()).ledger);
  const expected = await dumpTables(parts.settings);
  assert.equal(
    Object.keys(expected).filter((name) => expected[name].length === 0),
    // Tests in the operations folder fill these on both engines.
    [
      'core_movement',
      'core_action_step',
      'core_product_income',
      'core_dividend_method',
      'core_account_status',
      'risk_moved_confirmation',
      'risk_transfer',
      'risk_confirmation_due',
      'risk_sign_off',
    ],
  );
  const settings = readSettings(await mysql.newSettings({ migrated: true }));
  const nodes = [1, 2].map(() => closing(createTables({ ...parts, settings })));
  await Promise.all(nodes.map((tables) => tables.catchUp()));
  assert.equal(await dumpTables(settings), expected);

  await withDatabase(settings, 'agent', async (db) => {
    await db('risk_checkpoint').delete();
    await db('audit_log').where({ decision: 'order_placed' }).delete();
  });
  await nodes[0].catchUp();
  assert.equal(await dumpTables(settings), expected);
});

test('a schema that is missing or newer is refused', async () => {
  const bare = closing(await openTestLedger({ settings: await mysql.newSettings() }));
  assert.match((await refusal(bare.parts.tables.checkSchema(), 'STATE_CONFLICT')).message, 'migrate');
  const { settings, tables } = closing(
    await openTestLedger({ settings: await mysql.newSettings({ migrated: true }) }),
  ).parts;
  await tables.checkSchema();
  await withDatabase(settings, 'agent', (db) => db('knex_migrations').insert({ name: '999-future' }));
  assert.match((await refusal(tables.checkSchema(), 'STATE_CONFLICT')).message, '999-future');
});

test('a silent peer that holds a checkpoint delays only that projection, and not for ever', async () => {
  const ledger = closing(
    await openTestLedger({ settings: await mysql.newSettings({ migrated: true }), projections: true }),
  );
  const { settings, tables } = ledger.parts;
  await seedExample(ledger);
  await tables.catchUp();
  const peer = await (await closing(createConnections(settings)).writer(risk)).transaction();
  await peer('risk_checkpoint').forUpdate();
  await ledger.trade(EXAMPLE);
  const lags = async () => (await tables.status()).map(({ lag }) => lag);
  await eventually(async () => assert.equal(await lags(), [0, 0, 4]));
  await eventually(async () => assert.equal(await lags(), [0, 0, 0]));
  await peer.rollback().catch(() => undefined);
});

onMysql.run();
