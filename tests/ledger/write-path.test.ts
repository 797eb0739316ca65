import Database from 'better-sqlite3';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { redemptionFeeEvents } from '../../src/domain/catalog/changes.js';
import { MAX_WAITING_JOBS } from '../../src/ledger/write-path/stream-writer.js';
import { recordedHash, encodeDecision } from '../../src/stores/log/envelope.js';
import type { EventLog } from '../../src/stores/log/event-log.js';
import { CALLER, openTestLedger, refusal, resultOf, type TestLedger } from '../support/ledger.js';
import {
  assertHas,
  convert,
  holdingOf,
  logPosition,
  redeem,
  scenarios,
  subscribe,
} from '../support/scenario.js';
import { BOND, CUSTOMER, seedCustomer, seedFund, type LotSeed } from '../support/seed.js';

const scenario = scenarios('the write path');

/** A second node on the same log, with some of the log's calls replaced. */
function nodeWith(ledger: TestLedger, overrides: Partial<EventLog> = {}, options = {}) {
  return openTestLedger({
    settings: ledger.env,
    log: { ...ledger.parts.log, close: async () => {}, ...overrides },
    ...options,
  });
}

const codes = async (calls: Promise<unknown>[]) =>
  (await Promise.allSettled(calls)).map((outcome) =>
    outcome.status === 'fulfilled' ? 'ok' : outcome.reason.code,
  );

scenario('a decision that a node first read in part counts once the rest has come', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '100', 400]]);
  await ledger.trade(redeem('60'));
  const { log } = ledger.parts;
  // A restore completes an append that was torn.
  let missing = await log.head();
  const node = await nodeWith(ledger, {
    readStream: async (...call) => (await log.readStream(...call)).filter(({ id }) => id !== missing?.id),
  });
  assert.is((await node.holdings(CUSTOMER)).items[0]?.qty, '100.00');
  missing = undefined;
  await refusal(node.trade(redeem('60')), 'INSUFFICIENT_SHARES');
  assert.is((await node.holdings(CUSTOMER)).items[0]?.qty, '40.00');
  await node.close();
});

scenario('commands that arrive together are decided in order and share one append', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '100', 400]]);
  let appends = 0;
  const node = await nodeWith(ledger, { append: (...call) => (appends++, ledger.parts.log.append(...call)) });
  assert.equal(await codes(['60', '60', '40', '1'].map((qty) => node.trade(redeem(qty)))), [
    'ok',
    'INSUFFICIENT_SHARES',
    'ok',
    'INSUFFICIENT_SHARES',
  ]);
  assert.is(appends, 1);
});

scenario('a batch above 1 MiB goes out in several appends, in order', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '1500', 400]]);
  const results = await Promise.all(
    Array.from({ length: 1500 }, (_, index) =>
      resultOf(ledger.trade(convert('1', { client_request_id: `k${index}` }))),
    ),
  );
  const { items } = await ledger.trades(CUSTOMER, { limit: 1000 });
  assert.equal(items, results.slice(500).reverse());
});

scenario("a refusal, a quote and a read all see another node's writes", async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '100', 400]]);
  const node = await nodeWith(ledger);
  await node.trade(redeem('100'));
  await ledger.trade(subscribe('103.31'));
  assertHas(await resultOf(node.trade(redeem('40'))), { actual_qty: '40.00' });
  await refusal(ledger.quote(redeem('61')), 'INSUFFICIENT_SHARES');
  await ledger.trade(redeem('10'));
  assertHas(await holdingOf(node), { qty: '50.00' });
  await seedFund(ledger, BOND, { nav: null, can_redeem: false });
  await refusal(node.trade(redeem('1')), 'PRODUCT_NOT_REDEEMABLE');
});

