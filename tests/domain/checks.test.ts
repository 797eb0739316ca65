import * as assert from 'uvu/assert';
import { groupIdOf } from '../../src/domain/ids.js';
import { refusal, resultOf } from '../support/ledger.js';
import {
  assertHas,
  convert,
  eventTypes,
  holdingOf,
  logPosition,
  redeem,
  scenarios,
  subscribe,
} from '../support/scenario.js';
import { BOND, CUSTOMER, seedCustomer, seedFund, seedNav, STOCK, type LotSeed } from '../support/seed.js';

const scenario = scenarios('checks');

scenario('the first failing check answers, and stores nothing', async (ledger) => {
  await seedFund(ledger, 'SHUT', { can_redeem: false, can_subscribe: false, ta_code: 'OTHER' });
  await seedFund(ledger, 'OTHER-TA', { ta_code: 'OTHER' });
  await seedFund(ledger, 'OTHER-CO', { fund_company: 'Other' });
  await seedFund(ledger, 'NO-NAV', { nav: null, risk_level: 'R5' });
  await seedFund(ledger, 'NO-FEES', { fees: null, min_redeem_qty: '10.00' });
  await seedFund(ledger, 'DEAR', { nav: '999999', risk_level: 'R5' });
  await seedCustomer(
    ledger,
    CUSTOMER,
    [
      [BOND, '100', 400],
      ['NO-FEES', '100', 400],
    ],
    { risk_level: 'C1', risk_expires_at: '2999-01-01' },
  );
  const before = await logPosition(ledger);
  const cases = [
    ['SAME_PRODUCT', 'NONE', 'NONE', '999', 'NOBODY'],
    ['CUSTOMER_NOT_FOUND', 'NONE', STOCK, '999', 'NOBODY'],
    ['PRODUCT_NOT_FOUND', 'SHUT', 'NONE', '999'],
    ['PRODUCT_NOT_REDEEMABLE', 'SHUT', STOCK, '999'],
    ['PRODUCT_NOT_SUBSCRIBABLE', BOND, 'SHUT', '999'],
    ['CROSS_ENTITY_NOT_SUPPORTED', BOND, 'OTHER-TA', '999'],
    ['CROSS_ENTITY_NOT_SUPPORTED', BOND, 'OTHER-CO', '999'],
    ['INSUFFICIENT_SHARES', BOND, 'NO-NAV', '100.01'],
    ['INSUFFICIENT_SHARES', STOCK, BOND, '1'],
    ['BELOW_MIN_QTY', 'NO-FEES', 'NO-NAV', '9.99'],
    ['NAV_NOT_READY', 'NO-FEES', 'NO-NAV', '10'],
    ['FEE_RULE_MISSING', 'NO-FEES', STOCK, '10'],
    ['BELOW_MIN_QTY', BOND, 'DEAR', '1'],
  ] as const;
  for (const [code, from_product_id, to_product_id, qty, customer_id = CUSTOMER] of cases) {
    const request = convert(qty, { from_product_id, to_product_id, customer_id });
    await refusal(ledger.trade(request), code);
    await refusal(ledger.quote(request), code);
  }
  assert.is(await logPosition(ledger), before);
});

scenario('fewer than the minimum may go if they are all the free shares', async (ledger) => {
  await seedFund(ledger, BOND, { nav: null, min_redeem_qty: '100.00' });
  await seedCustomer(ledger, CUSTOMER, [[BOND, '50', 400]]);
  await refusal(ledger.trade(redeem('49')), 'BELOW_MIN_QTY');
  assertHas(await resultOf(ledger.trade(redeem('50'))), { actual_qty: '50.00' });
});

scenario(
  'too many lots are counted truly, after a forced transfer and without a forced redemption',
  async (ledger) => {
    await seedCustomer(
      ledger,
      CUSTOMER,
      Array.from({ length: 5 }, (): LotSeed => [BOND, '10', 400]),
    );
    assert.equal((await refusal(ledger.trade(convert('40.01')), 'TOO_MANY_LOTS')).details, {
      batch_count: 5,
      max_lots: 3,
    });
    await seedFund(ledger, BOND, { nav: null, min_hold_qty: '25.00' });
    assert.equal((await refusal(ledger.trade(convert('30')), 'TOO_MANY_LOTS')).details, {
      batch_count: 5,
      max_lots: 3,
    });
    await seedFund(ledger, BOND, { nav: null, min_hold_action: 'force_redeem' });
    assertHas(await resultOf(ledger.trade(convert('30'))), { batch_count: 3, max_lots: 3 });
    assert.is(await holdingOf(ledger), undefined);
  },
  { settings: { CONVERT_BATCH_MAX_LOTS: '3' } },
);

scenario(
  'immediate trades can be switched off, and orders go on',
  async (ledger) => {
    await seedCustomer(ledger, CUSTOMER, [[BOND, '100', 400]]);
    await refusal(ledger.trade(convert('1')), 'IMMEDIATE_NOT_ALLOWED');
    assertHas(await resultOf(ledger.placeOrder(convert('1'))), { status: 'pending' });
  },
  { settings: { CONVERT_ALLOW_IMMEDIATE: 'false' } },
);

scenario('a NAV dated after the trade date is not a price', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '100', 400]]);
  await seedNav(ledger, BOND, '2026-03-03', '1.04');
  await refusal(ledger.trade(redeem('1')), 'NAV_NOT_READY');
});

