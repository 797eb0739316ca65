import { fileURLToPath } from 'node:url';
import * as assert from 'uvu/assert';
import { verifyExport } from '../../src/features/audit/audit.js';
import type { TradeInput } from '../../src/domain/account/requests.js';
import { riskRules } from '../../src/domain/risk/rules.js';
import { refusal, resultOf, type TestLedger } from '../support/ledger.js';
import { assertHas, convert, eventTypes, redeem, scenarios, subscribe } from '../support/scenario.js';
import { BOND, CUSTOMER, seedCustomer, seedFund, seedNav, STOCK } from '../support/seed.js';

const scenario = scenarios('risk rules');
const MINUTE = 60_000;

async function alertOf(ledger: TestLedger, groupId: string) {
  const alerts = (await ledger.groupEvents(groupId)).filter(({ type }) => type === 'RiskAlertRaised');
  assert.ok(alerts.length <= 1);
  return alerts[0]?.data as any;
}

/** What one rule observed on a trade, or undefined if it did not fire. */
async function observed(ledger: TestLedger, rule: string, request: TradeInput) {
  const alert = await alertOf(ledger, (await resultOf(ledger.trade(request))).group_id);
  return alert?.rules.find((hit: any) => hit.rule === rule)?.observed;
}

scenario('RISK-001 fires on a leg of 500,000, and one alert lists every rule and leg', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER);
  assert.is(await observed(ledger, 'RISK-001', subscribe('499999.99')), undefined);
  assert.is(await observed(ledger, 'RISK-001', subscribe('500000')), '500000.00');
  await seedCustomer(ledger, 'C2', [[BOND, '500000', 400]]);
  const result = await resultOf(ledger.trade(convert('500000', { customer_id: 'C2' })));
  const alert = await alertOf(ledger, result.group_id);
  assert.equal(alert.rules, [
    { rule: 'RISK-001', observed: '515000.00', threshold: '500000.00' },
    { rule: 'RISK-002', observed: '515000.00', threshold: '500000.00' },
    { rule: 'RISK-006', observed: '1.0000', threshold: '0.8000' },
  ]);
  assert.equal(
    alert.legs.map((leg: any) => [leg.trade_id, leg.trade_type, leg.amount]),
    [
      [result.out_trade_id, 'redeem', '515000.00'],
      [result.in_trade_id, 'subscribe', result.in_amount],
    ],
  );
  assert.not.match(JSON.stringify(result), /RISK|alert/i);
});

scenario('RISK-002 counts a conversion once, and fires once a day', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '300000', 400]]);
  assert.is(await observed(ledger, 'RISK-002', convert('300000')), undefined);
  assert.is(await observed(ledger, 'RISK-002', subscribe('190999.99')), undefined);
  assert.is(await observed(ledger, 'RISK-002', subscribe('0.01')), '500000.00');
  assert.is(await observed(ledger, 'RISK-002', subscribe('1')), undefined);
  ledger.clock.set('2026-03-03T00:00:00');
  assert.is(await observed(ledger, 'RISK-002', subscribe('499999')), undefined);
  assert.is(await observed(ledger, 'RISK-002', subscribe('1')), '500000.00');
});

scenario('RISK-003 fires on the third leg in a fund, once a day for each fund', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '1000', 400]]);
  const seen = [];
  for (const request of [redeem('1'), convert('1'), convert('1'), redeem('1'), convert('1'), convert('1')]) {
    seen.push(
      (await alertOf(ledger, (await resultOf(ledger.trade(request))).group_id))?.rules.map(
        (hit: any) => hit.product_id,
      ),
    );
  }
  assert.equal(seen, [undefined, undefined, [BOND], undefined, [STOCK], undefined]);
});

