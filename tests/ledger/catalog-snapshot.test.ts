import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { openTestLedger, type TestLedger } from '../support/ledger.js';
import { scenarios } from '../support/scenario.js';
import { BOND, daysAgo, seedFunds, seedNav, STOCK } from '../support/seed.js';

const scenario = scenarios('the catalog snapshot');
const fileOf = (ledger: TestLedger) => join(ledger.env.LEDGER_DATA_DIR, 'catalog.snapshot');

/** Gives the catalog 120 more events, and leaves BOND at `nav`. */
async function publishMany(ledger: TestLedger, nav: string) {
  for (let step = 1; step < 120; step++) await seedNav(ledger, BOND, daysAgo(ledger, 0), `1.${1000 + step}`);
  await seedNav(ledger, BOND, daysAgo(ledger, 0), nav);
}

/** The catalog that a node starts with, and how many of the stream's events it read. */
async function start(ledger: TestLedger, work = async (_node: TestLedger) => {}) {
  const node = await openTestLedger({ settings: ledger.env });
  const { log, core } = node.parts;
  const { readStream } = log;
  let eventsRead = 0;
  log.readStream = async (...call) => {
    const events = await readStream(...call);
    eventsRead += events.length;
    return events;
  };
  await work(node);
  const catalog = await core.catalog();
  await node.close();
  return { catalog, eventsRead, nav: catalog.products.get(BOND)?.latestNav?.nav };
}

scenario('a later start reads only what came after it, and has the same catalog', async (ledger) => {
  await publishMany(ledger, '1.2000');
  assert.ok((await start(ledger)).eventsRead > 120);
  await seedNav(ledger, BOND, daysAgo(ledger, 0), '1.3000');
  const { catalog, eventsRead, nav } = await start(ledger);
  assert.equal([eventsRead, nav], [2, '1.3000']);
  assert.equal(catalog, await ledger.parts.core.catalog());
});

scenario('a change to the catalog starts from it too', async (ledger) => {
  await publishMany(ledger, '1.2000');
  await start(ledger);
  const { eventsRead, nav } = await start(ledger, (node) => seedNav(node, STOCK, daysAgo(node, 0), '1.1000'));
  assert.ok(eventsRead < 10, `${eventsRead} events were read`);
  assert.is(nav, '1.2000');
});

scenario("one that is damaged, or is another log's, is passed over", async (ledger) => {
  await publishMany(ledger, '1.2000');
  await start(ledger);
  writeFileSync(fileOf(ledger), readFileSync(fileOf(ledger), 'latin1').replace('1.2000', '9.2000'), 'latin1');
  assert.is((await start(ledger)).nav, '1.2000');

  const other = await openTestLedger();
  await seedFunds(other);
  await publishMany(other, '1.4000');
  copyFileSync(fileOf(ledger), fileOf(other));
  assert.is((await start(other)).nav, '1.4000');
  await other.close();
});

scenario.run();
