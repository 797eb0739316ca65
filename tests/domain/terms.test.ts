import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { assertHas, at, BOND, customer, fund, given, minutesLater, redeem, trade } from './spec/index.js';

const bondTerms = (change: object) => fund(BOND, { nav: null, ...change });

test('dated terms apply from the start of their day', () => {
  given(
    customer([BOND, '1000', 400]),
    bondTerms({ can_redeem: false, effectiveFrom: '2026-03-04' }),
    bondTerms({ can_redeem: true, effectiveFrom: '2026-03-05' }),
    at('2026-03-03T23:59:59'),
  )
    .when(trade(redeem('1')))
    .thenResult({ status: 'completed' })
    .given(at('2026-03-04T00:00:00'))
    .when(trade(redeem('1')))
    .thenRefused('PRODUCT_NOT_REDEEMABLE')
    .given(at('2026-03-05T00:00:00'))
    .when(trade(redeem('1')))
    .thenResult({ status: 'completed' });
});

test("undated terms govern at once, even where the importer's clock ran ahead", () => {
  given(customer([BOND, '1000', 400]), minutesLater(1), bondTerms({ can_redeem: false }), minutesLater(-1))
    .when(trade(redeem('1')))
    .thenRefused('PRODUCT_NOT_REDEEMABLE')
    .given(bondTerms({ can_redeem: true }))
    .when(trade(redeem('1')))
    .thenResult({ status: 'completed' });
});

test('a term that a dated change fills in later no longer follows a suspension', () => {
  const dated = { subscribe_fee_rate: '0.0010', effectiveFrom: '2026-04-01' };
  const spec = given(bondTerms(dated), bondTerms({ ...dated, can_subscribe: true }));
  const before = spec.catalog.revision;
  assert.is(spec.given(bondTerms({ ...dated, can_subscribe: true })).catalog.revision, before);
  assertHas(spec.given(bondTerms({ can_subscribe: false })).terms(BOND), { can_subscribe: false });
  assertHas(spec.given(at('2026-04-01T00:00:00')).terms(BOND), { can_subscribe: true });
});

test('a change dated next month follows a suspension in the terms that it left empty, and only in those', () => {
  const spec = given(
    bondTerms({ subscribe_fee_rate: '0.0010', can_redeem: true, effectiveFrom: '2026-04-01' }),
    bondTerms({ can_subscribe: false, can_redeem: false }),
    at('2026-04-01T00:00:00'),
  );
  assertHas(spec.terms(BOND), { subscribe_fee_rate: '0.0010', can_subscribe: false, can_redeem: true });
});

test('a change dated today applies after an undated one of this morning', () => {
  const spec = given(
    bondTerms({ min_hold_qty: '5.00' }),
    minutesLater(1),
    bondTerms({ can_redeem: false, effectiveFrom: '2026-03-02' }),
  );
  assertHas(spec.terms(BOND), { min_hold_qty: '5.00', can_redeem: false });
});

test.run();
