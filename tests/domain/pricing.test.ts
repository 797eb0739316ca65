import { test } from 'uvu';
import * as assert from 'uvu/assert';
import {
  assertHas,
  at,
  BOND,
  convert,
  customer,
  freeze,
  fund,
  given,
  loadLots,
  nav,
  redeem,
  STOCK,
  subscribe,
  subscriptionFees,
  trade,
  type LotSeed,
} from './spec/index.js';

test('each tier starts on its first day and not a day sooner', () => {
  const rates = {
    365: '0.0000',
    364: '0.0025',
    180: '0.0025',
    179: '0.0050',
    30: '0.0050',
    29: '0.0100',
    7: '0.0100',
    6: '0.0150',
    0: '0.0150',
  };
  const lots = Object.keys(rates).map((days): LotSeed => [BOND, '1000', Number(days)]);
  const { lot_breakdown, redeem_fee } = given(customer(...lots)).when(trade(redeem('9000'))).result;
  assert.equal(Object.fromEntries(lot_breakdown!.map((lot) => [lot.hold_days, lot.fee_rate])), rates);
  assert.equal(
    lot_breakdown!.map((lot) => lot.hold_days),
    [365, 364, 180, 179, 30, 29, 7, 6, 0],
  );
  // 1030.00 a lot: 0 + 2 × 2.58 + 2 × 5.15 + 2 × 10.30 + 2 × 15.45
  assert.is(redeem_fee, '66.96');
});

test('half a cent goes up, lot by lot', () => {
  // 1.005 → 1.01 twice; 0.99495 → 0.99, whose fee of 0.00495 → 0.00.
  given(
    fund('HALF', { nav: '1.0050' }),
    customer(['HALF', '1', 400], ['HALF', '1', 400], ['HALF', '0.99', 100]),
  )
    .when(trade(redeem('2.99', { product_id: 'HALF' })))
    .thenResult({ out_amount: '3.01', redeem_fee: '0.00' });

  // 0.005 → 0.01 and 0.025 → 0.03, where half-even gives 0.00 and 0.02.
  given(fund('PAR', { nav: '1.0000' }), customer(['PAR', '1', 100], ['PAR', '5', 100]))
    .when(trade(redeem('6', { product_id: 'PAR' })))
    .thenResult({ redeem_fee: '0.04' });
});

test('half a hundredth of a share goes up, or is cut where the fund says so', () => {
  given(
    fund('UP', { nav: '2', subscribe_fee_rate: '0.0000' }),
    fund('DOWN', { nav: '2', subscribe_fee_rate: '0.0000', share_rounding: 'down' }),
    customer(),
  )
    .when(trade(subscribe('100.01', { product_id: 'UP' })))
    .thenResult({ in_qty: '50.01', rounding_diff: '-0.0050' })
    .when(trade(subscribe('100.01', { product_id: 'DOWN' })))
    .thenResult({ in_qty: '50.00', rounding_diff: '0.0050' });
});

test('a rounding difference too small to show has no sign', () => {
  // 0.10 / 1.0001 = 0.09999…, which is 0.00001 short of 0.10.
  given(fund('NEAR', { nav: '1.0001', subscribe_fee_rate: '0.0000' }), customer())
    .when(trade(subscribe('0.10', { product_id: 'NEAR' })))
    .thenResult({ in_qty: '0.10', rounding_diff: '0.0000' });
});

test('the largest amounts stay exact, and a figure of 10^15 is refused', () => {
  given(
    fund('BIG', { nav: '999.9999' }),
    fund('TINY', { nav: '0.0001', subscribe_fee_rate: '0.0000' }),
    customer(['BIG', '999999999999.99', 400]),
  )
    // (10^12 − 0.01)(10^3 − 10^-4) = 10^15 − 10^8 − 10 + 10^-6
    .when(trade(redeem('999999999999.99', { product_id: 'BIG' })))
    .thenResult({ out_amount: '999999899999990.00' })
    .when(trade(subscribe('100000000000', { product_id: 'TINY' })))
    .thenRefused('VALIDATION_FAILED')
    .when(trade(subscribe('99999999999.99', { product_id: 'TINY' })))
    .thenResult({ in_qty: '999999999999900.00' });
});

