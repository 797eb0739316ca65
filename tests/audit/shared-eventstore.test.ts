import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { verifyExport } from '../../src/features/audit/audit.js';
import { startEventStore, type EventStoreServer } from '../support/eventstore/index.js';
import { eventually } from '../support/eventually.js';
import { openTestLedger, refusal, resultOf, tempFolder, type TestLedger } from '../support/ledger.js';
import { assertHas, redeem } from '../support/scenario.js';
import { BOND, seedCustomer, seedFunds, STOCK } from '../support/seed.js';
import { withTables } from '../support/seeded.js';

const period = { from: '2026-03-02', to: '2026-03-02' };
const refused = (call: Promise<unknown>) => refusal(call, 'STREAM_UNREADABLE');
const opened: TestLedger[] = [];
let server: EventStoreServer;
let seeded: unknown;

const prefix = 'shared.';
const settings = () => ({ EVENTSTORE_URL: server.url, EVENTSTORE_STREAM_PREFIX: prefix });

test.before(async () => {
  server = await startEventStore();
  const ledger = await openTestLedger({ settings: settings() });
  await seedFunds(ledger);
  for (const id of ['C1', 'C2']) await seedCustomer(ledger, id, [[BOND, '1000', 400]]);
  await ledger.close();
  await server.writeForeign('other.account-C1');
  seeded = await server.copyFiles();
});
test.after.each(async () => void (await Promise.all(opened.splice(0).map((ledger) => ledger.close()))));
test.after(() => server.stop());

/** Customers C1 and C2, who have sold 10 and 20 shares. */
async function sharingLedger(projections: boolean | 'elsewhere' = false) {
  await server.putBack(seeded);
  const ledger = await openTestLedger({ settings: { ...settings(), ...(await withTables()) }, projections });
  opened.push(ledger);
  await resultOf(ledger.trade(redeem('10', { customer_id: 'C1' })));
  await resultOf(ledger.trade(redeem('20', { customer_id: 'C2' })));
  await ledger.parts.tables.catchUp();
  return { ledger, file: join(tempFolder(), 'export.jsonl') };
}

const stopped = async (ledger: TestLedger) =>
  (await ledger.status({ wait: true })).damaged_streams.map(({ stream }) => stream);

const DELETIONS: Record<string, (stream: string) => Promise<void>> = {
  deleted: (stream) => server.deleteStream(stream),
  tombstoned: (stream) => server.tombstone(stream),
  truncated: (stream) => server.truncate(stream, 1),
};

for (const [name, remove] of Object.entries(DELETIONS)) {
  test(`a ${name} stream is named, stops its account alone, and is in no total`, async () => {
    const { ledger, file } = await sharingLedger();
    const streams = ['account-C1', `nav-${STOCK}`];
    for (const stream of streams) await remove(prefix + stream);
    assert.equal(await stopped(ledger), streams);
    await refused(ledger.trade(redeem('5', { customer_id: 'C1' })));
    await refused(ledger.customer('C1'));
    await refused(seedCustomer(ledger, 'C1', []));
    await refused(ledger.navs(STOCK));
    await resultOf(ledger.trade(redeem('5', { customer_id: 'C2' })));
    const { discrepancies } = await ledger.verify();
    const named = discrepancies.filter(({ message }) => message.includes('deleted'));
    assert.equal(named.map(({ stream }) => stream).sort(), streams);
    assert.match((await refused(ledger.report(period))).message, 'account-C1');
    await refused(ledger.seal());
    assertHas(await ledger.exportTo(file), { ok: false });
  });
}

test('a node stops a cached account whose stream is deleted, though nothing reads it', async () => {
  const { ledger } = await sharingLedger('elsewhere');
  await server.deleteStream(`${prefix}account-C1`);
  await eventually(async () => assert.ok(ledger.parts.log.damage!.has('account-C1')));
  await refused(ledger.trade(redeem('5', { customer_id: 'C1' })));
  await resultOf(ledger.trade(redeem('5', { customer_id: 'C2' })));
});

test('the events feed goes on from a cursor in a deleted stream', async () => {
  const { ledger } = await sharingLedger();
  const { cursor } = await ledger.events({ limit: 1000 });
  await server.deleteStream(`${prefix}account-C2`);
  const { group_id } = await resultOf(ledger.trade(redeem('5', { customer_id: 'C1' })));
  const { items } = await ledger.events({ cursor: cursor! });
  assert.equal([...new Set(items.map(({ metadata }) => metadata.$correlationId))], [group_id]);
});

test("a deleted stream is not taken for the ledger's when too many are foreign to list", async () => {
  const { ledger } = await sharingLedger();
  for (let id = 0; id <= 20; id++) await server.writeForeign(`${prefix}account-${id}`);
  await ledger.parts.tables.catchUp();
  for (const stream of ['account-20', 'account-C1', `nav-${STOCK}`])
    await server.deleteStream(prefix + stream);
  assert.equal(await stopped(ledger), ['account-C1', `nav-${STOCK}`]);
});

test('an account goes on once its deletion is undone', async () => {
  const { ledger } = await sharingLedger();
  await server.deleteStream(`${prefix}account-C1`);
  assert.equal(await stopped(ledger), ['account-C1']);
  await server.undelete(`${prefix}account-C1`);
  assert.equal(await stopped(ledger), []);
  await resultOf(ledger.trade(redeem('5', { customer_id: 'C1' })));
  assertHas(await ledger.verify(), { ok: true });
});

test("another application's stream is reported and passed over, even once it is deleted", async () => {
  const { ledger, file } = await sharingLedger();
  const [seal, { items }] = [await ledger.seal(), await ledger.events()];
  await server.writeForeign(`${prefix}account-42`);
  assert.match((await refused(seedCustomer(ledger, '42', []))).message, 'another application');
  for (const isDeleted of [false, true]) {
    if (isDeleted) await server.deleteStream(`${prefix}account-42`);
    const { discrepancies, notes } = await ledger.verify();
    assert.equal(
      [discrepancies, notes],
      [[], ["account-42 is another application's stream, and was passed over."]],
    );
    assert.equal([await ledger.seal(), (await ledger.events()).items], [seal, items]);
    assertHas(await ledger.exportTo(file), { ok: true, seal, notes });
    assertHas((await ledger.report(period)).funds[0], { redeemed_qty: '30.00' });
    assertHas(await ledger.status({ wait: true }), { ok: true, foreign_streams: ['account-42'] });
  }
});

test("another application's event in a customer's stream stops that account, and an export frees it", async () => {
  const { ledger, file } = await sharingLedger();
  await server.writeForeign(`${prefix}account-C1`);
  assert.equal(await stopped(ledger), ['account-C1']);
  await refused(ledger.trade(redeem('5', { customer_id: 'C1' })));
  assertHas((await ledger.report(period)).funds[0], { redeemed_qty: '30.00' });
  assert.match((await ledger.verify()).notes[0]!, 'takes no commands');
  assertHas(await ledger.exportTo(file), { ok: true });
  assertHas(await verifyExport(file), { ok: true, trades: 2 });
});

test.run();
