import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { verifyExport } from '../../src/features/audit/audit.js';
import { refusal } from '../support/ledger.js';
import { BOND } from '../support/seed.js';
import { busyLedger } from './busy-ledger.js';
import { eventsOf, exportOf, ledgerOf, rehashed, withText, type Event } from './forgery.js';

const ledger = await busyLedger(6);
const sealed = await eventsOf(ledger);
const seal = await ledger.seal();
for (let count = 0; count < 15; count++) {
  await ledger.trade({ customer_id: 'CUST-2', trade_type: 'subscribe', product_id: BOND, amount: '10' });
}
const later = await eventsOf(ledger);
test.after(() => ledger.close());

/** Each of these is a true ledger in itself, so that only the seal can tell. */
async function againstSeal(events: Event[]) {
  const file = exportOf(rehashed(events));
  assert.equal((await verifyExport(file)).discrepancies, []);
  const { ok, discrepancies, notes } = await verifyExport(file, { seal });
  assert.not.ok(ok);
  const [, from, to] = /among events (\d+) to (\d+)/.exec(discrepancies[0]!.message)!.map(Number);
  assert.ok(to! - from! < sealed.length / 8);
  const first = events.findIndex((event, index) => event !== later[index]);
  const parted = (first < 0 ? events.length : first) + 1;
  assert.ok(from! <= parted && parted <= to!, `${parted} in ${from} to ${to}`);
  return {
    message: discrepancies[0]!.message,
    streams: discrepancies.slice(1).map((it) => it.stream),
    notes,
  };
}

test('a seal is small, and a later log still holds it', async () => {
  assert.ok(JSON.stringify(seal).length < 1000);
  assert.is(seal.events, sealed.length);
  assert.equal((await ledger.verify({ seal: JSON.parse(JSON.stringify(seal)) })).discrepancies, []);
  assert.is.not((await ledger.seal()).digest, seal.digest);
});

test('a rewritten chain fails, and its account is named', async () => {
  const { streams } = await againstSeal(withText(later, 'RiskAlertHandled', 'Another person', 'Checked'));
  assert.equal(streams, ['account-CUST-LOW']);
});

test('a removed account fails', async () => {
  const { streams, notes } = await againstSeal(later.filter(({ stream }) => stream !== 'account-CUST-LOW'));
  assert.equal(streams, []);
  assert.match(notes.join(), 'removed whole');
});

test('a shortened log fails', async () => {
  const { message } = await againstSeal(later.slice(0, sealed.length - 1));
  assert.match(message, `has ${sealed.length - 1} of ${sealed.length} sealed events`);
});

test('a damaged log is not sealed', async () => {
  const damaged = await ledgerOf(withText(sealed, 'SharesFrozen', 'Pledged', 'Lent'));
  const error = await refusal(damaged.seal(), 'STREAM_UNREADABLE');
  await damaged.close();
  assert.match(error.message, 'account CUST-3');
});

test.run();
