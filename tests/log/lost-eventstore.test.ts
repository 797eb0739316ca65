import { join } from 'node:path';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { convert } from '../operations/support.js';
import { startEventStore } from '../support/eventstore/index.js';
import { eventually } from '../support/eventually.js';
import { openTestLedger, refusal, resultOf, tempFolder, type TestLedger } from '../support/ledger.js';
import { REDEEM_ALL } from '../support/lost-log.js';
import { CUSTOMER, seedExample } from '../support/seed.js';

const test = suite('an EventStoreDB that has lost events');
const server = await startEventStore();
const ledgers: TestLedger[] = [];

async function open(settings = {}) {
  ledgers.push(await openTestLedger({ settings: { EVENTSTORE_URL: server.url, ...settings } }));
  return ledgers.at(-1)!;
}

/** The first answers after a restart may only say that the server is unreachable. */
const stops = (call: () => Promise<unknown>, why: string) =>
  eventually(async () => assert.match((await refusal(call(), 'LEDGER_UNAVAILABLE')).message, why));

test.after.each(() => Promise.all(ledgers.splice(0).map((ledger) => ledger.close())).then(() => undefined));
test.after(() => server.stop());

test('with older files put back, the same shares are not redeemed twice', async () => {
  const writer = await open();
  await seedExample(writer);
  const older = await server.copyFiles();
  await eventually(() => writer.ready());
  await resultOf(writer.trade(REDEEM_ALL));
  const reader = await open();
  await reader.holdings(CUSTOMER);
  const projector = await open();
  await projector.parts.tables.catchUp();
  await projector.close();
  await server.putBack(older);

  for (const node of [writer, reader]) {
    await stops(() => node.ready(), 'this process wrote or read');
    await refusal(node.trade(REDEEM_ALL), 'LEDGER_UNAVAILABLE');
  }
  const restarted = await open(projector.env);
  await stops(() => restarted.trade(REDEEM_ALL), 'that the tables hold');
  await refusal(restarted.rebuild(), 'STATE_CONFLICT');
  assert.is((await restarted.rebuild({ discardNewer: true })).discarded?.tables.core_trade, 1);
  for (let count = 0; count < 3; count++) await convert(restarted);
  assert.ok((await restarted.verify()).ok);
  // The log is now longer than the one that the first node knew.
  await stops(() => writer.holdings(CUSTOMER), 'this process wrote or read');
});

test('emptied under a node, it is not ready and denies no customer, until an export is restored', async () => {
  const node = await open();
  await eventually(() => convert(node));
  await node.parts.tables.catchUp();
  const file = join(tempFolder(), 'ledger.jsonl');
  await node.exportTo(file);
  await server.empty();

  await stops(() => node.ready(), 'has lost events');
  await refusal(node.holdings(CUSTOMER), 'LEDGER_UNAVAILABLE');
  await refusal(node.holdings('never-read'), 'LEDGER_UNAVAILABLE');
  assert.match((await node.status()).problems.join(), /^Trading has stopped\. The event log has lost events/);

  await (await open(node.env)).restoreFrom(file);
  await convert(node);
  assert.is((await node.rebuild()).discarded, null);
  assert.ok((await node.verify()).ok);
});

test.run();
