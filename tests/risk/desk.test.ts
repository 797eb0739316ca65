import { fileURLToPath } from 'node:url';
import * as assert from 'uvu/assert';
import { riskRules } from '../../src/domain/risk/rules.js';
import { verifyExport } from '../../src/features/audit/audit.js';
import { refusal, resultOf, type TestLedger } from '../support/ledger.js';
import { assertHas, eventTypes, redeem, scenarios, subscribe } from '../support/scenario.js';
import { BOND, CUSTOMER, seedCustomer, seedNav, STOCK } from '../support/seed.js';

const scenario = scenarios('risk checks on a ledger');

async function alertOf(ledger: TestLedger, groupId: string) {
  return (await ledger.groupEvents(groupId)).find(({ type }) => type === 'RiskAlertRaised')?.data as any;
}

scenario('an order whose RISK-004 window ends after it verifies', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER);
  const { group_id } = await resultOf(ledger.placeOrder(subscribe('450000')));
  for (const time of ['10:03', '10:05']) {
    ledger.clock.set(`2026-03-02T${time}:00`);
    await ledger.trade(subscribe('450000'));
  }
  ledger.clock.set('2026-03-02T20:00:00');
  await seedNav(ledger, BOND, '2026-03-02', '1');
  await ledger.confirm({ date: '2026-03-02' });
  assert.ok((await alertOf(ledger, group_id)).rules.some((hit: any) => hit.rule === 'RISK-004'));
  assert.equal((await ledger.verify()).discrepancies, []);
});

scenario('a history in which version 0.1.0 missed such a window still verifies', async () => {
  const file = new URL('../fixtures/0.1.0/order-before-probing.jsonl', import.meta.url);
  assert.equal((await verifyExport(fileURLToPath(file))).discrepancies, []);
});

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
    await ledger.trade(subscribe('1'));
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
