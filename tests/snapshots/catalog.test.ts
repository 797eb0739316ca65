import { copyFileSync } from 'node:fs';
import * as assert from 'uvu/assert';
import type { CatalogView } from '../../src/domain/catalog/catalog.js';
import type { CatalogEvent } from '../../src/domain/catalog/events.js';
import { navsInOrder } from '../../src/domain/catalog/nav-history.js';
import { addDays } from '../../src/domain/dates.js';
import { navStream } from '../../src/domain/streams.js';
import { firstDifference } from '../../src/ledger/snapshots/comparison.js';
import { LIMITS, Snapshots } from '../../src/ledger/snapshots/snapshots.js';
import { Aggregate } from '../../src/ledger/write-path/aggregate.js';
import { catalogModel } from '../../src/ledger/write-path/models.js';
import { SnapshotFile } from '../../src/stores/snapshots/snapshot-file.js';
import { CALLER, openTestLedger, type TestLedger } from '../support/ledger.js';
import { scenarios } from '../support/scenario.js';
import { BOND, daysAgo, seedFund, seedFunds, seedNav, STOCK } from '../support/seed.js';
import { countReads, fileOf, inFile } from './support.js';

const scenario = scenarios("the catalog's snapshot");
const FUNDS = Array.from({ length: 20 }, (_, index) => `F${index}`);
const dayOf = (number: number) => addDays('2020-01-01', number);

/** Fixes each day in every fund at a NAV of 1 and the day's number, and gives one fund a row of income. */
async function fixDays(ledger: TestLedger, from: number, to: number) {
  if (from === 0) for (const id of FUNDS) await seedFund(ledger, id, { nav: null, fees: null });
  for (let first = from; first < to; first += 20) {
    const events = Array.from({ length: 20 }, (_, index) => first + index).flatMap((day) => {
      const date = dayOf(day);
      const funds = FUNDS.map((product_id) => ({ product_id, nav: `1.${1000 + day}`, ratio: '1.0000' }));
      const rows = [{ date, income_per_10000: '0.5000', from: date, compounds: false }];
      return [
        { type: 'DealingDayFixed', data: { date, funds } },
        { type: 'IncomePublished', data: { product_id: 'F0', rows } },
      ];
    });
    await ledger.parts.core.changeCatalog(CALLER, () => events as CatalogEvent[]);
  }
}

async function onNewNode<Value>(
  ledger: TestLedger,
  work: (node: TestLedger, reads: { events: number }) => Promise<Value>,
) {
  const node = await openTestLedger({ settings: ledger.env });
  return work(node, countReads(node, 'catalog')).finally(() => node.close());
}

const load = (node: TestLedger) => node.parts.core.catalog();
/** Of what is parsed at a start. The first line lists the pages. */
const sizeOf = (ledger: TestLedger) =>
  inFile(
    ledger,
    `SELECT length(body) - instr(body, char(10)) AS size FROM snapshots WHERE stream = 'catalog'`,
  )[0].size;

scenario('the days go into pages, and a start reads only the events that came after it', async (ledger) => {
  await fixDays(ledger, 0, 100);
  await onNewNode(ledger, load);
  const before = sizeOf(ledger);
  await fixDays(ledger, 100, 800);
  await onNewNode(ledger, load);
  assert.ok(sizeOf(ledger) < before + 5000, `${before} characters became ${sizeOf(ledger)}`);

  await onNewNode(ledger, async (node, reads) => {
    await seedNav(node, STOCK, daysAgo(node, 0), '1.1000');
    const catalog = await load(node);
    assert.ok(reads.events < 10, `${reads.events} events were read`);
    assert.is(catalog.fixedDays.get(dayOf(7))?.get('F3')?.nav, '1.1007');
    const folded = new Aggregate(catalogModel, '');
    await folded.catchUp(node.parts.log);
    assert.is(firstDifference(catalog, folded.state), undefined);
  });
});

