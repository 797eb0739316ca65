import { test } from 'uvu';
import * as assert from 'uvu/assert';
import {
  adjust,
  at,
  BOND,
  confirm,
  convert,
  customer,
  dayClosed,
  declared,
  dividendOf,
  freeze,
  fund,
  give,
  given,
  MONEY,
  MONEY_FUND,
  order,
  redeem,
  reverse,
  STOCK,
  subscribe,
  trade,
  transferOut,
  wentEx,
  type Action,
  type Spec,
  type Step,
} from './spec/index.js';

const holder = customer([BOND, '300', 100, '250'], [BOND, '200', 3, '260'], [STOCK, '10', 50, '7']);
const inStock = { product_id: STOCK };

test('a reversal restores every lot and cost, once, whatever the trade was', () => {
  const forcing = fund(BOND, { min_hold_qty: '150.00', min_hold_action: 'force_redeem' });
  for (const request of [convert('333.33'), convert('400'), redeem('500'), subscribe('100')]) {
    const [spec, dealt] = [given(forcing, holder), trade(request)];
    const before = [spec.holdings(), spec.lots()];
    spec
      .given(dealt)
      .when(reverse(spec, dealt))
      .thenResult({ status: 'reversed', reversed_on: '2026-03-02' });
    spec.when(reverse(spec, dealt)).then([]);
    assert.equal([spec.holdings(), spec.lots()], before);
  }
});

test("a reversed purchase no longer uses up the day's limit", () => {
  const dealt = trade(subscribe('100', { product_id: BOND }));
  const again = trade(subscribe('100', { product_id: BOND }));
  const spec = given(fund(BOND, { daily_purchase_limit: '150.00' }), holder, dealt);
  spec.when(again).thenRefused('PURCHASE_LIMIT_EXCEEDED');
  spec.given(reverse(spec, dealt)).when(again).thenResult({ status: 'completed' });
});

test('a clock that is behind a dividend that has been run dates no reversal and no transfer', () => {
  const dealt = trade(redeem('100'));
  const spec = given(holder, dealt, wentEx(dividendOf('2026-03-03', '0.1'), '1'), at('2026-03-02T23:00:00'));
  spec.when(reverse(spec, dealt)).thenRefused('CLOCK_BEHIND');
  spec.when(transferOut('1')).thenRefused('CLOCK_BEHIND');
});

test('shares that come back on a later day cannot leave before that day', () => {
  const [dealt, nextDay] = [trade(redeem('100')), at('2026-03-03T10:00:00')];
  assertStands(given(holder, dealt, order(redeem('50')), nextDay), dealt, /order of an earlier day/);
  const spec = given(holder, dealt, nextDay);
  const [{ lots }] = spec.when(reverse(spec, dealt)).dataOf('TradeReversed');
  assert.equal(
    lots.map(({ lot }) => [lot.remain_qty, lot.arrived_on]),
    [['300.00', '2026-03-03']],
  );
});

function assertStands(spec: Spec, dealt: Action, why: RegExp) {
  const outcome = spec.when(reverse(spec, dealt));
  outcome.thenRefused('STATE_CONFLICT');
  assert.throws(() => outcome.events, why);
}

test('a trade stands once anything rests on it', () => {
  const [dealt, dividend] = [trade(convert('100')), dividendOf('2026-03-03', '0.1')];
  const cases: [Step, RegExp][] = [
    [trade(redeem('10.01', inStock)), /have been used/],
    [[at('2026-03-05T10:00:00'), order(redeem('10.01', inStock))], /reserved or frozen/],
    [freeze('10.01', inStock), /reserved or frozen/],
    [[wentEx(dividend, '1'), give(dividend)], /gone ex/],
    [[declared(dividend, STOCK), at('2026-03-03T00:00:00')], /gone ex/],
    [adjust('A', '1', { group_id: dealt.groupId }), /adjustment A names it/],
  ];
  for (const [since, why] of cases) assertStands(given(holder, dealt, since), dealt, why);
  const spec = given(holder, dealt, trade(redeem('10', inStock)), declared(dividend));
  spec.when(reverse(spec, dealt)).then(['TradeReversed']);
});

test('so does one in a fund that accrues income, and a redemption whose rest was deferred', () => {
  const intoMoney = trade(convert('100', { to_product_id: MONEY }));
  assertStands(given(fund(MONEY, MONEY_FUND), holder, intoMoney), intoMoney, /accrues income/);
  const sold = order(redeem('100'));
  assertStands(
    given(holder, sold, dayClosed('2026-03-02', { [BOND]: '1' }, { [BOND]: '0.5' }), confirm(sold)),
    sold,
    /deferred/,
  );
});

test.run();