scenario(
  'RISK-004 needs three legs just under large within five minutes, this trade’s among them',
  async (ledger) => {
    await seedCustomer(ledger, CUSTOMER);
    const after = (minutes: number, amount: string) => (
      ledger.clock.advance(minutes * MINUTE),
      observed(ledger, 'RISK-004', subscribe(amount))
    );
    for (const [minutes, amount] of [
      [0, '400000'],
      [3, '499999.99'],
      [0, '500000'],
      [0, '399999.99'],
      [2.1, '450000'],
    ] as const) {
      assert.is(await after(minutes, amount), undefined);
    }
    assert.is(await after(2, '450000'), '3');
    assert.is(await after(0, '1'), undefined);
  },
);

scenario('RISK-004 times an order by when it was placed', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER);
  const groups = [];
  for (const minutes of [0, 10, 1, 1]) {
    ledger.clock.advance(minutes * MINUTE);
    groups.push((await resultOf(ledger.placeOrder(subscribe('400000')))).group_id);
  }
  ledger.clock.set('2026-03-02T20:00:00');
  await seedNav(ledger, BOND, '2026-03-02', '1');
  await ledger.confirm({ date: '2026-03-02' });
  const alerts = await Promise.all(groups.map((groupId) => alertOf(ledger, groupId)));
  assert.equal(
    alerts.map((alert) => alert?.rules.map((hit: any) => hit.rule)),
    [undefined, ['RISK-002'], ['RISK-003'], ['RISK-004']],
  );
});

scenario('RISK-004 counts the legs that follow an order within the window', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER);
  const groups = [];
  for (const minutes of [0, 1]) {
    ledger.clock.advance(minutes * MINUTE);
    groups.push((await resultOf(ledger.placeOrder(subscribe('450000')))).group_id);
  }
  // At 10:04 and 10:06. Only the second order is within five minutes of both.
  for (const minutes of [3, 2]) {
    ledger.clock.advance(minutes * MINUTE);
    assert.is(await observed(ledger, 'RISK-004', subscribe('450000')), undefined);
  }
  ledger.clock.set('2026-03-02T20:00:00');
  await seedNav(ledger, BOND, '2026-03-02', '1');
  await ledger.confirm({ date: '2026-03-02' });
  const alerts = await Promise.all(groups.map((groupId) => alertOf(ledger, groupId)));
  assert.equal(
    alerts.map((alert) => alert?.rules.find((hit: any) => hit.rule === 'RISK-004')?.observed),
    [undefined, '3'],
  );
  assert.equal((await ledger.verify()).discrepancies, []);
});

scenario('a history in which version 0.1.0 missed such a window still verifies', async () => {
  const file = new URL('../fixtures/0.1.0/order-before-probing.jsonl', import.meta.url);
  assert.equal((await verifyExport(fileURLToPath(file))).discrepancies, []);
});

scenario('RISK-005 fires on a large entry after three small ones', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '1000', 400]]);
  for (const request of [convert('1'), subscribe('10000'), subscribe('10000.01')])
    await ledger.trade(request);
  assert.is(await observed(ledger, 'RISK-005', subscribe('500000')), undefined);
  await ledger.trade(redeem('1'));
  assert.is(await observed(ledger, 'RISK-005', subscribe('499999')), undefined);
  assert.is(await observed(ledger, 'RISK-005', subscribe('500000')), '3');
});

scenario(
  'RISK-006 fires when a purchase leaves 80% of at least 100,000 in R4 and R5 funds',
  async (ledger) => {
    await seedFund(ledger, 'SAFE', { subscribe_fee_rate: '0.0000' });
    await seedFund(ledger, 'WILD', { subscribe_fee_rate: '0.0000', risk_level: 'R5' });
    const buy = (customer_id: string, amount: string, product_id = 'WILD') =>
      observed(ledger, 'RISK-006', subscribe(amount, { customer_id, product_id }));
    await seedCustomer(ledger, 'C1', [['SAFE', '30000', 400]]);
    assert.is(await buy('C1', '119999.99'), undefined);
    assert.is(await buy('C1', '0.01'), '0.8000');
    assert.is(await buy('C1', '1000'), undefined);
    await seedCustomer(ledger, 'C2');
    assert.is(await buy('C2', '99999.99'), undefined);
    assert.is(await buy('C2', '1', 'SAFE'), undefined);
    assert.is(await buy('C2', '1'), '1.0000');
  },
);