test('lots of one date go in the byte order of their ids', () => {
  const lots = ['a-1', 'B-2', 'B-10', '9'].map((lot_id) => ({
    lot_id,
    qty: '1.00',
    cost_amount: '1.00',
    confirmed_at: '2025-01-01',
  }));
  const spec = given(customer(), loadLots({ product_id: BOND, source: 'lots', lots }));
  assert.equal(
    spec.when(trade(redeem('4'))).result.lot_breakdown!.map((lot) => lot.lot_id),
    ['9', 'B-10', 'B-2', 'a-1'],
  );
});

test('lots that trades create are redeemed in the order of their creation, as held 0 days', () => {
  const amounts = Array.from({ length: 12 }, (_, index) => `${12 - index}.00`);
  const { lot_breakdown } = given(
    fund('PAR', { subscribe_fee_rate: '0.0000' }),
    customer(),
    amounts.map((amount) => trade(subscribe(amount, { product_id: 'PAR' }))),
  ).when(trade(redeem('78', { product_id: 'PAR' }))).result;
  assert.equal(
    lot_breakdown!.map((lot) => [lot.qty, lot.hold_days, lot.confirmed_at]),
    amounts.map((qty) => [qty, 0, '2026-03-03']),
  );
});

test('a redemption by amount sells r2(amount / nav) shares', () => {
  // 1000 / 1.03 = 970.873…, and 970.87 × 1.03 = 999.9961.
  given(customer([BOND, '5000', 400]))
    .when(trade(redeem(undefined, { amount: '1000' })))
    .thenResult({ actual_qty: '970.87', net_amount: '1000.00' });
});

test('a holding loses cost in proportion, and gains what bought its shares', () => {
  const spec = given(customer([BOND, '3000', 400, '1000']));
  const conversion = spec.when(trade(convert('1000')));
  // 1000 × 2/3 = 666.67; (2060 − 666.67) / 666.67 = 2.08998…
  assert.equal(conversion.dataOf('LotsDebited')[0].holding, {
    qty: '2000.00',
    cost_amount: '666.67',
    market_value: '2060.00',
    as_of: '2026-03-01',
    pnl_pct: '2.0900',
  });
  // 1030 × (0.008/1.008 − 0.003/1.003) = 5.0938…
  conversion.thenResult({ in_amount: '1024.91' });
  assert.is(conversion.dataOf('LotCredited')[0].holding.cost_amount, '1024.91');
  spec.given(nav(BOND, '2026-03-02', '1.1'));
  assertHas(spec.holding(), { market_value: '2200.00', nav_date: '2026-03-02' });
});

test('force_transfer grows the trade to the whole balance', () => {
  const spec = given(fund(BOND, { nav: null, min_hold_qty: '100.00' }), customer([BOND, '1000', 400]));
  assertHas(spec.quote(convert('900')), { actual_qty: '900.00', forced_full_transfer: false });
  spec.when(trade(convert('900.01'))).thenResult({
    requested_qty: '900.01',
    actual_qty: '1000.00',
    forced_full_transfer: true,
    forced_redeem: null,
  });
  assert.is(spec.holding(), undefined);
});

test('force_redeem pays out the rest in the same group, with its own fees', () => {
  const spec = given(
    fund(BOND, { nav: null, min_hold_qty: '100.00', min_hold_action: 'force_redeem' }),
    customer([BOND, '960', 100], [BOND, '40', 3]),
  );
  const conversion = spec.when(trade(convert('950')));
  // 10 shares: 10.30 at 0.5% is 0.05. 40 shares: 41.20 at 1.5% is 0.62.
  conversion.thenResult({
    actual_qty: '950.00',
    batch_count: 1,
    forced_redeem: { qty: '50.00', out_amount: '51.50', redeem_fee: '0.67', net_amount: '50.83' },
  });
  conversion.then(['ConvertRequested', 'LotsDebited', 'LotCredited', 'LotsDebited', 'ConvertCompleted']);
  assert.equal(
    spec.lots().map((lot) => lot.product_id),
    [STOCK],
  );
});

test('the minimum holding leaves a remainder alone if any of it is frozen', () => {
  given(fund(BOND, { nav: null, min_hold_qty: '100.00' }), customer([BOND, '1000', 400]), freeze('10'))
    .when(trade(redeem('950')))
    .thenResult({ actual_qty: '950.00', forced_full_transfer: false });
});

test('a NAV is stale from its fourth day', () => {
  given(customer([BOND, '1000', 400]), at('2026-03-04T23:59:59'))
    .when(trade(convert('1')))
    .thenResult({ nav_stale: false })
    .given(at('2026-03-05T00:00:00'))
    .when(trade(convert('1')))
    .thenResult({ nav_stale: true, trade_date: '2026-03-05' });
});

