import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { assertHas } from '../support/assert-has.js';
import { BOND, seedCalendar, seedCustomer, seedFund, seedNav } from '../support/seed.js';
import { openImporting, type ImportingLedger } from './support.js';

// MANY has 7,200 lots of one share. Leaving fewer than 7,200 forces the rest out, which takes several appends.
// So does adjusting them all: with the longest id and a lock, each takes 155 bytes of that event.
const LOTS = 7200;
const SALE = { customer_id: 'MANY', trade_type: 'redeem', product_id: BOND, qty: '1' } as const;

let ledger: ImportingLedger;
const head = async () => (await ledger.parts.log.head())?.position;

test.before(async () => {
  ledger = await openImporting();
  await seedFund(ledger, BOND, { min_hold_qty: `${LOTS}.00`, min_hold_action: 'force_redeem' });
  await seedCalendar(ledger);
  await seedCustomer(ledger, 'MANY');
  const lot = {
    customer_id: 'MANY',
    product_id: BOND,
    qty: '1',
    cost_amount: '1',
    confirmed_at: '2025-01-02',
    unlocks_on: '2025-07-02',
  };
  const content = Array.from({ length: LOTS }, (_, index) => ({
    ...lot,
    lot_id: String(index).padStart(32, 'L'),
  }));
  await ledger.importFile({ kind: 'lots', content });
});
test.after(() => ledger.close());

test('a row too large for one append passes its dry run, which stores nothing', async () => {
  const before = await head();
  const text = `adjustment_id,customer_id,product_id,qty,date,reason
A2,MANY,${BOND},-${LOTS},2026-03-02,A transfer`;
  assertHas(await ledger.load('adjustments', text, { dryRun: true }), { changed: 1 });
  assert.is((await ledger.quote(SALE)).forced_redeem?.qty, '7199.00');
  assert.is(await head(), before);
});

test('an order too large for one append is confirmed, in the dry run as in the run', async () => {
  await ledger.placeOrder(SALE);
  ledger.clock.set('2026-03-02T20:00:00');
  await seedNav(ledger, BOND, '2026-03-02', '1');
  for (const dry_run of [true, false])
    assertHas(await ledger.confirm({ date: '2026-03-02', dry_run }), { confirmed: 1, pending: [] });
  assert.equal((await ledger.lots('MANY')).items, []);
  assert.ok((await ledger.logged()).some(({ type }) => type === 'LotsListed'));
});

test.run();