scenario(
  'suitability: Cn may buy up to Rn until the assessment has expired, and may always sell',
  async (ledger) => {
    await seedCustomer(ledger, CUSTOMER, [[BOND, '100', 400]], {
      risk_level: 'C4',
      risk_expires_at: '2026-03-02',
    });
    await ledger.trade(convert('1'));
    ledger.clock.set('2026-03-03T00:00:00');
    const expired = await refusal(ledger.trade(convert('1')), 'SUITABILITY_BLOCKED');
    assertHas(expired.details, { blocked: true, rule: 'R-02', reason: 'assessment_expired' });
    await ledger.trade(redeem('1'));
    await ledger.putCustomer('NEW', { name: 'Not assessed' });
    assertHas(
      (await refusal(ledger.trade(subscribe('1', { customer_id: 'NEW' })), 'SUITABILITY_BLOCKED')).details,
      { reason: 'not_assessed' },
    );
  },
);

scenario('a block is stored once with its alert, moves no shares and leaves its key free', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '100', 400]], {
    risk_level: 'C3',
    risk_expires_at: '2999-01-01',
  });
  const request = convert('10', { client_request_id: 'k' });
  const groupId = groupIdOf(request as never);
  const before = await logPosition(ledger);
  await refusal(ledger.quote(request), 'SUITABILITY_BLOCKED');
  assert.is(await logPosition(ledger), before);
  await refusal(ledger.trade(request), 'SUITABILITY_BLOCKED');
  await refusal(ledger.trade(request), 'SUITABILITY_BLOCKED');
  assert.equal(await eventTypes(ledger, groupId), ['TradeBlocked', 'RiskAlertRaised']);
  assertHas(await ledger.group(groupId), { status: 'blocked' });
  assertHas(await holdingOf(ledger), { qty: '100.00' });

  await ledger.putCustomer(CUSTOMER, { risk_level: 'C4', risk_expires_at: '2999-01-01' });
  assertHas(await ledger.trade(request), { replayed: false });
  assertHas(await ledger.trade(request), { replayed: true });
  assertHas(await ledger.group(groupId), { status: 'completed', actual_qty: '10.00' });
});

scenario('an assessment dated before the stored one is passed over', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [], {
    risk_level: 'C2',
    risk_expires_at: '2027-01-01',
    assessed_at: '2026-01-01',
  });
  const customer = await ledger.putCustomer(CUSTOMER, {
    name: 'Renamed',
    risk_level: 'C5',
    risk_expires_at: '2028-01-01',
    assessed_at: '2025-12-31',
  });
  assert.equal(customer, {
    customer_id: CUSTOMER,
    name: 'Renamed',
    risk_level: 'C2',
    risk_expires_at: '2027-01-01',
    assessed_at: '2026-01-01',
  });
});

scenario('a quantity that is not a plain decimal of two places is refused by name', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '5000', 400]]);
  for (const qty of [
    '1e3',
    '0x10',
    'NaN',
    '1.001',
    '0',
    '-1',
    '',
    ' 1',
    '1,000',
    '１',
    '1000000000000',
    1e21,
    0.1 + 0.2,
    null,
    true,
    ['1'],
  ]) {
    assert.match(
      (await refusal(ledger.trade(convert(qty as string)), 'VALIDATION_FAILED')).message,
      /^qty: /,
    );
  }
  assert.match(
    (await refusal(ledger.trade(convert('1', { quantity: 1 })), 'VALIDATION_FAILED')).message,
    /^quantity: /,
  );
  await refusal(ledger.trade(redeem('1', { amount: '1' })), 'VALIDATION_FAILED');
  assertHas(await holdingOf(ledger), { qty: '5000.00' });
});

scenario('the machine’s time zone changes nothing', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '100', '2026-02-24']]);
  const zone = process.env.TZ;
  for (const [time, trade_date, hold_days] of [
    ['2026-03-02T23:59:59', '2026-03-02', 6],
    ['2026-03-03T00:00:00', '2026-03-03', 7],
  ] as const) {
    for (const TZ of ['UTC', 'America/Los_Angeles', 'Pacific/Kiritimati', 'Asia/Shanghai']) {
      process.env.TZ = TZ;
      ledger.clock.set(time);
      const result = await resultOf(ledger.trade(redeem('1')));
      assert.equal([result.trade_date, result.lot_breakdown![0]!.hold_days], [trade_date, hold_days]);
      assertHas(await ledger.quote(redeem('1'), 'order'), { trade_date: '2026-03-03' });
    }
  }
  if (zone === undefined) delete process.env.TZ;
  else process.env.TZ = zone;
});

scenario('an old assessment cannot replace a newer one, and none is dated in the future', async (ledger) => {
  const old = { risk_level: 'C5', risk_expires_at: '2027-01-01', assessed_at: '2026-01-01' } as const;
  await seedCustomer(ledger, CUSTOMER, [], old);
  await ledger.putCustomer(CUSTOMER, { risk_level: 'C1', risk_expires_at: '2027-03-01' });
  assertHas(await ledger.putCustomer(CUSTOMER, old), { risk_level: 'C1', assessed_at: '2026-03-02' });
  await refusal(ledger.putCustomer(CUSTOMER, { ...old, assessed_at: '2062-01-01' }), 'VALIDATION_FAILED');
});

scenario('an old customers file cannot bring back a rating that an undated one lowered', async (ledger) => {
  const load = (rating: object) =>
    ledger.importFile({ kind: 'customers', content: [{ customer_id: CUSTOMER, name: 'A', ...rating }] });
  const old = { risk_level: 'C5', risk_expires_at: '2027-01-01', assessed_at: '2026-01-01' };
  await load(old);
  await load({ risk_level: 'C1', risk_expires_at: '2027-03-01' });
  await load(old);
  assertHas(await ledger.customer(CUSTOMER), { risk_level: 'C1', assessed_at: '2026-03-02' });
});

scenario.run();