const TIERS = [
  { min_amount: '0.00', max_amount: '1000000.00', rate: '0.0080', flat_fee: null },
  { min_amount: '1000000.00', max_amount: '5000000.00', rate: '0.0040', flat_fee: null },
  { min_amount: '5000000.00', max_amount: null, rate: null, flat_fee: '1000.00' },
] as const;

test('subscription tiers go by gross amount, and a discount spares the flat fee', () => {
  const spec = given(subscriptionFees(STOCK, TIERS), customer());
  const feeOf = (amount: string, fee_discount?: string) =>
    spec.quote(subscribe(amount, { product_id: STOCK, fee_discount })).subscribe_fee;
  assert.is(feeOf('999999.99'), '7936.51');
  assert.is(feeOf('1000000'), '3984.06');
  assert.is(feeOf('1000000', '0.1'), '399.84');
  assert.is(feeOf('5000000', '0.1'), '1000.00');
});

test('a conversion into a flat fee tops up by the difference of the two fees', () => {
  const spec = given(
    subscriptionFees(STOCK, TIERS),
    fund('CHEAP', { subscribe_fee_rate: '0.0001' }),
    customer(['CHEAP', '5000000', 400], [BOND, '5000000', 400]),
  );
  // 5,000,000 − r2(5,000,000 / 1.0001) = 499.95
  assertHas(spec.quote(convert('5000000', { from_product_id: 'CHEAP' })), {
    diff_fee: '500.05',
    diff_fee_mode: 'fee_diff',
  });
  assertHas(spec.quote(convert('5000000')), { diff_fee: '0.00' });
});

test('an amount that does not exceed a flat fee is refused', () => {
  const flat = { min_amount: '0.00', max_amount: null, rate: null, flat_fee: '1000.00' };
  given(subscriptionFees(BOND, [flat]), customer())
    .when(trade(subscribe('1000')))
    .thenRefused('BELOW_MIN_QTY')
    .when(trade(subscribe('1001.03')))
    .thenResult({ in_qty: '1.00' });
});

test("part of a lot's fee goes to the fund, and a discount never touches it", () => {
  const fees = [{ min_hold_days: 0, max_hold_days: null, rate: '0.0050', to_fund_ratio: '0.2500' }];
  const spec = given(fund(BOND, { nav: null, fees }), customer([BOND, '1000', 10]));
  const { result } = spec.when(trade(convert('1000', { fee_discount: '0' })));
  assertHas(result.lot_breakdown![0], { fee: '5.15', fee_to_fund: '1.29' });
  assert.is(result.diff_fee, '0.00');
});

test('a quote says what waiting for the next tier saves, and a lot when its fee drops', () => {
  const spec = given(customer([BOND, '30000', 100], [BOND, '20000', 3]));
  // 20,600.00 at 1.0% instead of 1.5%.
  assert.equal(spec.quote(convert('50000')).next_fee_tier, {
    wait_days: 4,
    date: '2026-03-06',
    saving: '103.00',
  });
  assertHas(spec.lots()[1], { fee_rate: '0.0150', next_fee_rate: '0.0100', next_fee_date: '2026-03-06' });
});

test("an order's quote names the first trading day whose confirmation reaches the next tier", () => {
  const spec = given(customer([BOND, '1000', '2026-03-02']), at('2026-03-04T10:00:00'));
  // Ordered on Friday, it is confirmed on Monday 03-09, the seventh day: 1,030.00 at 1.0% instead of 1.5%.
  assert.equal(spec.quote(redeem('1000'), 'order').next_fee_tier, {
    wait_days: 2,
    date: '2026-03-06',
    saving: '5.15',
  });
  spec.given(at('2026-03-06T10:00:00'));
  assertHas(spec.quote(redeem('1000'), 'order'), { redeem_fee: '10.30' });
});

test("an order's quote counts natural days where the calendar ends", () => {
  const fees = [
    { min_hold_days: 0, max_hold_days: 60, rate: '0.0100' },
    { min_hold_days: 60, max_hold_days: null, rate: '0.0000' },
  ];
  const spec = given(
    customer([BOND, '1000', '2027-12-01']),
    at('2027-12-20T10:00:00'),
    fund(BOND, { nav: null, fees }),
  );
  // Confirmed on 12-21, after 20 of the 60 days.
  assert.equal(spec.quote(redeem('1000'), 'order').next_fee_tier, {
    wait_days: 40,
    date: '2028-01-29',
    saving: '10.30',
  });
});

test.run();
