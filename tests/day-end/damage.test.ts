import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { dividendOf } from '../support/example.js';
import { CALLER, openTestLedger, refusal, resultOf, type TestLedger } from '../support/ledger.js';
import { assertHas, redeem } from '../support/scenario.js';
import { BOND, seedAction, seedCustomer, seedFunds, seedNav } from '../support/seed.js';
import { withDatabase } from '../support/tables.js';
import { eventsOf, ledgerOf, withText } from '../audit/forgery.js';

const date = '2026-03-02';
const OVERDUE = '2026-03-05T00:00:00';
const opened: TestLedger[] = [];
test.after.each(async () => void (await Promise.all(opened.splice(0).map((ledger) => ledger.close()))));

/** Two customers who are on the watch list, unscanned, and have an order each. */
async function twoOrders() {
  const ledger = await openTestLedger();
  opened.push(ledger);
  await seedFunds(ledger);
  for (const [customer_id, qty] of [
    ['damaged', '777'],
    ['sound', '100'],
  ]) {
    await seedCustomer(ledger, customer_id, [[BOND, qty, 400]], { name: 'Ivan Petrov' });
    await resultOf(ledger.placeOrder(redeem('10', { customer_id })));
  }
  const entries = [{ entry_id: 'W1', name: 'Ivan Petrov', aliases: [], list: null, active: true }];
  await ledger.parts.core.changeCatalog(CALLER, () => [{ type: 'WatchlistUpdated', data: { entries } }]);
  ledger.clock.set(OVERDUE);
  return ledger;
}

async function withDamagedAccount() {
  const events = await eventsOf(await twoOrders());
  const { type } = events.find(({ data }) => data.includes('777.00'))!;
  const ledger = await ledgerOf(withText(events, type, '777.00', '778.00'));
  opened.push(ledger);
  ledger.clock.set(OVERDUE);
  return ledger;
}

const codes = (listed: { customer_id: string; error_code: string }[]) =>
  listed.map(({ customer_id, error_code }) => `${customer_id} ${error_code}`);
const DAMAGED = ['damaged STREAM_UNREADABLE'];

test('a dry run lists a damaged account and goes on, as the run does', async () => {
  const ledger = await withDamagedAccount();
  await seedNav(ledger, BOND, date, '1.03');
  const dry = await ledger.confirm({ date, dry_run: true });
  assert.equal([dry.confirmed, codes(dry.stopped_accounts)], [1, DAMAGED]);
  assert.equal(await ledger.confirm({ date }), { ...dry, dry_run: false });
});

test('a dividend stays open while a damaged account may hold shares that no table lists', async () => {
  const ledger = await withDamagedAccount();
  const exDate = '2026-03-05';
  await seedAction(ledger, BOND, dividendOf(exDate, '0.05'));
  for (const day of [date, exDate]) await seedNav(ledger, BOND, day, '1.03');
  ledger.clock.set('2026-03-05T20:00:00');
  for (const dry_run of [true, false]) {
    const { actions, stopped_accounts } = await ledger.confirm({ date: exDate, dry_run });
    assertHas(actions[0], { status: 'recorded', holdings: 1 });
    assert.equal(codes(stopped_accounts), DAMAGED);
  }
});

test('expire lists a damaged account and goes on', async () => {
  const ledger = await withDamagedAccount();
  for (const dry_run of [true, false]) {
    const { expired, stopped_accounts } = await ledger.expire({ dry_run });
    assert.equal(
      [expired.map(({ customer_id }) => customer_id), codes(stopped_accounts)],
      [['sound'], DAMAGED],
    );
  }
});

test('a scan lists a damaged account and goes on, and an import does not pass over it in silence', async () => {
  const ledger = await withDamagedAccount();
  const { alerts_raised, skipped } = await ledger.scanNames();
  assert.equal([alerts_raised, codes(skipped)], [1, DAMAGED]);
  const content = [{ entry_id: 'W2', name: 'Petrov Ivan' }];
  await refusal(ledger.importFile({ kind: 'watchlist', content }), 'STREAM_UNREADABLE');
  assert.is((await ledger.alerts({ customer_id: 'sound' })).items.length, 2);
});

test('expire and a scan do without the core projection, and the run fixes no day without it', async () => {
  const ledger = await twoOrders();
  await ledger.parts.tables.customers();
  await withDatabase(ledger.parts.settings, 'core', (db) => db.schema.dropTable('core_share_lot'));
  await refusal(ledger.parts.tables.catchUp(), 'PROJECTION_BEHIND');
  assertHas(await ledger.scanNames(), { alerts_raised: 2 });
  assert.is((await ledger.expire({ dry_run: true })).expired.length, 2);
  await seedNav(ledger, BOND, date, '1.03');
  await refusal(ledger.confirm({ date }), 'PROJECTION_BEHIND');
  assert.equal((await ledger.parts.core.catalog()).fixedDays.keys(), []);
});

test.run();
