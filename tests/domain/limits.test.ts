import { test } from 'uvu';
import * as assert from 'uvu/assert';
import {
  adjust,
  assertHas,
  at,
  BOND,
  cancel,
  confirm,
  convert,
  customer,
  dayClosed,
  distributor,
  freeze,
  fund,
  given,
  holderFee,
  lateOrder,
  order,
  policy,
  putCustomer,
  redeem,
  rulesVersion,
  STOCK,
  subscribe,
  trade,
  type LotSeed,
} from './spec/index.js';

const bondTerms = (change: object) => fund(BOND, { nav: null, ...change });
const mondayClosed = dayClosed('2026-03-02', { [BOND]: '1' });
const lotsOf = ({ result }) => result.lot_breakdown.map(({ lot_id, qty }) => [lot_id, qty]);

test('a subscription below the minimum is refused, and a conversion is not', () => {
  const spec = given(bondTerms({ min_purchase_amount: '100.00' }), customer([STOCK, '10', 400]));
  for (const deal of [trade, order])
    spec
      .when(deal(subscribe('99.99')))
      .thenRefused('BELOW_MIN_QTY')
      .when(deal(subscribe('100')))
      .thenResult({ amount: '100.00' });
  spec
    .when(trade(convert('1', { from_product_id: STOCK, to_product_id: BOND })))
    .thenResult({ status: 'completed' });
});

/** Classes A and C take 1,000.00 a day between them. Subscribing to either costs what BOND does. */
const limited = [
  ['A', 'C'].map((id) => fund(id, { family_id: 'F', share_class: id, daily_purchase_limit: '1000.00' })),
  distributor('002'),
  customer([BOND, '5000', 400]),
];
const into = (product_id: string, amount: string, rest = {}) => subscribe(amount, { product_id, ...rest });

test('the daily limit counts a family’s classes at every distributor, and exactly the limit passes', () => {
  const pending = order(into('C', '300', { distributor_id: '002' }));
  given(limited, trade(into('A', '600')), pending, trade(subscribe('9000')))
    .when(order(into('A', '100.01')))
    .thenRefused('PURCHASE_LIMIT_EXCEEDED', { remaining_amount: '100.00' })
    .when(order(into('A', '100')))
    .thenResult({ status: 'pending' })
    .when(trade(into('C', '1')))
    .thenRefused('PURCHASE_LIMIT_EXCEEDED')
    .given(cancel(pending))
    .when(order(into('C', '300')))
    .thenResult({ status: 'pending' })
    .given(at('2026-03-02T15:00:00'))
    .when(order(into('C', '1000')))
    .thenResult({ trade_date: '2026-03-03' });
});

test('a late order joins the total of its own day, and a limit of 0 is lifted', () => {
  given(limited, trade(into('A', '600')), at('2026-03-03T10:00:00'), trade(into('A', '1000')))
    .when(lateOrder('2026-03-02', into('A', '400.01')))
    .thenRefused('PURCHASE_LIMIT_EXCEEDED', { trade_date: '2026-03-02', remaining_amount: '400.00' })
    .given(fund('A', { nav: null, daily_purchase_limit: '0.00' }))
    .when(order(into('A', '5000')))
    .thenResult({ status: 'pending' });
});

test('a conversion over the limit fails when it is priced, and a later subscription comes before it', () => {
  const [over, within] = ['600.01', '600'].map((qty) => order(convert(qty, { to_product_id: 'A' })));
  const purchase = order(into('A', '400'));
  given(limited, over, within, purchase, dayClosed('2026-03-02', { [BOND]: '1', A: '1' }))
    .when(confirm(over))
    .then([['OrderFailed', { error_code: 'PURCHASE_LIMIT_EXCEEDED' }]])
    .when(confirm(within))
    .thenResult({ in_amount: '600.00' })
    .when(confirm(purchase))
    .thenResult({ status: 'completed' });
});

test('a lot unlocks on an anniversary of its confirmation, or on the 1st if the month lacks that day', () => {
  for (const [lock, confirmed, unlocks_on] of [
    [{ lock_months: 12 }, '2024-02-29', '2025-03-01'],
    [{ lock_months: 1 }, '2026-01-31', '2026-03-01'],
    [{ lock_months: 1 }, '2026-01-28', '2026-02-28'],
    [{ lock_months: 6 }, '2025-12-31', '2026-07-01'],
    [{ lock_months: 18 }, '2025-07-31', '2027-01-31'],
    [{ lock_days: 30 }, '2026-02-01', '2026-03-03'],
  ] as const)
    assertHas(given(bondTerms(lock), customer([BOND, '1', confirmed])).lots()[0], { unlocks_on });
});

test('a locked lot leaves by a trade dated on its anniversary, whatever the terms have become', () => {
  const spec = given(bondTerms({ lock_days: 7 }), customer())
    .when(trade(subscribe('1000')))
    .thenResult({ confirmed_at: '2026-03-03', unlocks_on: '2026-03-10' })
    .given(bondTerms({ lock_days: 0 }), at('2026-03-09T14:59:59'));
  for (const command of [trade(redeem('1')), order(redeem('1')), order(convert('1'))])
    spec.when(command).thenRefused('INSUFFICIENT_SHARES', { unlocks_on: '2026-03-10' });
  spec
    .given(at('2026-03-09T15:00:00'))
    .when(order(redeem('1')))
    .thenResult({ trade_date: '2026-03-10' });
});

