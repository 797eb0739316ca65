import * as assert from 'uvu/assert';
import { eventsOf } from '../audit/forgery.js';
import { openTestLedger, refusal, resultOf, type TestLedger } from '../support/ledger.js';
import { assertHas, redeem, scenarios, subscribe } from '../support/scenario.js';
import { BOND, CUSTOMER, seedCustomer, seedFund, seedNav } from '../support/seed.js';

const scenario = scenarios('clocks');

const NOW = '2026-03-02T10:00:00';
const FAST = '2026-04-01T10:00:00';
const flatFee = (rate: string) => [{ min_hold_days: 0, max_hold_days: null, rate }];

function importAt(ledger: TestLedger, time: string, terms: Parameters<typeof seedFund>[2]) {
  ledger.clock.set(time);
  return seedFund(ledger, BOND, { nav: null, fees: null, ...terms });
}

async function confirmed(ledger: TestLedger, groupId: string) {
  ledger.clock.set('2026-03-02T20:00:00');
  await seedNav(ledger, BOND, '2026-03-02', '1');
  await ledger.confirm({ date: '2026-03-02' });
  assert.equal((await ledger.verify()).discrepancies, []);
  return ledger.group(groupId);
}

scenario('a suspension wins over terms that a fast clock imported before it', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER);
  const { group_id } = await resultOf(ledger.placeOrder(subscribe('100')));
  await importAt(ledger, FAST, { name: 'Renamed' });
  await importAt(ledger, NOW, { can_subscribe: false });
  await refusal(ledger.placeOrder(subscribe('100')), 'PRODUCT_NOT_SUBSCRIBABLE');
  assertHas(await confirmed(ledger, group_id), { status: 'failed', error_code: 'PRODUCT_NOT_SUBSCRIBABLE' });
});

scenario('a suspension that a fast clock imported stops orders at once', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER);
  await importAt(ledger, FAST, { can_subscribe: false });
  ledger.clock.set(NOW);
  await refusal(ledger.placeOrder(subscribe('100')), 'PRODUCT_NOT_SUBSCRIBABLE');
});

for (const effectiveFrom of [undefined, '2026-03-02']) {
  scenario(`a later fee wins too, ${effectiveFrom ? 'dated' : 'undated'}`, async (ledger) => {
    await seedCustomer(ledger, CUSTOMER, [[BOND, '1000', 10]]);
    await importAt(ledger, FAST, { fees: flatFee('0.0200') });
    await importAt(ledger, NOW, { fees: flatFee('0.0300'), effectiveFrom });
    const { group_id } = await resultOf(ledger.placeOrder(redeem('1000')));
    assertHas(await confirmed(ledger, group_id), { redeem_fee: '30.00' });
  });
}

scenario('an import under a slow clock brings no older terms back', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER);
  await importAt(ledger, NOW, { name: 'Dated', effectiveFrom: '2026-02-25' });
  await importAt(ledger, NOW, { can_subscribe: false });
  await importAt(ledger, '2026-02-01T10:00:00', { can_subscribe: false, fees: flatFee('0.0100') });
  ledger.clock.set(NOW);
  await refusal(ledger.placeOrder(subscribe('100')), 'PRODUCT_NOT_SUBSCRIBABLE');
});

scenario('an assessment wins over one that a fast clock dated ahead', async (ledger) => {
  const rated = (risk_level, assessed_at?) => ({ risk_level, risk_expires_at: '2030-01-01', assessed_at });
  await seedCustomer(ledger, CUSTOMER, [], rated('C3', '2026-01-05'));
  ledger.clock.set(FAST);
  await ledger.putCustomer(CUSTOMER, rated('C5'));
  ledger.clock.set(NOW);
  assertHas(await ledger.putCustomer(CUSTOMER, rated('C2', '2026-03-02')), { risk_level: 'C2' });
  assertHas(await resultOf(ledger.trade(subscribe('100'))), { trade_date: '2026-03-02' });
  assert.equal((await ledger.verify()).discrepancies, []);
});

scenario('a node that is behind over midnight does not sell before the purchase', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER);
  const slow = await openTestLedger({ settings: ledger.env });
  ledger.clock.set('2026-03-11T00:10:00');
  slow.clock.set('2026-03-10T23:50:00');
  await ledger.trade(subscribe('300000'));
  const sale = await resultOf(slow.trade(redeem('250000')));
  await slow.close();
  assert.is(sale.trade_date, '2026-03-11');
  assert.equal((await ledger.holdings(CUSTOMER, { as_of: '2026-03-10' })).items, []);
  assert.equal((await ledger.report({ from: '2026-03-10', to: '2026-03-10' })).funds, []);
  // 300,000 in and 250,000 × 1.03 out.
  const [alert] = (await ledger.alerts({ rule: 'RISK-002' })).items;
  assertHas(
    alert?.rules.find(({ rule }) => rule === 'RISK-002'),
    { observed: '557500.00' },
  );
  const times = (await eventsOf(ledger)).flatMap((event) =>
    event.stream === `account-${CUSTOMER}` ? JSON.parse(event.metadata).at : [],
  );
  assert.equal(times, times.toSorted());
  assert.equal((await ledger.verify()).discrepancies, []);
});

scenario('more than a day behind, it refuses the trade and still takes a freeze', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER);
  ledger.clock.set(FAST);
  const request = subscribe('1000', { client_request_id: 'first' });
  await ledger.trade(request);
  ledger.clock.set(NOW);
  for (const deal of [ledger.trade, ledger.placeOrder, ledger.quote])
    await refusal(deal(redeem('10')), 'CLOCK_BEHIND');
  assert.ok((await ledger.trade(request)).replayed);
  assertHas(await ledger.freeze(CUSTOMER, { product_id: BOND, qty: '5', reason: 'court' }), {
    frozen_at: '2026-04-01T02:00:00.000Z',
  });
});

scenario('a node says when its clock is far from the log’s, in either direction', async (ledger) => {
  const fast = await openTestLedger({ settings: ledger.env });
  fast.clock.set('2026-03-02T10:20:00');
  const skews = async () => [
    (await ledger.status()).clock_skew_seconds,
    (await fast.status()).clock_skew_seconds,
  ];
  assert.equal(await skews(), [0, 0], 'an idle log proves nothing');
  await seedCustomer(ledger, 'A');
  assert.equal(await skews(), [0, 1200]);
  await seedCustomer(fast, 'B');
  await seedCustomer(ledger, 'C');
  assert.equal(await skews(), [-1200, 1200]);
  const { ok, problems } = await ledger.status();
  await fast.close();
  assert.not(ok);
  assert.match(problems.join(), '20 minutes behind');
});

scenario.run();