scenario(
  'an append that is refused leaves no trace in the cache, and no answer rests on it',
  async (ledger) => {
    await seedCustomer(
      ledger,
      CUSTOMER,
      Array.from({ length: 80 }, (): LotSeed => [BOND, '1', 400]),
    );
    let isFull = true;
    const node = await nodeWith(ledger, {
      append: async (...call) =>
        isFull ? { status: 'refused', cause: 'disk full' } : ledger.parts.log.append(...call),
    });
    const before = await node.lots(CUSTOMER);
    const attempts = [
      node.trade(convert('70', { client_request_id: 'k' })),
      node.placeOrder(redeem('5')),
      node.trade(redeem('70')),
    ];
    assert.equal(await codes(attempts), [
      'IDEMPOTENCY_UNAVAILABLE',
      'LEDGER_UNAVAILABLE',
      'LEDGER_UNAVAILABLE',
    ]);
    assert.equal(await node.lots(CUSTOMER), before);
    isFull = false;
    assertHas(await node.trade(convert('80', { client_request_id: 'k' })), { replayed: false });
  },
);

scenario('only endless conflicts reach the caller', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '100', 400]]);
  let rivals = 5;
  const append: EventLog['append'] = async (...call) => {
    if (rivals-- > 0) await ledger.trade(redeem('1'));
    return ledger.parts.log.append(...call);
  };
  const node = await nodeWith(ledger, { append }, { sleep: async () => {} });
  await node.trade(redeem('10'));
  assertHas(await holdingOf(node), { qty: '85.00' });
  rivals = Infinity;
  await refusal(node.trade(redeem('10')), 'LOT_CONFLICT');
});

scenario('a cached account is not read again, however large; one that was dropped is', async (ledger) => {
  for (const id of [CUSTOMER, 'C2', 'C3']) await seedCustomer(ledger, id, [[BOND, '100', 400]]);
  let eventsRead = 0;
  const readStream: EventLog['readStream'] = async (...call) => {
    const events = await ledger.parts.log.readStream(...call);
    // The guard asks for one event at a time.
    if (call[2] > 1) eventsRead += events.length;
    return events;
  };
  const node = await nodeWith(ledger, { readStream }, { accountCacheBytes: 100 });
  await node.trade(redeem('1'));
  eventsRead = 0;
  await node.trade(redeem('1'));
  assert.is(eventsRead, 0);
  for (const customer_id of ['C2', 'C3']) await node.trade(redeem('1', { customer_id }));
  eventsRead = 0;
  await holdingOf(node);
  assert.is(eventsRead, 0, 'accounts that are used once do not push it out');
  for (const customer_id of ['C2', 'C3']) await node.trade(redeem('1', { customer_id }));
  eventsRead = 0;
  assertHas(await holdingOf(node), { qty: '98.00' });
  assert.is(eventsRead, 8);
});

scenario('past the bound the answer is BUSY, and the queue recovers', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '100', 400]]);
  const reads = Array.from({ length: MAX_WAITING_JOBS }, () => ledger.customer(CUSTOMER));
  await refusal(ledger.trade(redeem('1')), 'BUSY');
  await Promise.all(reads);
  assertHas(await resultOf(ledger.trade(redeem('100'))), { actual_qty: '100.00' });
});

scenario('a first command that is refused records no policy', async () => {
  const empty = await openTestLedger();
  await refusal(empty.putCustomer(CUSTOMER, {}), 'VALIDATION_FAILED');
  await refusal(
    empty.parts.core.changeCatalog(CALLER, (catalog, now) => redemptionFeeEvents(catalog, BOND, [], now)),
    'PRODUCT_NOT_FOUND',
  );
  assert.is(await logPosition(empty), undefined);
  await empty.close();
});

scenario('a caller that changes an answer changes nothing in the ledger', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '1000', 400]]);
  const request = { product_id: BOND, qty: '10', reason: 'court order', client_request_id: 'k' };
  const first = await ledger.freeze(CUSTOMER, request);
  const { freeze_id } = first;
  const answers = [first, await ledger.freeze(CUSTOMER, request), ...(await ledger.freezes(CUSTOMER)).items];
  for (const answer of answers) Object.assign(answer, { qty: '500.00' });
  await ledger.release(CUSTOMER, freeze_id);
  Object.assign(await ledger.release(CUSTOMER, freeze_id), { released_at: null });
  await ledger.release(CUSTOMER, freeze_id);
  assertHas(await holdingOf(ledger), { frozen_qty: '0.00', free_qty: '1000.00' });
});

