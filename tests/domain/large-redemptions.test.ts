import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { familyDay } from '../../src/domain/catalog/dealing-day.js';
import { decimal } from '../../src/domain/decimal.js';
import {
  assertHas,
  at,
  BOND,
  cancel,
  confirm,
  convert,
  customer,
  dayClosed,
  freeze,
  fund,
  given,
  order,
  redeem,
  refusalOf,
  rulesVersion,
  STOCK,
} from './spec/index.js';

const holder = customer([BOND, '1000', 400]);
const closedAt = (date: string, ratio?: string) =>
  dayClosed(date, { [BOND]: '1', [STOCK]: '1' }, { [BOND]: ratio! });
const restOf = ({ result }) => ({ groupId: result.deferred_to });

/** A day of BOND, which has 1,000 shares. */
function dayOf(sharesOut: string, sharesIn: string, ratio?: string, { force = false, terms = {} } = {}) {
  const { catalog } = given(fund(BOND, { nav: null, ...terms }));
  const figures = {
    outstanding: decimal('1000'),
    sharesOut: decimal(sharesOut),
    sharesIn: decimal(sharesIn),
  };
  return familyDay(
    catalog,
    '2026-03-02',
    [{ productId: BOND, nav: '1.0000', hasOrders: true, ratio, ...figures }],
    force,
  )[0];
}

test('a day is large only if its net redemption exceeds the threshold', () => {
  assertHas(dayOf('150', '50'), { net_redemption_qty: '100.00', is_large: false });
  assertHas(dayOf('150.01', '50'), { net_redemption_qty: '100.01', is_large: true });
  assertHas(dayOf('200', '0', undefined, { terms: { large_redemption_threshold: '0.2000' } }), {
    is_large: false,
  });
  assertHas(dayOf('1000', '0', undefined, { terms: { large_redemption_threshold: '0.0000' } }), {
    is_large: false,
  });
});

test('a ratio needs a large day and must pay the threshold’s worth, unless it is forced', () => {
  assertHas(dayOf('400', '0', '0.2500'), { ratio: '0.2500' });
  assert.match(refusalOf(() => dayOf('400', '0', '0.2499'), 'STATE_CONFLICT').message, 'at least 0.25');
  refusalOf(() => dayOf('400', '300', '0.9000'), 'STATE_CONFLICT');
  assertHas(dayOf('400', '300', '0.0100', { force: true }), { ratio: '0.0100', is_large: false });
});

test('a redemption’s rest becomes an order for the next day, and stays reserved', () => {
  const placed = order(redeem('99.99'));
  const spec = given(holder, placed, closedAt('2026-03-02', '0.5'));
  const first = spec.when(confirm(placed));
  first.then(['LotsDebited', 'RedeemCompleted', 'RedemptionDeferred']);
  first.thenResult({ actual_qty: '49.99', deferred_qty: '50.00', lapsed_qty: undefined });
  assertHas(spec.trades()[1], {
    group_id: first.result.deferred_to,
    deferred_from: placed.groupId,
    status: 'pending',
    requested_qty: '50.00',
    trade_date: '2026-03-03',
    confirm_date: '2026-03-04',
  });
  assertHas(spec.holding(), { qty: '950.01', reserved_qty: '50.00' });
  spec
    .given(dayClosed('2026-03-03', { [BOND]: '0.9' }))
    .when(confirm(restOf(first)))
    .thenResult({ out_amount: '45.00', deferred_to: undefined });
  assertHas(spec.holding(), { qty: '900.01', reserved_qty: '0.00' });
});

test('the rest has no minimum and no priority, and is cut again on another large day', () => {
  const [placed, next] = [order(redeem('100')), order(redeem('200'))];
  const spec = given(
    holder,
    fund(BOND, { nav: null, min_redeem_qty: '100.00' }),
    placed,
    closedAt('2026-03-02', '0.5'),
    next,
  );
  const rest = restOf(spec.when(confirm(placed)));
  const second = spec
    .given(closedAt('2026-03-03', '0.8'))
    .when(confirm(rest))
    .thenRefused('STATE_CONFLICT', { held_back_by: next.groupId })
    .given(confirm(next))
    .when(confirm(rest));
  second.thenResult({ actual_qty: '40.00', deferred_qty: '10.00' });
  spec
    .given(
      closedAt('2026-03-04'),
      confirm({ groupId: spec.trades().find((each) => each.deferred_from === next.groupId)!.group_id }),
    )
    .when(confirm(restOf(second)))
    .thenResult({ actual_qty: '10.00' });
});

test('the rest passes over days that are fixed, and can be cancelled until its own cut-off', () => {
  const placed = order(redeem('100'));
  const spec = given(holder, placed, closedAt('2026-03-02', '0.5'), closedAt('2026-03-06'));
  const rest = restOf(spec.when(confirm(placed)));
  spec
    .given(at('2026-03-09T14:59:59'))
    .when(cancel(rest))
    .thenResult({ status: 'cancelled', trade_date: '2026-03-09' });
  assertHas(spec.holding(), { qty: '950.00', reserved_qty: '0.00' });
});

test('a redemption of which less than 0.01 share would be paid moves whole', () => {
  const placed = order(redeem('0.01'));
  given(holder, placed, closedAt('2026-03-02', '0.5'))
    .when(confirm(placed))
    .then([['OrderMoved', { reason: 'large_redemption' }]])
    .given(closedAt('2026-03-03'))
    .when(confirm(placed))
    .thenResult({ trade_date: '2026-03-03', actual_qty: '0.01' });
});

test('such a redemption fails on its own day if a freeze has taken its shares', () => {
  const placed = order(redeem('0.01'));
  given(holder, placed, freeze('1000', { override_orders: true }), closedAt('2026-03-02', '0.5'))
    .when(confirm(placed))
    .thenResult({ status: 'failed', error_code: 'INSUFFICIENT_SHARES', trade_date: '2026-03-02' });
});

test('a conversion’s rest lapses, as a redemption’s did under version 1', () => {
  for (const [version, placed] of [
    [2, order(convert('100'))],
    [1, order(redeem('100'))],
  ] as const) {
    const spec = given(rulesVersion(version), holder, placed, closedAt('2026-03-02', '0.3'))
      .when(confirm(placed))
      .thenResult({ actual_qty: '30.00', lapsed_qty: '70.00', deferred_to: undefined });
    assertHas(spec.holding(), { free_qty: '970.00' });
  }
});

test.run();
