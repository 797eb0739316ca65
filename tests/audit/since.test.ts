import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { verifyExport } from '../../src/features/audit/audit.js';
import { eventually } from '../support/eventually.js';
import { startTestApi } from '../support/http.js';
import { refusal, resultOf } from '../support/ledger.js';
import { BOND, seedCustomer, seedFunds, STOCK } from '../support/seed.js';
import { digestOf, eventsOf, exportOf, rehashed, withText, type Event } from './forgery.js';

const api = await startTestApi();
const { ledger } = api;
const funds = { from_product_id: BOND, to_product_id: STOCK };
const convert = (customer_id: string, qty: string) =>
  resultOf(ledger.trade({ customer_id, trade_type: 'convert', ...funds, qty }));
const gift = (from_customer_id: string, to_customer_id: string, qty: string) =>
  ledger.transfer({
    from_customer_id,
    to_customer_id,
    product_id: BOND,
    qty,
    reason: 'gift',
    client_request_id: qty,
  });

await seedFunds(ledger);
for (const id of ['BUSY', 'IDLE', 'GIVER']) await seedCustomer(ledger, id, [[BOND, '9000', 400]]);
await convert('IDLE', '111');
await gift('IDLE', 'BUSY', '5');
await convert('BUSY', '222');
const mistake = await convert('BUSY', '333');
const seal = await ledger.seal();
await ledger.reverse(mistake.group_id, { reason: 'A mistake' });
await convert('BUSY', '444');
await gift('GIVER', 'BUSY', '7');
const events = await eventsOf(ledger);
test.after(() => api.close());

async function checksFailed(history: Event[], since: unknown = seal) {
  const { discrepancies } = await verifyExport(exportOf(history), { since });
  return [...new Set(discrepancies.map(({ check }) => check))].sort();
}

test('only what came after the seal is counted, and the answer says what was not checked', async () => {
  const { discrepancies, notes, notes_i18n, ...counts } = await ledger.verify({ since: seal });
  assert.equal(discrepancies, []);
  // The reversal, the conversion, and the transfer's three steps.
  const expected = { events: events.length - seal.events, decisions: 5, accounts: 2, trades: 1 };
  assert.equal(counts, { ok: true, discrepancy_count: 0, ...expected });
  assert.equal(notes.length, 1);
  assert.match(notes[0], 'taken on trust');
  assert.is((await ledger.verify({ since: await ledger.seal() })).events, 0);
});

test('a wrong figure after the seal is found, though every hash is true', async () => {
  const forged = rehashed(withText(events, 'LotsDebited', '"qty":"444.00"', '"qty":"440.00"'));
  assert.equal(await checksFailed(forged), ['conservation', 'decision']);
});

test('a sealed event that was rewritten is found, in any account', async () => {
  assert.equal(await checksFailed(rehashed(withText(events, 'ConvertRequested', '111.00', '110.00'))), [
    'seal',
  ]);
  assert.equal(await checksFailed(events.slice(0, seal.events - 4)), ['seal']);
});

test('a sealed event that was altered under its old hash is found only in an account that is read', async () => {
  assert.equal(await checksFailed(withText(events, 'ConvertRequested', '222.00', '220.00')), ['chain']);
  assert.equal(await checksFailed(withText(events, 'ConvertRequested', '111.00', '110.00')), []);
});

test('a sealed decision that was moved out of its account, hashes and all, is found', async () => {
  const sealed = events.slice(0, seal.events);
  const [kept, last] = [sealed.slice(0, -4), sealed.slice(-4)];
  const inIdle = kept.filter(({ stream }) => stream === 'account-IDLE').length;
  for (const [stream, first] of [
    ['account-NOBODY', 0],
    ['account-IDLE', inIdle],
    ['account-IDLE', last[0]!.revision],
  ] as const) {
    const moved = last.map((event, index) => ({ ...event, stream, revision: first + index }));
    assert.equal(await checksFailed([...kept, ...moved]), ['chain'], stream);
  }
  // Here every stream still ends on a true event.
  const idle = kept.findLastIndex(({ stream }) => stream === 'account-IDLE');
  const hidden = sealed.map((event, index) =>
    event.stream === 'account-GIVER' && index < idle ? { ...event, stream: 'account-IDLE' } : event,
  );
  assert.equal(await checksFailed(hidden), ['chain']);
});

test('a transfer that straddles the seal is paired with its sealed steps', async () => {
  const credit = events.findLastIndex(({ type }) => type === 'SharesTransferredIn');
  const sealOf = (history: Event[]) => ({ ...seal, events: history.length, digest: digestOf(history) });
  assert.equal(await checksFailed(events, sealOf(events.slice(0, credit + 1))), []);
  const uncredited = events.toSpliced(credit, 1);
  assert.equal(await checksFailed(uncredited, sealOf(events.slice(0, credit))), ['transfer']);
});

test('a server checks since a seal that it is sent, and what is no seal is refused', async () => {
  const headers = {
    authorization: `Bearer ${await api.tokenOf(['auditor'])}`,
    'content-type': 'application/json',
  };
  const start = (since: object) =>
    fetch(`${api.url}/api/verification`, { method: 'POST', headers, body: JSON.stringify({ since }) });
  assert.equal([(await start({ events: 1 })).status, (await start(seal)).ok], [422, true]);
  await eventually(async () => assert.is(ledger.verification().result?.events, events.length - seal.events));
  assert.match((await refusal(ledger.verify({ since: {} }), 'VALIDATION_FAILED')).message, 'since');
});

test('a verification that is under way does not stand in for one with other seals', async () => {
  ledger.startVerification({ actor: 'first' }, { since: seal });
  assert.is(ledger.startVerification({ actor: 'second' }, { since: seal }).started_by, 'first');
  for (const seals of [{}, { seal }]) assert.throws(() => ledger.startVerification({}, seals), /other seals/);
  await eventually(async () => assert.is(ledger.verification().status, 'finished'));
});

test.run();