scenario('closing finishes what was accepted and refuses the rest', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '100', 400]]);
  const node = await nodeWith(ledger);
  assert.equal(await codes([node.trade(redeem('1')), node.close(), node.trade(redeem('1'))]), [
    'ok',
    'ok',
    'LEDGER_UNAVAILABLE',
  ]);
  assertHas(await holdingOf(ledger), { qty: '99.00' });
});

scenario('closing finishes bulk work that has yet to join the queue', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '1000', 400]]);
  const node = await nodeWith(ledger);
  const bulk = node.parts.core.pace(Array<string>(300).fill('1'), (qty) => node.trade(redeem(qty)));
  assert.equal(await codes([bulk, node.close()]), ['ok', 'ok']);
  assertHas(await holdingOf(ledger), { qty: '700.00' });
});

scenario('a stream with an event of an unknown type refuses commands, and others go on', async (ledger) => {
  await seedCustomer(ledger, 'C2', [[BOND, '100', 400]]);
  await seedCustomer(ledger, CUSTOMER, [[BOND, '100', 400]]);
  const last = (await ledger.parts.log.head())!;
  const header = { ...CALLER, groupId: 'G', at: '2026-03-02T02:00:00.000Z', catalogRevision: 0 };
  const { events } = encodeDecision(
    last.stream,
    { revision: last.revision, hash: recordedHash(last) },
    header,
    [{ type: 'SharesPledged', data: {} }],
  );
  await ledger.parts.log.append(last.stream, last.revision, events);
  assert.match((await refusal(ledger.trade(redeem('1')), 'STREAM_UNREADABLE')).message, 'SharesPledged');
  await ledger.trade(redeem('1', { customer_id: 'C2' }));
});

scenario('nothing is traded on an event that does not match its hash', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '100', 400]]);
  const db = new Database(join(ledger.env.LEDGER_DATA_DIR, 'events.db'));
  db.exec(
    `UPDATE runs SET events = replace(events, '"100.00"', '"900.00"') WHERE stream LIKE 'account-%'`,
  ).close();
  assert.match(
    (await refusal((await nodeWith(ledger)).trade(redeem('900')), 'STREAM_UNREADABLE')).message,
    'hash',
  );
});

scenario(
  'every node decides by the recorded policy, and one that sets another refuses to trade until it is applied',
  async (ledger) => {
    await seedCustomer(ledger, CUSTOMER, [[BOND, '100', 400]]);
    const { CONVERT_DIFF_FEE_MODE: _mode, ...unset } = ledger.env as Record<string, string>;
    const silent = await nodeWith(ledger, {}, { settings: unset });
    const differing = await nodeWith(
      ledger,
      {},
      { settings: { ...unset, CONVERT_DIFF_FEE_MODE: 'amount_diff' } },
    );
    assertHas(await resultOf(silent.trade(convert('1', { client_request_id: 'k' }))), {
      diff_fee_mode: 'rate_diff',
    });
    assert.match((await refusal(differing.trade(convert('1')), 'POLICY_MISMATCH')).message, 'policy --apply');
    assertHas(await differing.trade(convert('1', { client_request_id: 'k' })), { replayed: true });
    await differing.applyPolicy();
    assertHas(await resultOf(silent.trade(convert('1'))), { diff_fee_mode: 'amount_diff' });
    await refusal(ledger.trade(convert('1')), 'POLICY_MISMATCH');
  },
  { settings: { CONVERT_DIFF_FEE_MODE: 'rate_diff' } },
);

scenario('a data folder that cannot be used is refused by its setting', async (ledger) => {
  const settings = { LEDGER_DATA_DIR: join(ledger.env.LEDGER_DATA_DIR, 'events.db') };
  assert.match(
    (await refusal(openTestLedger({ settings }), 'LEDGER_UNAVAILABLE')).message,
    'LEDGER_DATA_DIR',
  );
});

scenario.run();
