import { existsSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import * as assert from 'uvu/assert';
import { eventually } from '../support/eventually.js';
import { MONEY, MONEY_FUND } from '../support/example.js';
import { CALLER, openTestLedger, refusal, resultOf, type TestLedger } from '../support/ledger.js';
import { assertHas, convert, holdingOf, redeem, scenarios, subscribe } from '../support/scenario.js';
import { BOND, CUSTOMER, seedCustomer, seedFund, seedIncome, seedNav, STOCK } from '../support/seed.js';
import { dumpTables, withDatabase } from '../support/tables.js';

const scenario = scenarios('damage under a running node');
const date = '2026-03-02';
const SALE = redeem('123', { client_request_id: 'sale' });
const other = { customer_id: 'sound' };

function inLogFile(ledger: TestLedger, sql: string, ...values: string[]) {
  const db = new Database(join(ledger.env.LEDGER_DATA_DIR, 'events.db'));
  assert.ok(db.prepare(sql).run(values).changes > 0);
  db.close();
}

function alter(ledger: TestLedger, stream: string, from: string, to: string) {
  const sql = 'UPDATE runs SET events = replace(events, ?, ?) WHERE stream = ? AND instr(events, ?)';
  inLogFile(ledger, sql, from, to, stream, from);
}

const forge = (ledger: TestLedger) => alter(ledger, `account-${CUSTOMER}`, '"123.00"', '"128.00"');

/** Two cached accounts of 1,000 shares. The first has sold 123, and the other then sold 1. */
async function afterSale(ledger: TestLedger) {
  for (const id of [CUSTOMER, 'sound']) await seedCustomer(ledger, id, [[BOND, '1000', 400]]);
  const { group_id } = await resultOf(ledger.trade(SALE));
  await resultOf(ledger.trade(redeem('1', other)));
  await ledger.parts.tables.catchUp();
  return group_id;
}

async function stoppedStreams(ledger: TestLedger) {
  const { ok, damaged_streams } = await ledger.status();
  assert.is(ok, damaged_streams.length === 0);
  return damaged_streams.map(({ stream }) => stream);
}

const refused = (call: Promise<unknown>) => refusal(call, 'STREAM_UNREADABLE');
const failing = async (call: Promise<{ ok: boolean }>) => assert.is((await call).ok, false);

const READERS: Record<string, (ledger: TestLedger, groupId: string) => Promise<unknown>> = {
  'a repeat of its key': (ledger) => refused(ledger.trade(SALE)),
  'its group': (ledger, id) => refused(ledger.group(id)),
  "its group's events": (ledger, id) => refused(ledger.groupEvents(id)),
  'the trade list': (ledger) => refused(ledger.trades(CUSTOMER)),
  'a view as of a date': (ledger) => refused(ledger.holdings(CUSTOMER, { as_of: date })),
  async 'a report'(ledger) {
    // The tables were made before the trade was altered.
    assertHas((await ledger.report({ from: date, to: date })).funds[0], { redeemed_qty: '124.00' });
    await refused(ledger.report({ from: date, to: date, source: 'log' }));
    await refused(ledger.report({ from: date, to: date }));
  },
  'a reconciliation': (ledger) => refused(ledger.reconcile([{ ...other, product_id: BOND, qty: '999' }])),
  'a repair': (ledger, id) => refused(ledger.repair(id)),
  'a seal': (ledger) => refused(ledger.seal()),
  'a replay': (ledger, id) => failing(ledger.replay(id)),
  verify: (ledger) => failing(ledger.verify()),
  'an export': (ledger) => failing(ledger.exportTo(join(ledger.env.LEDGER_DATA_DIR, 'export.jsonl'))),
  async 'the events feed'(ledger) {
    const { items, next } = await ledger.events({ limit: 1000 });
    assert.is(items.at(-1)?.type, 'OpeningLotsLoaded');
    const { details } = await refused(ledger.events({ cursor: next! }));
    assert.is(details.stream, `account-${CUSTOMER}`);
    const rest = await ledger.events({ cursor: next!, without: String(details.stream) });
    assert.equal([...new Set(rest.items.map(({ stream }) => stream))], ['account-sound']);
  },
};

for (const [name, read] of Object.entries(READERS)) {
  scenario(`${name} does not pass an altered trade on, and that stops its account alone`, async (ledger) => {
    const groupId = await afterSale(ledger);
    const rows = await dumpTables(ledger.parts.settings);
    forge(ledger);
    await read(ledger, groupId);
    assert.equal(await dumpTables(ledger.parts.settings), rows);
    await refused(ledger.trade(redeem('5')));
    await refused(ledger.holdings(CUSTOMER));
    assertHas(await resultOf(ledger.trade(redeem('5', other))), { status: 'completed' });
    assert.equal(await stoppedStreams(ledger), [`account-${CUSTOMER}`]);
  });
}

scenario("a sheet does not work a trade's income out from an altered holding", async (ledger) => {
  await seedFund(ledger, MONEY, { ...MONEY_FUND, nav: '1' });
  await seedCustomer(ledger, CUSTOMER, [[MONEY, '20000', 400]]);
  ledger.clock.set('2026-03-03T20:00:00');
  await seedIncome(ledger, MONEY, { [date]: '0.5', '2026-03-03': '0.6' });
  const { group_id } = await resultOf(ledger.trade(redeem('20000', { product_id: MONEY })));
  assert.match(JSON.stringify(await ledger.sheet(group_id)), '20000.00 × 0.5000');
  const sql = `UPDATE runs SET events = replace(events, '20000.00', '30000.00') WHERE instr(events, ?)`;
  inLogFile(ledger, sql, 'OpeningLotsLoaded');
  await refused(ledger.sheet(group_id));
  assert.equal(await stoppedStreams(ledger), [`account-${CUSTOMER}`]);
});

scenario('an account goes on once its event has been put right', async (ledger) => {
  const groupId = await afterSale(ledger);
  forge(ledger);
  await refused(ledger.group(groupId));
  alter(ledger, `account-${CUSTOMER}`, '"128.00"', '"123.00"');
  assert.equal(await stoppedStreams(ledger), []);
  await resultOf(ledger.trade(redeem('7')));
  assertHas(await holdingOf(ledger), { qty: '870.00' });
});

scenario(
  'a damaged record of a rebuild stops no total, and the next rebuild says that it is not recorded',
  async (ledger) => {
    await afterSale(ledger);
    await ledger.rebuild();
    alter(ledger, 'ledger-operations', '"sqlite"', '"SQLITE"');
    assertHas((await ledger.report({ from: date, to: date })).funds[0], { redeemed_qty: '124.00' });
    const { message } = await refused(ledger.rebuild({ name: 'core' }));
    assert.match(message, 'The rebuild was done, but could not be recorded');
    assert.equal(await stoppedStreams(ledger), ['ledger-operations']);
    alter(ledger, 'ledger-operations', '"SQLITE"', '"sqlite"');
    await ledger.rebuild();
    assert.equal(await stoppedStreams(ledger), []);
  },
);

scenario('the processes of one data folder tell each other of damage', async (ledger) => {
  await afterSale(ledger);
  forge(ledger);
  for (const ask of [
    (node: TestLedger) => failing(node.verify()),
    (node: TestLedger) => failing(node.status()),
  ]) {
    const node = await openTestLedger({ settings: ledger.env });
    await ask(node).finally(() => node.close());
  }
  await eventually(() => refused(ledger.holdings(CUSTOMER)));
});

scenario('a total does not count a trade twice that was copied in the log', async (ledger) => {
  await afterSale(ledger);
  inLogFile(ledger, 'DELETE FROM streams_newest WHERE stream = ? AND revision > 1', `account-${CUSTOMER}`);
  const copy = `INSERT INTO runs SELECT position + 100, stream, revision, events FROM runs WHERE instr(events, ?)`;
  inLogFile(ledger, copy, '"123.00"');
  await refused(ledger.report({ from: date, to: date, source: 'log' }));
});

scenario(
  'damage seen in the catalog stops trading, and no snapshot hides it from the next start',
  async (ledger) => {
    await afterSale(ledger);
    for (let n = 0; n < 300; n++) {
      const entries = [{ entry_id: `W${n}`, name: `Listed ${n}`, aliases: [], list: null, active: true }];
      await ledger.parts.core.changeCatalog(CALLER, () => [{ type: 'WatchlistUpdated', data: { entries } }]);
    }
    const node = await openTestLedger({ settings: ledger.env });
    try {
      await node.ready();
      assert.ok(existsSync(join(ledger.env.LEDGER_DATA_DIR, 'snapshots.db')));
      alter(ledger, 'catalog', '"Listed 7"', '"Listed 8"');
      await failing(node.verify());
      await refused(node.trade(redeem('5')));
    } finally {
      await node.close();
    }
    const restarted = await openTestLedger({ settings: ledger.env });
    await refused(restarted.trade(redeem('5'))).finally(() => restarted.close());
  },
);

scenario("a damaged NAV history holds back that fund's orders, and no others", async (first) => {
  await seedCustomer(first, CUSTOMER, [[BOND, '1000', 400]]);
  await seedCustomer(first, 'sound', [[BOND, '1000', 400]]);
  const waiting = [
    await resultOf(first.placeOrder(convert('100'))),
    await resultOf(first.placeOrder(redeem('10'))),
  ];
  await resultOf(first.placeOrder(subscribe('1000', other)));
  await seedNav(first, BOND, date, '1.03');
  await seedNav(first, STOCK, date, '0.9876');
  await first.parts.tables.catchUp();
  alter(first, `nav-${STOCK}`, '0.9876', '0.9877');
  const ledger = await openTestLedger({ settings: first.env });
  try {
    ledger.clock.set('2026-03-09T00:00:00');
    const codes = (orders: { group_id: string; error_code: string }[]) =>
      orders.map(({ group_id, error_code }) => [group_id, error_code]);
    const held = [
      [waiting[0]!.group_id, 'STREAM_UNREADABLE'],
      [waiting[1]!.group_id, 'STATE_CONFLICT'],
    ];
    const { expired, confirmable, skipped } = await ledger.expire();
    assert.equal([expired.length, confirmable.length, codes(skipped)], [0, 1, held]);
    for (const dry_run of [true, false]) {
      const { confirmed, pending } = await ledger.confirm({ date, dry_run });
      assert.equal([confirmed, codes(pending)], [1, held]);
    }
    await refused(ledger.navs(STOCK));
    assert.ok((await stoppedStreams(ledger)).includes(`nav-${STOCK}`));
    assert.is((await ledger.report({ from: date, to: date })).funds[0]?.subscribe_amount, '1000.00');
  } finally {
    await ledger.close();
  }
});

scenario(
  "a day's confirmations list a damaged account's order as unreadable, beside the others",
  async (ledger) => {
    for (const id of [CUSTOMER, 'sound']) await seedCustomer(ledger, id, [[BOND, '1000', 400]]);
    const { group_id } = await resultOf(ledger.placeOrder(SALE));
    await resultOf(ledger.placeOrder(redeem('1', other)));
    await ledger.parts.tables.catchUp();
    forge(ledger);
    const { items } = await ledger.confirmations({ date });
    assertHas(items[0], {
      group_id,
      status: 'unreadable',
      error_code: 'STREAM_UNREADABLE',
      requested_qty: undefined,
    });
    assertHas(items[1], { ...other, status: 'pending', requested_qty: '1.00' });
  },
);

scenario('a replay and a repair report the stray rows of their group, and of no other', async (ledger) => {
  await afterSale(ledger);
  const { group_id } = await resultOf(ledger.trade(convert('100')));
  const { group_id: innocent } = await resultOf(ledger.trade(convert('50')));
  await ledger.parts.tables.catchUp();
  const strays = [
    ['core', 'core_trade', { group_id }, { trade_id: 'A-stray' }],
    ['core', 'core_trade', { group_id }, { trade_id: 'Z-stray' }],
    ['core', 'core_convert_lot_detail', { convert_group_id: group_id }, { lot_id: 'stray' }],
    ['agent', 'risk_group', { group_id }, { revision: 999 }],
    ['agent', 'audit_log', { group_id }, { revision: 999 }],
  ] as const;
  for (const [database, table, where, change] of strays) {
    await withDatabase(ledger.parts.settings, database, async (db) =>
      db(table).insert({ ...(await db(table).where(where).first()), ...change }),
    );
  }
  const tables = strays.map(([, table]) => table);
  const { ok, differences } = await ledger.replay(group_id);
  assert.equal([ok, differences.map(({ field }) => field)], [false, tables]);
  const { left } = await ledger.repair(group_id);
  assert.equal(
    left.map(({ table, kind }) => `${kind} ${table}`),
    tables.map((table) => `extra ${table}`),
  );
  assertHas(await ledger.replay(innocent), { ok: true });
});

for (const isNewest of [false, true]) {
  scenario(
    `a replay says so when the tables hold a trade that the log lacks (newest: ${isNewest})`,
    async (first) => {
      const groupId = await afterSale(first);
      const lost = isNewest
        ? 'position >= (SELECT position FROM runs WHERE instr(events, ?))'
        : 'instr(events, ?)';
      for (const table of ['streams_newest', 'runs'])
        inLogFile(
          first,
          `DELETE FROM ${table} WHERE position IN (SELECT position FROM runs WHERE ${lost})`,
          groupId,
        );
      const ledger = await openTestLedger({ settings: first.env });
      try {
        const { ok, differences } = await ledger.replay(groupId);
        assert.is(ok, false);
        assert.match(differences[0]!.message, 'is in the tables, and the log lacks it');
        assert.ok(differences.some(({ field }) => field === 'core_trade'));
      } finally {
        await ledger.close();
      }
    },
  );
}

scenario.run();
