import { setTimeout as sleep } from 'node:timers/promises';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { verifyExport } from '../../src/features/audit/audit.js';
import { openTestLedger, refusal } from '../support/ledger.js';
import { findMysql } from '../support/services.js';
import { BOND, EXAMPLE, seedExample, STOCK } from '../support/seed.js';
import { busyLedger } from './busy-ledger.js';
import { eventsOf, exportOf, ledgerOf, rehashed, seenFrom, withText, type Event } from './forgery.js';

const mysql = await findMysql();
const busy = await busyLedger(1);
const events = await eventsOf(busy);
test.after(async () => void (await Promise.all([busy.close(), mysql?.stop()])));

async function found(altered: Event[]) {
  return (await verifyExport(exportOf(rehashed(altered)))).discrepancies;
}

test('the seeded ledger has every type of account event', () => {
  const types = new Set(events.filter(({ stream }) => stream.startsWith('account-')).map(({ type }) => type));
  assert.is(types.size, 22, [...types].join());
});

test('true ledgers verify', async () => {
  for (const seed of [2, 3, 4]) {
    const ledger = await busyLedger(seed, 25);
    const result = await ledger.verify({ seal: await ledger.seal() });
    const stored = await eventsOf(ledger);
    await ledger.close();
    assert.equal([result.ok, result.discrepancies, result.notes], [true, [], []]);
    assert.equal([result.events, result.accounts], [stored.length, 4]);
    assert.is(result.trades, stored.filter(({ type }) => type.endsWith('Completed')).length);
  }
});

(mysql ? test : test.skip)('tables in MySQL verify, until a row is changed', async () => {
  const settings = await mysql!.newSettings({ migrated: true });
  const ledger = await busyLedger(5, 3, settings);
  const before = await ledger.verify();
  await mysql!.query(`UPDATE ??.core_customer SET name = 'x' WHERE customer_id = 'CUST-2'`, [
    settings.MYSQL_CORE_DATABASE,
  ]);
  const after = await ledger.verify();
  await ledger.close();
  assert.equal([before.discrepancies, before.notes], [[], []]);
  assert.equal(
    after.discrepancies.map((it) => [it.customer_id, it.field]),
    [['CUST-2', 'core_customer.name']],
  );
});

test('an empty ledger verifies, and holds its own seal', async () => {
  const ledger = await openTestLedger();
  const result = await ledger.verify({ seal: await ledger.seal() });
  await ledger.close();
  assert.equal([result.ok, result.events], [true, 0]);
});

test('it is right beside a node that trades and projects', async () => {
  const server = await openTestLedger({ projections: true });
  await seedExample(server);
  const auditor = await openTestLedger({ settings: server.env });
  let trading = true;
  const trades = (async () => {
    for (; trading; await sleep(2)) await server.trade({ ...EXAMPLE, qty: '0.10' });
  })();
  const results = [];
  for (let round = 0; round < 3; round++) results.push(await auditor.verify({ seal: await auditor.seal() }));
  trading = false;
  await trades;
  await Promise.all([server.close(), auditor.close()]);
  assert.equal(
    results.flatMap(({ discrepancies }) => discrepancies),
    [],
  );
  assert.ok(results[2]!.trades > results[0]!.trades);
});

test('a discrepancy names the account, the group and the field', async () => {
  const index = events.findIndex(({ type }) => type === 'ConvertCompleted');
  const { stream, revision, metadata } = events[index]!;
  const [first, ...rest] = await found(
    withText(events, 'ConvertCompleted', '"max_lots":200', '"max_lots":201'),
  );
  assert.equal(rest, []);
  assert.equal(
    [first?.customer_id, first?.revision, first?.group_id, first?.field, first?.recorded, first?.expected],
    [
      stream.slice(8),
      revision,
      JSON.parse(metadata).$correlationId,
      'ConvertCompleted.max_lots',
      '201',
      '200',
    ],
  );
  assert.match(first!.mend, 'fund-ledger restore');
});

