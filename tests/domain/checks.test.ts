import { test } from 'uvu';
import * as assert from 'uvu/assert';
import {
  assertHas,
  at,
  BOND,
  convert,
  customer,
  fund,
  given,
  nav,
  order,
  policy,
  putCustomer,
  redeem,
  refusalOf,
  STOCK,
  subscribe,
  trade,
  type LotSeed,
} from './spec/index.js';

test('the first failing check answers, for a trade and for its quote', () => {
  const nobody = given();
  const holder = given(
    fund('SHUT', { can_redeem: false, can_subscribe: false, ta_code: 'OTHER' }),
    fund('OTHER-TA', { ta_code: 'OTHER' }),
    fund('OTHER-CO', { fund_company: 'Other' }),
    fund('NO-NAV', { nav: null, risk_level: 'R5' }),
    fund('NO-FEES', { fees: null, min_redeem_qty: '10.00' }),
    fund('DEAR', { nav: '999999', risk_level: 'R5' }),
    customer([BOND, '100', 400], ['NO-FEES', '100', 400]),
    putCustomer({ risk_level: 'C1', risk_expires_at: '2999-01-01' }),
  );
  const cases = [
    ['SAME_PRODUCT', 'NONE', 'NONE', '999', nobody],
    ['CUSTOMER_NOT_FOUND', 'NONE', STOCK, '999', nobody],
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
  for (const [code, from_product_id, to_product_id, qty, spec = holder] of cases) {
    const request = convert(qty, { from_product_id, to_product_id });
    spec.when(trade(request)).thenRefused(code);
    refusalOf(() => spec.quote(request), code);
  }
  assert.equal(holder.account, holder.refolded());
});

test('fewer than the minimum may go if they are all the free shares', () => {
  given(fund(BOND, { nav: null, min_redeem_qty: '100.00' }), customer([BOND, '50', 400]))
    .when(trade(redeem('49')))
    .thenRefused('BELOW_MIN_QTY')
    .when(trade(redeem('50')))
    .thenResult({ actual_qty: '50.00' });
});

test('too many lots are counted truly, after a forced transfer and without a forced redemption', () => {
  const spec = given(
    policy({ CONVERT_BATCH_MAX_LOTS: '3' }),
    customer(...Array<LotSeed>(5).fill([BOND, '10', 400])),
  )
    .when(trade(convert('40.01')))
    .thenRefused('TOO_MANY_LOTS', { batch_count: 5, max_lots: 3 })
    .given(fund(BOND, { nav: null, min_hold_qty: '25.00' }))
    .when(trade(convert('30')))
    .thenRefused('TOO_MANY_LOTS', { batch_count: 5, max_lots: 3 })
    .given(fund(BOND, { nav: null, min_hold_action: 'force_redeem' }))
    .when(trade(convert('30')))
    .thenResult({ batch_count: 3, max_lots: 3 });
  assert.is(spec.holding(), undefined);
});

test('immediate trades can be switched off, and orders go on', () => {
  given(policy({ CONVERT_ALLOW_IMMEDIATE: 'false' }), customer([BOND, '100', 400]))
    .when(trade(convert('1')))
    .thenRefused('IMMEDIATE_NOT_ALLOWED')
    .when(order(convert('1')))
    .thenResult({ status: 'pending' });
});

test('a NAV dated after the trade date is not a price', () => {
  given(customer([BOND, '100', 400]), nav(BOND, '2026-03-03', '1.04'))
    .when(trade(redeem('1')))
    .thenRefused('NAV_NOT_READY');
});

test('a trade under a used key changes nothing', () => {
  const first = trade(convert('10'));
  given(customer([BOND, '100', 400]), first)
    .when(first)
    .then([]);
});

test('suitability: Cn may buy up to Rn until the assessment has expired, and may always sell', () => {
  const unsuitability = {
    reason: 'assessment_expired',
    product_id: STOCK,
    product_risk_level: 'R4',
    customer_risk_level: 'C4',
  };
  const spec = given(
    customer([BOND, '100', 400]),
    putCustomer({ risk_level: 'C4', risk_expires_at: '2026-03-02' }),
  )
    .when(trade(convert('1')))
    .thenResult({ status: 'completed' })
    .given(at('2026-03-03T00:00:00'))
    .when(trade(convert('1')))
    .then([['TradeBlocked', { unsuitability }], 'RiskAlertRaised'])
    .when(trade(redeem('1')))
    .thenResult({ status: 'completed' });
  const { details } = refusalOf(() => spec.quote(convert('1')), 'SUITABILITY_BLOCKED');
  assertHas(details, { blocked: true, rule: 'R-02', reason: 'assessment_expired' });
});

test('suitability: a customer who is not assessed may buy nothing', () => {
  const attempt = given(putCustomer({ name: 'Not assessed' })).when(trade(subscribe('1')));
  assertHas(attempt.dataOf('TradeBlocked')[0].unsuitability, { reason: 'not_assessed' });
});

test('a block is recorded once with its alert, moves no shares and leaves its key free', () => {
  const attempt = trade(convert('10'));
  const rules = [{ rule: 'R-02', observed: 'R4', threshold: 'C3', product_id: STOCK }];
  const spec = given(
    customer([BOND, '100', 400]),
    putCustomer({ risk_level: 'C3', risk_expires_at: '2999-01-01' }),
  )
    .when(attempt)
    .then(['TradeBlocked', ['RiskAlertRaised', { rules }]])
    .when(attempt)
    .thenRefused('SUITABILITY_BLOCKED');
  assertHas(spec.holding(), { qty: '100.00' });
  spec
    .given(putCustomer({ risk_level: 'C4', risk_expires_at: '2999-01-01' }))
    .when(attempt)
    .thenResult({ status: 'completed', actual_qty: '10.00' })
    .when(attempt)
    .then([]);
});

test('the machine’s time zone changes nothing', () => {
  const spec = given(customer([BOND, '100', '2026-02-24']));
  const zone = process.env.TZ;
  for (const [time, trade_date, hold_days] of [
    ['2026-03-02T23:59:59', '2026-03-02', 6],
    ['2026-03-03T00:00:00', '2026-03-03', 7],
  ] as const) {
    for (const TZ of ['UTC', 'America/Los_Angeles', 'Pacific/Kiritimati', 'Asia/Shanghai']) {
      process.env.TZ = TZ;
      const { result } = spec.given(at(time)).when(trade(redeem('1')));
      assert.equal([result.trade_date, result.lot_breakdown![0]!.hold_days], [trade_date, hold_days]);
      assertHas(spec.quote(redeem('1'), 'order'), { trade_date: '2026-03-03' });
    }
  }
  if (zone === undefined) delete process.env.TZ;
  else process.env.TZ = zone;
});

test.run();
