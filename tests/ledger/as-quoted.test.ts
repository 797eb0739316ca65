import * as assert from 'uvu/assert';
import type { Dealing, TradeInput } from '../../src/domain/kinds/trade/requests.js';
import { refusal, resultOf, type TestLedger } from '../support/ledger.js';
import { convert, logPosition, redeem, scenarios, subscribe } from '../support/scenario.js';
import { BOND, CUSTOMER, seedCustomer, seedFund, seedNav, STOCK } from '../support/seed.js';

const scenario = scenarios('trades as quoted');

const seedLots = (ledger: TestLedger) =>
  seedCustomer(ledger, CUSTOMER, [
    [BOND, '30000', 100],
    [BOND, '20000', 3],
  ]);

async function quoted(ledger: TestLedger, request: TradeInput, dealing: Dealing = 'immediate') {
  return { ...request, quote_hash: (await ledger.quote(request, dealing)).quote_hash };
}

scenario('a new NAV refuses the trade, and leaves its key for the next quote', async (ledger) => {
  await seedLots(ledger);
  const request = convert('50000', { client_request_id: 'k-1' });
  const old = await quoted(ledger, request);
  await seedNav(ledger, STOCK, '2026-03-02', '1.0000');
  const position = await logPosition(ledger);
  await refusal(ledger.trade(old), 'QUOTE_CHANGED');
  assert.is(await logPosition(ledger), position);

  // The main example puts 50,784.10 into the fund, which now buys shares at 1.
  const made = await resultOf(ledger.trade(await quoted(ledger, request)));
  assert.is(made.in_qty, '50784.10');
  for (const repeat of [old, request])
    assert.equal(await ledger.trade(repeat), { result: made, replayed: true });
  assert.not.match(JSON.stringify(await ledger.groupEvents(made.group_id)), 'quote_hash');
  assert.is((await ledger.verify()).ok, true);
});

scenario('another fee, other lots or another request refuse it too', async (ledger) => {
  await seedLots(ledger);
  const [buy, sell] = [await quoted(ledger, subscribe('1000')), await quoted(ledger, redeem('20000'))];
  await refusal(ledger.trade({ ...subscribe('1001'), quote_hash: buy.quote_hash }), 'QUOTE_CHANGED');
  await refusal(ledger.placeOrder(buy), 'QUOTE_CHANGED');
  await refusal(ledger.trade({ ...buy, quote_hash: 'abc' }), 'VALIDATION_FAILED');

  // The second of these would reach the lot that is 3 days old.
  const outcomes = await Promise.allSettled([ledger.trade(sell), ledger.trade(sell)]);
  assert.equal(
    outcomes.map((it) => (it.status === 'fulfilled' ? it.value.result.status : it.reason.code)),
    ['completed', 'QUOTE_CHANGED'],
  );
  await seedFund(ledger, BOND, { nav: null, subscribe_fee_rate: '0.0100' });
  await refusal(ledger.trade(buy), 'QUOTE_CHANGED');
});

scenario('an order is held to its day and its rates, and not to its estimate', async (ledger) => {
  await seedLots(ledger);
  const [sell, buy] = [
    await quoted(ledger, redeem('100'), 'order'),
    await quoted(ledger, subscribe('1000'), 'order'),
  ];
  await seedNav(ledger, BOND, '2026-03-01', '1.1000');
  assert.is((await resultOf(ledger.placeOrder(sell))).trade_date, '2026-03-02');

  await seedFund(ledger, BOND, { nav: null, subscribe_fee_rate: '0.0100' });
  await refusal(ledger.placeOrder(buy), 'QUOTE_CHANGED');
  ledger.clock.set('2026-03-02T14:59:59');
  const late = await quoted(ledger, subscribe('1000'), 'order');
  ledger.clock.advance(1000);
  assert.match((await refusal(ledger.placeOrder(late), 'QUOTE_CHANGED')).message, 'dated 2026-03-03');
});

scenario('an unsuitable purchase is still recorded as blocked', async (ledger) => {
  await seedLots(ledger);
  const request = await quoted(ledger, convert('100'));
  await ledger.putCustomer(CUSTOMER, { risk_level: 'C1', risk_expires_at: '2999-12-31' });
  await refusal(ledger.trade(request), 'SUITABILITY_BLOCKED');
  assert.is((await ledger.alerts()).items[0]?.rules[0]?.rule, 'R-02');
});

scenario.run();
