import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import type { Page } from '../../src/domain/paging.js';
import { probeTables } from '../../src/stores/tables/probe.js';
import { refusal } from '../support/ledger.js';
import { BOND, CUSTOMER, STOCK } from '../support/seed.js';
import { findMysql } from '../support/services.js';
import { LONGEST_CALLER, LONGEST_ID, openHistory } from './projections-history.js';

const mysql = await findMysql();
const histories = {
  SQLite: await openHistory(),
  MySQL: mysql && (await openHistory(await mysql.newSettings({ migrated: true }))),
};
type History = typeof histories.SQLite;

const queries = suite('queries');
queries.after(async () => {
  for (const history of Object.values(histories)) await history?.ledger.close();
  await mysql?.stop();
});

function test(
  title: string,
  body: (tables: History['ledger']['parts']['tables'], history: History) => Promise<void>,
) {
  for (const [engine, history] of Object.entries(histories)) {
    (history ? queries : queries.skip)(`${engine}: ${title}`, () =>
      body(history!.ledger.parts.tables, history!),
    );
  }
}

/** Reads a list two items at a time, which must give what one page does. */
async function all<Item>(list: (filter: any) => Promise<Page<Item>>, filter: object = {}) {
  const items: Item[] = [];
  let cursor: string | undefined;
  do {
    const page = await list({ ...filter, cursor, limit: '2' });
    items.push(...page.items);
    cursor = page.next ?? undefined;
  } while (cursor);
  assert.equal(await list(filter), { items, next: null });
  return items;
}

const ids = (items: { group_id: string | null }[]) => items.map((item) => item.group_id);

test('groups come newest first, and a block that was retried counts once', async (tables, history) => {
  const { pending, unscreened, cancelled, confirmed, large, retried } = history;
  assert.equal(ids(await all(tables.groups, { customer_id: 'rich' })), [
    unscreened,
    ...pending.toReversed(),
    cancelled,
    confirmed,
    large,
  ]);
  const [first, ...rest] = await all(tables.groups, { customer_id: 'RICH' });
  assert.equal(
    [first.group_id, first.status, rest.map(({ status }) => status)],
    [retried, 'completed', ['blocked']],
  );
});

test('each filter of groups keeps what filtering the whole list would', async (tables) => {
  const groups = await all(tables.groups);
  assert.is(groups.length, 11);
  for (const status of [undefined, 'completed', 'blocked', 'pending'])
    for (const product_id of [undefined, BOND, STOCK])
      for (const trade_type of [undefined, 'redeem'])
        for (const day of [undefined, '2026-03-02', '2026-03-03']) {
          const expected = groups.filter(
            (group) =>
              group.status === (status ?? group.status) &&
              group.trade_type === (trade_type ?? group.trade_type) &&
              group.trade_date === (day ?? group.trade_date) &&
              (!product_id || [group.from_product_id, group.to_product_id].includes(product_id)),
          );
          assert.equal(
            await all(tables.groups, { status, product_id, trade_type, from: day, to: day }),
            expected,
          );
        }
});

test('pending orders come as placed, and are counted', async (tables, { ledger, pending }) => {
  assert.equal(ids([...(await tables.pendingOrders())]), pending);
  const counts = async (through: string) =>
    (await probeTables(ledger.parts.settings, Promise.resolve(through), ledger.clock.now())).counts!;
  assert.equal(await counts('2026-03-03'), {
    pending_orders: 3,
    overdue_orders: 0,
    failed_risk_checks: 1,
    transfers_in_transit: 0,
    stuck_transfers: [],
  });
  assert.is((await counts('2026-03-04')).overdue_orders, 3);
});

test("a day's orders are those of the list of groups", async (tables) => {
  const orders = (await all(tables.groups)).filter((it) => it.dealing === 'order' && it.status !== 'blocked');
  for (const date of ['2026-03-02', '2026-03-03', '2026-03-04']) {
    const expected = ids(orders.filter(({ trade_date }) => trade_date === date));
    assert.equal((await all(tables.ordersOfDay, { date })).sort(), expected.sort());
  }
});

test('alerts are filtered by rule, status, customer and day', async (tables, { large }) => {
  const owners = async (filter: object) =>
    (await all(tables.alerts, filter)).map((alert) => alert.customer_id);
  assert.equal(await owners({ rule: 'RISK-001' }), [LONGEST_ID, 'rich']);
  assert.equal(await owners({ rule: 'R-02' }), ['RICH', 'RICH']);
  assert.equal(await owners({ rule: 'RISK-001', to: '2026-03-02' }), ['rich']);
  assert.equal(await owners({ rule: 'R-02', customer_id: 'rich' }), []);
  const [open, ...others] = await all(tables.alerts, { rule: 'RISK-001', status: 'open' });
  assert.equal([open.group_id, open.legs[0].amount, others], [large, '618000.00', []]);
  const [handled] = await all(tables.alerts, { status: 'dismissed' });
  assert.equal([handled.handled_by, handled.note], [LONGEST_CALLER.actor, '🙂'.repeat(4000)]);
});

test("the audit log is filtered by group, trace, actor, customer and Shanghai's day", async (tables, {
  cancelled,
}) => {
  const decisions = async (filter: object) =>
    (await all(tables.auditLog, filter)).map((entry) => entry.decision);
  assert.equal(await decisions({ group_id: cancelled }), ['order_cancelled', 'order_placed']);
  assert.equal(await decisions({ customer_id: CUSTOMER, to: '2026-03-02' }), [
    'convert_completed',
    'opening_lots_loaded',
    'opening_lots_loaded',
    'account_opened',
  ]);
  const atMidnight = { trace_id: LONGEST_CALLER.traceId };
  assert.equal(await decisions({ actor: LONGEST_CALLER.actor }), await decisions(atMidnight));
  assert.equal(await decisions({ actor: 'TEST' }), []);
  assert.equal(await decisions({ ...atMidnight, to: '2026-03-02' }), []);
  assert.equal(await decisions({ ...atMidnight, from: '2026-03-03' }), [
    'alert_handled',
    'alert_raised',
    'redeem_completed',
    'nav_stale',
  ]);
});

test('customers, and the trades priced at a NAV', async (tables, { confirmed, unscreened }) => {
  assert.equal(
    (await all(tables.customers)).map((item) => item.customer_id),
    [CUSTOMER, 'RICH', 'rich', LONGEST_ID],
  );
  assert.equal((await tables.tradesPricedAt(BOND, '2026-03-02')).sort(), [confirmed, unscreened]);
});

test('a bad filter, or the cursor of another list, is refused', async (tables) => {
  const { next } = await tables.customers({ limit: 1 });
  for (const filter of [
    { cursor: next },
    { cursor: '!' },
    { limit: 0 },
    { from: '2026-02-30' },
    { colour: 'red' },
  ]) {
    await refusal(tables.groups(filter as object), 'VALIDATION_FAILED');
  }
});

test('a failed risk check is listed until it has been run again', async (tables, { ledger, unscreened }) => {
  assert.equal(ids(await all(tables.failedRiskChecks)), [unscreened]);
  await ledger.repair(unscreened);
  assert.equal(await all(tables.failedRiskChecks), []);
});

queries.run();