const failures: unknown[] = [];

scenario(
  'rules that throw are recorded with the trade, which stands even if the hook fails too',
  async (ledger) => {
    await seedCustomer(ledger, CUSTOMER, [[BOND, '100', 400]]);
    const { group_id, status } = await resultOf(ledger.trade(redeem('1'), { traceId: 't-1' }));
    assert.is(status, 'completed');
    assert.equal(await eventTypes(ledger, group_id), [
      'RedeemRequested',
      'LotsDebited',
      'RedeemCompleted',
      'RiskCheckFailed',
    ]);
    assert.equal(failures, [['rules are broken', { customer_id: CUSTOMER, group_id, trace_id: 't-1' }]]);
  },
  {
    riskRules: () => {
      throw new Error('rules are broken');
    },
    onError: async (error, failure) => {
      failures.push([error.message, failure]);
      throw new Error('so is the hook');
    },
  },
);

let rulesAreBroken = false;

scenario(
  'a check that is repaired on a later day does not repeat what fires once a day',
  async (ledger) => {
    await seedCustomer(ledger, CUSTOMER);
    await ledger.trade(subscribe('300000'));
    rulesAreBroken = true;
    const { group_id } = await resultOf(ledger.trade(subscribe('300000')));
    rulesAreBroken = false;
    assert.is(await observed(ledger, 'RISK-002', subscribe('1')), '600001.00');
    ledger.clock.set('2026-03-03T10:00:00');
    await ledger.trade(subscribe('1'));
    await ledger.repair(group_id);
    assert.is((await eventTypes(ledger, group_id)).at(-1), 'RiskCheckPassed');
  },
  {
    riskRules: (...call) => {
      if (rulesAreBroken) throw new Error('rules are broken');
      return riskRules(...call);
    },
  },
);

scenario('an alert is handled once, by someone and for a reason, and the profile follows', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER);
  const level = async () => (await ledger.profile(CUSTOMER)).level;
  const raise = async () =>
    (await alertOf(ledger, (await resultOf(ledger.trade(subscribe('500000')))).group_id)).alert_id;
  assert.is(await level(), 'normal');
  const first = await raise();
  assert.is(await level(), 'watch');
  await ledger.handleAlert(first, { decision: 'dismissed', note: 'a known bonus' }, { actor: 'officer' });
  await refusal(ledger.handleAlert(first, { decision: 'confirmed', note: 'again' }), 'STATE_CONFLICT');
  await refusal(ledger.handleAlert('ALT-X-0', { decision: 'confirmed', note: 'n' }), 'ALERT_NOT_FOUND');
  assert.is(await level(), 'normal');
  await ledger.handleAlert(await raise(), { decision: 'confirmed', note: 'unexplained' });
  assert.is(await level(), 'high');
  const { items } = await ledger.alerts({ status: 'dismissed' });
  assert.is(items.length, 1);
  assertHas(items[0], { alert_id: first, handled_by: 'officer', note: 'a known bonus' });
});

scenario('a suitability check says what a trade would meet', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [], { risk_level: 'C2', risk_expires_at: '2999-01-01' });
  assertHas(await ledger.checkSuitability({ customer_id: CUSTOMER, product_id: BOND }), {
    suitable: true,
    reason: null,
  });
  assertHas(await ledger.checkSuitability({ customer_id: CUSTOMER, product_id: STOCK }), {
    suitable: false,
    reason: 'risk_level_too_high',
  });
  assert.equal((await ledger.alerts()).items, []);
});

scenario.run();