test('sellable_qty is what an order may use, and a refusal says what holds the rest back', () => {
  const spec = given(
    customer([BOND, '1000', 400], [BOND, '200', 0]),
    bondTerms({ lock_months: 12 }),
    adjust('A1', '30'),
    order(redeem('400')),
    freeze('100'),
  );
  // min(1,230 − 100, 1,000) − 400.
  assertHas(spec.holding(), { free_qty: '730.00', sellable_qty: '600.00' });
  spec.when(order(redeem('600.01'))).thenRefused('INSUFFICIENT_SHARES', {
    free_qty: '600.00',
    frozen_qty: '100.00',
    reserved_qty: '400.00',
    reserved_until: '2026-03-03',
    locked_qty: '30.00',
    unlocks_on: '2027-03-01',
    too_new_qty: '200.00',
    sellable_from: '2026-03-03',
  });
  // min(1,230 − 500, 1,000) − 400.
  assertHas(spec.given(freeze('400')).holding(), { sellable_qty: '330.00' });
  assertHas(spec.given(order(redeem('330'))).holding(), { sellable_qty: '0.00' });
});

/** L1 is older than N, and is locked until Tuesday. */
const oldLotLocked = [
  bondTerms({ lock_days: 101 }),
  customer([BOND, '100', 100]),
  bondTerms({ lock_days: 0 }),
  adjust('A1', '100', { lot_id: 'N' }),
];

test('a sale passes over a locked lot, and leaves it though it is below the minimum holding', () => {
  const sale = given(oldLotLocked, bondTerms({ min_hold_qty: '150.00' })).when(trade(redeem('100')));
  assert.equal(lotsOf(sale), [['N', '100.00']]);
});

test('an order keeps the lot that it rests on when an older one unlocks after its day', () => {
  for (const taking of [trade(redeem('100')), adjust('A2', '-100', { date: '2026-03-03' })]) {
    const placed = order(redeem('100'));
    const spec = given(oldLotLocked, placed, mondayClosed, at('2026-03-03T10:00:00'), taking);
    assert.equal(lotsOf(spec.when(confirm(placed))), [['N', '100.00']]);
  }
});

test('an adjustment counts as held from confirmed_at, and no order dated before it arrived can use it', () => {
  given(
    customer(),
    at('2026-03-03T10:00:00'),
    adjust('A1', '100', { date: '2026-03-03', confirmed_at: '2025-01-06' }),
  )
    .when(lateOrder('2026-03-02', redeem('1')))
    .thenRefused('INSUFFICIENT_SHARES', { sellable_from: '2026-03-03' })
    .when(trade(redeem('100')))
    .thenResult({ redeem_fee: '0.00' });
});

test('an adjustment dated before the last fixed day needs force', () => {
  const early = adjust('A1', '1');
  given(customer(), mondayClosed)
    .when(early)
    .thenRefused('VALIDATION_FAILED')
    .when(adjust('A2', '1', { date: '2026-03-02' }))
    .then(['SharesAdjusted'])
    .when({ command: { ...early.command, force: true } })
    .then(['SharesAdjusted']);
});

test('a schedule for a type of holder takes the place of the general one, for those holders only', () => {
  const placed = order(redeem('100'));
  const spec = given(holderFee(BOND, 'institution', '0.0200'), customer([BOND, '300', 100]))
    // 103.00 × 0.5%, and then × 2%.
    .when(trade(redeem('100')))
    .thenResult({ redeem_fee: '0.52' })
    .given(putCustomer({ holder_type: 'institution' }))
    .when(trade(redeem('100')))
    .thenResult({ redeem_fee: '2.06' });
  assertHas(spec.lots()[0], { fee_rate: '0.0200' });
  spec.given(placed, mondayClosed).when(confirm(placed)).thenResult({ redeem_fee: '2.00' });
});

test('a fund’s own nav_stale_days overrides the policy’s', () => {
  given(customer([BOND, '100', 400]), at('2026-03-06T10:00:00'))
    .when(trade(redeem('1')))
    .thenResult({ nav_stale: true })
    .given(bondTerms({ nav_stale_days: 5 }))
    .when(trade(redeem('1')))
    .thenResult({ nav_stale: false });
});

const manyLots = [
  policy({ CONVERT_BATCH_MAX_LOTS: '2' }),
  customer(...Array<LotSeed>(3).fill([BOND, '10', 400])),
];

test('only an immediate trade is refused for its number of lots', () => {
  const placed = order(redeem('30'));
  given(manyLots)
    .when(trade(redeem('30')))
    .thenRefused('TOO_MANY_LOTS')
    .given(placed, mondayClosed)
    .when(confirm(placed))
    .thenResult({ batch_count: 3 });
});

test('under version 1, an order failed for its number of lots', () => {
  const placed = order(redeem('30'));
  given(manyLots, placed, mondayClosed, rulesVersion(1))
    .when(confirm(placed))
    .then([['OrderFailed', { error_code: 'TOO_MANY_LOTS' }]]);
});

test('under version 1, the frozen shares were never the newest', () => {
  const rest = order(redeem('50'));
  const holder = [
    bondTerms({ min_redeem_qty: '100.00' }),
    customer([BOND, '1050', 400], [BOND, '200', 0]),
    freeze('1000'),
  ];
  given(holder).when(rest).thenRefused('BELOW_MIN_QTY');
  given(rulesVersion(1), holder, rest, mondayClosed).when(confirm(rest)).thenResult({ actual_qty: '50.00' });
});

test.run();