test('shares from nowhere break conservation, apart from the recomputation', async () => {
  const altered = withText(events, 'SharesAdjusted', '"remain_qty":"12.34"', '"remain_qty":"13.34"');
  const [broken] = (await found(altered)).filter(({ check }) => check === 'conservation');
  assert.equal([broken?.customer_id, broken?.recorded, broken?.expected], ['CUST-3', '13.34', '12.34']);
});

test('money that goes missing breaks conservation', async () => {
  const altered = withText(events, 'SubscribeCompleted', '"subscribe_fee":"0.79"', '"subscribe_fee":"0.70"');
  const [broken] = (await found(altered)).filter(({ check }) => check === 'conservation');
  assert.equal(
    [broken?.field, broken?.recorded, broken?.expected],
    ['LotCredited.net_amount', '99.21', '99.30'],
  );
});

test('a suppressed alert is found', async () => {
  const altered = events
    .filter(({ type, data }) => type !== 'RiskAlertRaised' || !data.includes('R-02'))
    .map((event) =>
      event.type === 'TradeBlocked'
        ? { ...event, metadata: event.metadata.replace('"count":2', '"count":1') }
        : event,
    );
  const [first] = await found(altered);
  assert.equal([first?.recorded, first?.expected], ['TradeBlocked', 'TradeBlocked,RiskAlertRaised']);
});

test('a group id must follow from its request', async () => {
  const [first] = await found(withText(events, 'ConvertRequested', '"between"', '"another"'));
  assert.is(first?.field, 'metadata.$correlationId');
});

test('prices in the catalog must come from the NAV history', async () => {
  const published = await found(withText(events, 'NavsRecorded', '"1.0300"', '"1.0400"'));
  assert.equal(
    published.map(({ field }) => field),
    [`LatestNavsPublished(${BOND}).nav`],
  );
  const fixed = await found(withText(events, 'DealingDayFixed', '"0.9600"', '"0.9700"'));
  assert.is(fixed[0]?.field, `DealingDayFixed(${STOCK}).nav`);
  const [corrected] = await found(withText(events, 'NavCorrected', '"previous_nav":"1', '"previous_nav":"2'));
  assert.is(corrected?.field, 'NavCorrected(2026-03-10).previous_nav');
});

test('a decision cannot rest on a catalog that came after it', async () => {
  const index = events.findIndex(({ type }) => type === 'SharesFrozen');
  const last = events.findLast(({ stream }) => stream === 'catalog')!.revision;
  const metadata = events[index]!.metadata.replace(/"catalog_revision":\d+/, `"catalog_revision":${last}`);
  const [first] = await found(events.with(index, { ...events[index]!, metadata }));
  assert.is(first?.field, 'metadata.catalog_revision');
});

test('data of any shape is a discrepancy, and never a crash', async () => {
  for (const type of new Set(events.map((event) => event.type))) {
    const index = events.findIndex((event) => event.type === type);
    for (const data of ['null', '{"lots":7,"navs":7,"funds":7}', '{']) {
      const altered = events.with(index, { ...events[index]!, data });
      const { ok } = await verifyExport(exportOf(seenFrom(events[index]!.stream, altered)));
      assert.not.ok(ok, `${type} ${data}`);
    }
  }
});

test('an event of an unknown type is a discrepancy', async () => {
  const [first] = await found([...events, { ...events.at(-1)!, type: 'FromTheFuture' }]);
  assert.match(first!.message, 'FromTheFuture');
});

test('a void decision is noted, and is no discrepancy', async () => {
  const first = await openTestLedger();
  await seedExample(first);
  await first.trade(EXAMPLE);
  const torn = await ledgerOf((await eventsOf(first)).slice(0, -2));
  const results = [await torn.verify()];
  await torn.trade(EXAMPLE);
  results.push(await torn.verify());
  await Promise.all([first.close(), torn.close()]);
  assert.equal(
    results.map(({ discrepancies, trades }) => [discrepancies, trades]),
    [
      [[], 0],
      [[], 1],
    ],
  );
  for (const { notes } of results) assert.match(notes.join(), /void decision .* 2 of its 4 events/);
});

test('what is not a seal is refused', async () => {
  await refusal(busy.verify({ seal: { events: 3 } }), 'VALIDATION_FAILED');
  await refusal(busy.verify({ seal: null }), 'VALIDATION_FAILED');
});

test.run();