scenario(
  'a page that is lost before or after a start is seen by no command and no reader',
  async (ledger) => {
    await fixDays(ledger, 0, 100);
    await ledger.close();
    assert.ok(inFile(ledger, 'DELETE FROM pages'));
    const navOnDay7 = (node: TestLedger) =>
      node.parts.core.inspect(
        'anyone',
        (_account, { catalog }) => catalog.fixedDays.get(dayOf(7))?.get('F3')?.nav,
      );
    assert.is(await onNewNode(ledger, navOnDay7), '1.1007');

    assert.ok(inFile(ledger, 'DELETE FROM pages'));
    await onNewNode(ledger, async (node) => {
      assert.is((await node.income('F0', { limit: 500 })).items.length, 100);
    });

    await onNewNode(ledger, async (node) => {
      const catalog = await load(node);
      assert.ok(inFile(ledger, 'DELETE FROM pages'));
      assert.is(catalog.fixedDays.get(dayOf(7))?.get('F3')?.nav, '1.1007');
    });
  },
);

scenario(
  'a start reads only the newest days, and a lost old one is refused once or goes unseen',
  async (ledger) => {
    let pagesRead = 0;
    class CountingFile extends SnapshotFile {
      override page = (number: number) => (pagesRead++, super.page(number));
    }
    const limits = { ...LIMITS, inlineChars: 500, heldChars: 20_000 };
    const openSnapshots = () => new Snapshots(new CountingFile(fileOf(ledger), () => undefined), { limits });
    const start = () => openTestLedger({ settings: ledger.env, openSnapshots });
    const navOn = (catalog: CatalogView, day: number) => catalog.fixedDays.get(dayOf(day))?.get('F3')?.nav;
    await ledger.close();

    const writer = await start();
    await fixDays(writer, 0, 200);
    await load(writer);
    await writer.close();
    const [reader, trader] = [await start(), await start()];
    pagesRead = 0;
    const catalog = await load(reader);
    assert.ok(pagesRead > 0 && pagesRead < 30, `${pagesRead} pages were read`);
    assert.is(navOn(catalog, 6), '1.1006');
    await load(trader);

    assert.ok(inFile(ledger, 'DELETE FROM pages'));
    assert.is(navOn(catalog, 199), '1.1199');
    assert.throws(() => navOn(catalog, 7), /Try again/);
    assert.is(await trader.parts.core.inspect('anyone', (_, context) => navOn(context.catalog, 7)), '1.1007');
    assert.is(navOn(await load(reader), 7), '1.1007');
    for (const node of [reader, trader]) await node.close();
  },
);

scenario("one that is altered, or is another log's, is passed over", async (ledger) => {
  const navIn = async (node: TestLedger) => (await load(node)).products.get(BOND)?.latestNav?.nav;
  await seedNav(ledger, BOND, daysAgo(ledger, 0), '1.2345');
  await fixDays(ledger, 0, 100);
  await ledger.close();
  inFile(ledger, `UPDATE snapshots SET body = replace(body, '1.2345', '9.2345')`);
  assert.is(await onNewNode(ledger, navIn), '1.2345');

  const other = await openTestLedger();
  await seedFunds(other);
  await seedNav(other, BOND, daysAgo(other, 0), '1.4000');
  await fixDays(other, 0, 120);
  await other.close();
  copyFileSync(fileOf(ledger), fileOf(other));
  assert.is(await onNewNode(other, navIn), '1.4000');
});

scenario("a fund's NAV history has one too, which a correction of an old day reaches", async (ledger) => {
  const days = Array.from({ length: 2500 }, (_, day) => ({
    nav_date: dayOf(day - 400),
    nav: `1.${1000 + day}`,
  }));
  await ledger.parts.core.changeNavs('F9', CALLER, () => [{ type: 'NavsRecorded', data: { navs: days } }]);
  await seedFund(ledger, 'F9', { nav: null, fees: null });
  await ledger.close();
  await onNewNode(ledger, async (node) => {
    const reads = countReads(node, navStream('F9'));
    await seedNav(node, 'F9', dayOf(100), '0.9000');
    assert.is(reads.events, 1);
    const navs = await node.parts.core.inspectNavs('F9', navsInOrder);
    assert.equal(navs, days.with(500, { nav_date: dayOf(100), nav: '0.9000' }));
    assert.equal((await node.verify()).discrepancies, []);
  });
});

scenario.run();
