import { test } from 'uvu';
import * as assert from 'uvu/assert';
import {
  at,
  BOND,
  confirm,
  convert,
  customer,
  dayClosed,
  fund,
  given,
  minutesLater,
  order,
  redeem,
  STOCK,
  subscribe,
  trade,
  type Action,
  type Spec,
} from './spec/index.js';

/** The rules that a command's one alert lists, or undefined if it raises none. */
function hitsOn(spec: Spec, action: Action): any[] | undefined {
  const alerts = spec.when(action).dataOf('RiskAlertRaised');
  assert.ok(alerts.length <= 1);
  return alerts[0]?.rules;
}

/** Runs a command, and gives what the rule observed on it, or undefined if it did not fire. */
const observer = (rule: string, spec: Spec) => (action: Action) =>
  hitsOn(spec, action)?.find((hit) => hit.rule === rule)?.observed;

const buy = (amount: string, product_id = BOND) => trade(subscribe(amount, { product_id }));

test('RISK-001 fires on a leg of 500,000', () => {
  const observed = observer('RISK-001', given(customer()));
  assert.is(observed(buy('499999.99')), undefined);
  assert.is(observed(buy('500000')), '500000.00');
});

test('one alert lists every rule and leg, and the trade’s answer does not mention it', () => {
  const conversion = given(customer([BOND, '500000', 400])).when(trade(convert('500000')));
  const { result } = conversion;
  const [alert, ...others] = conversion.dataOf('RiskAlertRaised');
  assert.equal(others, []);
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

test('RISK-002 counts a conversion once, and fires once a day', () => {
  const spec = given(customer([BOND, '300000', 400]));
  const observed = observer('RISK-002', spec);
  assert.is(observed(trade(convert('300000'))), undefined);
  assert.is(observed(buy('190999.99')), undefined);
  assert.is(observed(buy('0.01')), '500000.00');
  assert.is(observed(buy('1')), undefined);
  spec.given(at('2026-03-03T00:00:00'));
  assert.is(observed(buy('499999')), undefined);
  assert.is(observed(buy('1')), '500000.00');
});

test('RISK-003 fires on the third leg in a fund, once a day for each fund', () => {
  const spec = given(customer([BOND, '1000', 400]));
  const requests = [redeem('1'), convert('1'), convert('1'), redeem('1'), convert('1'), convert('1')];
  assert.equal(
    requests.map((request) => hitsOn(spec, trade(request))?.map((hit) => hit.product_id)),
    [undefined, undefined, [BOND], undefined, [STOCK], undefined],
  );
});

test('RISK-004 needs three legs just under large within five minutes, this trade’s among them', () => {
  const spec = given(customer());
  const observed = observer('RISK-004', spec);
  for (const [minutes, amount, count] of [
    [0, '400000'],
    [3, '499999.99'],
    [0, '500000'],
    [0, '399999.99'],
    [2.1, '450000'],
    [2, '450000', '3'],
    [0, '1'],
  ] as const) {
    spec.given(minutesLater(minutes));
    assert.is(observed(buy(amount)), count);
  }
});

const mondayClosed = dayClosed('2026-03-02', { [BOND]: '1' });

/** Places one order after each wait. */
const ordersAfter = (spec: Spec, amount: string, waits: number[]) =>
  waits.map((minutes) => {
    const placed = order(subscribe(amount));
    spec.given(minutesLater(minutes), placed);
    return placed;
  });

test('RISK-004 times an order by when it was placed', () => {
  const spec = given(customer());
  const orders = ordersAfter(spec, '400000', [0, 10, 1, 1]);
  spec.given(mondayClosed);
  assert.equal(
    orders.map((placed) => hitsOn(spec, confirm(placed))?.map((hit) => hit.rule)),
    [undefined, ['RISK-002'], ['RISK-003'], ['RISK-004']],
  );
});

test('RISK-004 counts the legs that follow an order within the window', () => {
  const spec = given(customer());
  const observed = observer('RISK-004', spec);
  const orders = ordersAfter(spec, '450000', [0, 1]);
  // At 10:04 and 10:06. Only the second order is within five minutes of both.
  for (const minutes of [3, 2]) {
    spec.given(minutesLater(minutes));
    assert.is(observed(buy('450000')), undefined);
  }
  spec.given(mondayClosed);
  assert.equal(orders.map(confirm).map(observed), [undefined, '3']);
});

test('RISK-005 fires on a large entry after three small ones', () => {
  const spec = given(customer([BOND, '1000', 400]), trade(convert('1')), buy('10000'), buy('10000.01'));
  const observed = observer('RISK-005', spec);
  assert.is(observed(buy('500000')), undefined);
  spec.given(trade(redeem('1')));
  assert.is(observed(buy('499999')), undefined);
  assert.is(observed(buy('500000')), '3');
});

test('RISK-006 fires when a purchase leaves 80% of at least 100,000 in R4 and R5 funds', () => {
  const funds = [
    fund('SAFE', { subscribe_fee_rate: '0.0000' }),
    fund('WILD', { subscribe_fee_rate: '0.0000', risk_level: 'R5' }),
  ];
  const ofHolder = observer('RISK-006', given(funds, customer(['SAFE', '30000', 400])));
  assert.is(ofHolder(buy('119999.99', 'WILD')), undefined);
  assert.is(ofHolder(buy('0.01', 'WILD')), '0.8000');
  assert.is(ofHolder(buy('1000', 'WILD')), undefined);
  const ofNewcomer = observer('RISK-006', given(funds, customer()));
  assert.is(ofNewcomer(buy('99999.99', 'WILD')), undefined);
  assert.is(ofNewcomer(buy('1', 'SAFE')), undefined);
  assert.is(ofNewcomer(buy('1', 'WILD')), '1.0000');
});

test.run();
