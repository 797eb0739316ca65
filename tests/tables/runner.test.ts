import { copyFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { PROJECTIONS } from '../../projections/index.js';
import { render } from '../../src/messages/render.js';
import { recordedHash, encodeDecision } from '../../src/stores/log/envelope.js';
import { runProjections } from '../../src/stores/tables/runner/run-projections.js';
import { createConnections } from '../../src/stores/tables/sql/connections.js';
import { createTables } from '../../src/stores/tables/tables.js';
import { eventually } from '../support/eventually.js';
import { CALLER, openTestLedger, refusal, tempFolder, type TestLedger } from '../support/ledger.js';
import { CUSTOMER, EXAMPLE, seedExample } from '../support/seed.js';
import { dumpTables, emptyTables, withDatabase } from '../support/tables.js';
import { openHistory } from './projections-history.js';

const opened: TestLedger[] = [];
test.after.each(async () => void (await Promise.all(opened.splice(0).map((ledger) => ledger.close()))));

async function history() {
  const { ledger } = await openHistory();
  opened.push(ledger);
  return { ...ledger.parts, expected: await dumpTables(ledger.parts.settings) };
}

async function example(options: Parameters<typeof openTestLedger>[0] = {}) {
  const ledger = await openTestLedger(options);
  opened.push(ledger);
  await seedExample(ledger);
  return { ledger, ...ledger.parts };
}

async function run({ settings, log }: Pick<TestLedger['parts'], 'settings' | 'log'>, batchEvents: number) {
  const { writer, close } = createConnections(settings);
  await runProjections({ log, projections: PROJECTIONS, connect: writer, batchEvents }).finally(close);
}

/** Appends the first `stored` events of a decision, past the ledger. */
async function appendRaw({ log }: TestLedger['parts'], types: string[], stored = types.length) {
  const stream = `account-${CUSTOMER}`;
  const last = (await log.readStream(stream, 0, 1000)).at(-1)!;
  const header = { ...CALLER, groupId: 'raw', at: '2026-03-02T02:00:00.000Z', catalogRevision: 0 };
  const head = { revision: last.revision, hash: recordedHash(last) };
  const { events } = encodeDecision(
    stream,
    head,
    header,
    types.map((type) => ({ type, data: {} })),
  );
  assert.is((await log.append(stream, last.revision, events.slice(0, stored))).status, 'stored');
}

test('emptied tables refill to the same rows, in batches of any size and by any number of runners', async () => {
  const parts = await history();
  const sizes = fc.array(fc.integer({ min: 1, max: 80 }), { minLength: 1, maxLength: 3 });
  const property = fc.asyncProperty(sizes, async (batchSizes) => {
    await emptyTables(parts.settings);
    await Promise.all(batchSizes.map((size) => run(parts, size)));
    assert.equal(await dumpTables(parts.settings), parts.expected);
  });
  await fc.assert(property, { seed: 7, numRuns: 12, examples: [[[1]], [[1, 1]]] });
});

test('runners that start together on an empty folder both migrate and finish', async () => {
  const { settings, log, expected } = await history();
  const fresh = { log, settings: { ...settings, LEDGER_DATA_DIR: tempFolder() } };
  await Promise.all([run(fresh, 5), run(fresh, 9)]);
  assert.equal(await dumpTables(fresh.settings), expected);
});

test('a lost checkpoint alone doubles nothing', async () => {
  const { settings, tables, expected } = await history();
  await withDatabase(settings, 'agent', (db) => db('risk_checkpoint').delete());
  await tables.catchUp();
  assert.equal(await dumpTables(settings), expected);
});

test('tables built from another log stop their projections', async () => {
  const [theirs, ours] = [await example(), await example()];
  await theirs.tables.catchUp();
  await theirs.ledger.close();
  copyFileSync(
    join(theirs.settings.LEDGER_DATA_DIR, 'agent.db'),
    join(ours.settings.LEDGER_DATA_DIR, 'agent.db'),
  );
  await ours.ledger.trade(EXAMPLE);
  assert.match((await refusal(ours.tables.catchUp(), 'PROJECTION_BEHIND')).message, 'rebuild risk');
  assert.match(render((await ours.tables.status())[2].error!), 'another log');
  const dump = await dumpTables(ours.settings);
  assert.equal([dump.core_trade.length, dump.risk_group.length], [2, 0]);
});

test('an unknown event sets its stream aside exactly there, and no other', async () => {
  const parts = await example();
  await parts.ledger.trade(EXAMPLE);
  const { revision } = (await parts.log.head())!;
  await appendRaw(parts, ['RiskCheckPassed', 'SharesPledged']);
  await appendRaw(parts, ['RiskCheckPassed']);
  await parts.ledger.putCustomer('later', { name: 'Later' });
  await parts.tables.catchUp();
  for (const { lag, error, damaged } of await parts.tables.status()) {
    assert.equal([lag, error, damaged.map((each) => each.revision)], [0, null, [revision + 1]]);
    assert.match(render(damaged[0].problem), 'SharesPledged');
  }
  const dump = await dumpTables(parts.settings);
  assert.equal([dump.core_trade.length, dump.core_customer.length, dump.risk_check.length], [2, 2, 0]);
});

test('a torn decision is passed over', async () => {
  const parts = await example();
  await appendRaw(parts, ['RiskCheckPassed', 'RiskCheckPassed'], 1);
  await parts.tables.catchUp();
  await parts.ledger.putCustomer('later', { name: 'Later' });
  await parts.tables.catchUp();
  const dump = await dumpTables(parts.settings);
  assert.equal([dump.core_customer.length, dump.risk_check.length], [2, 0]);
});

test('in the worker, a projection fails alone, says why, and resumes by itself', async () => {
  const { ledger, settings, tables } = await example({ projections: true });
  const rename = (from: string, to: string) =>
    eventually(() => withDatabase(settings, 'agent', (db) => db.schema.renameTable(from, to)));
  await tables.catchUp();
  await rename('audit_log', 'away');
  await ledger.trade(EXAMPLE);
  await eventually(async () => {
    const [core, reference, risk] = await tables.status();
    assert.equal([core.lag, reference.lag, risk.lag], [0, 0, 4]);
    assert.match(render(risk.error!), 'audit_log');
  });
  await refusal(tables.groups(), 'PROJECTION_BEHIND');
  await refusal(tables.catchUp(), 'PROJECTION_BEHIND');
  await rename('away', 'audit_log');
  await tables.catchUp();
  assert.is((await tables.groups()).items.length, 1);
  await eventually(async () => assert.is((await tables.status())[2].error, null));
});

test('a worker that dies is reported, and another takes its place', async () => {
  const { settings, log, logger } = await example();
  const folder = join(tempFolder(), 'data');
  writeFileSync(folder, 'a file where the folder should be');
  const errors: string[] = [];
  const tables = createTables({
    settings: { ...settings, LEDGER_DATA_DIR: folder },
    log,
    logger: { ...logger, info: () => undefined, error: (fields) => errors.push(JSON.stringify(fields)) },
  });
  try {
    await tables.start();
    assert.match(errors[0], 'Its thread died');
    rmSync(folder);
    symlinkSync(settings.LEDGER_DATA_DIR, folder);
    await eventually(() => tables.catchUp());
    assert.is((await dumpTables(settings)).core_customer.length, 1);
  } finally {
    await tables.close();
  }
});

test('passive tables wait for another process, and never project', async () => {
  const parts = await example();
  const passive = createTables({ ...parts, passive: true });
  try {
    await refusal(passive.customers(), 'PROJECTION_BEHIND');
    await parts.tables.catchUp();
    assert.is((await passive.customers()).items[0].customer_id, CUSTOMER);
  } finally {
    await passive.close();
  }
});

test.run();
