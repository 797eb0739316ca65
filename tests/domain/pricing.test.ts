import * as assert from 'uvu/assert';
import { subscriptionFeeEvents } from '../../src/domain/catalog/changes.js';
import { CALLER, refusal, resultOf, type TestLedger } from '../support/ledger.js';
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
import {
  BOND,
  CUSTOMER,
  daysAgo,
  seedCustomer,
  seedFund,
  seedNav,
  STOCK,
  type LotSeed,
} from '../support/seed.js';

const scenario = scenarios('pricing');

scenario('each tier starts on its first day and not a day sooner', async (ledger) => {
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
  await seedCustomer(
    ledger,
    CUSTOMER,
    Object.keys(rates).map((days): LotSeed => [BOND, '1000', Number(days)]),
  );
  const { lot_breakdown, redeem_fee } = await resultOf(ledger.trade(redeem('9000')));
  assert.equal(Object.fromEntries(lot_breakdown!.map((lot) => [lot.hold_days, lot.fee_rate])), rates);
  assert.equal(
    lot_breakdown!.map((lot) => lot.hold_days),
    [365, 364, 180, 179, 30, 29, 7, 6, 0],
  );
  // 1030.00 a lot: 0 + 2 × 2.58 + 2 × 5.15 + 2 × 10.30 + 2 × 15.45
  assert.is(redeem_fee, '66.96');
});

scenario('half a cent goes up, lot by lot', async (ledger) => {
  await seedFund(ledger, 'HALF', { nav: '1.0050' });
  await seedCustomer(ledger, CUSTOMER, [
    ['HALF', '1', 400],
    ['HALF', '1', 400],
    ['HALF', '0.99', 100],
  ]);
  const result = await resultOf(ledger.trade(redeem('2.99', { product_id: 'HALF' })));
  // 1.005 → 1.01 twice; 0.99495 → 0.99, whose fee of 0.00495 → 0.00.
  assertHas(result, { out_amount: '3.01', redeem_fee: '0.00' });

  await seedFund(ledger, 'PAR', { nav: '1.0000' });
  await seedCustomer(ledger, 'C2', [
    ['PAR', '1', 100],
    ['PAR', '5', 100],
  ]);
  // 0.005 → 0.01 and 0.025 → 0.03, where half-even gives 0.00 and 0.02.
  assertHas(await resultOf(ledger.trade(redeem('6', { product_id: 'PAR', customer_id: 'C2' }))), {
    redeem_fee: '0.04',
  });
});

scenario('half a hundredth of a share goes up, or is cut where the fund says so', async (ledger) => {
  await seedFund(ledger, 'UP', { nav: '2', subscribe_fee_rate: '0.0000' });
  await seedFund(ledger, 'DOWN', { nav: '2', subscribe_fee_rate: '0.0000', share_rounding: 'down' });
  await seedCustomer(ledger, CUSTOMER);
  assertHas(await resultOf(ledger.trade(subscribe('100.01', { product_id: 'UP' }))), {
    in_qty: '50.01',
    rounding_diff: '-0.0050',
  });
  assertHas(await resultOf(ledger.trade(subscribe('100.01', { product_id: 'DOWN' }))), {
    in_qty: '50.00',
    rounding_diff: '0.0050',
  });
});

scenario('a rounding difference too small to show has no sign', async (ledger) => {
  await seedFund(ledger, 'NEAR', { nav: '1.0001', subscribe_fee_rate: '0.0000' });
  await seedCustomer(ledger, CUSTOMER);
  // 0.10 / 1.0001 = 0.09999…, which is 0.00001 short of 0.10.
  assertHas(await resultOf(ledger.trade(subscribe('0.10', { product_id: 'NEAR' }))), {
    in_qty: '0.10',
    rounding_diff: '0.0000',
  });
});

scenario('the largest amounts stay exact, and a figure of 10^15 is refused', async (ledger) => {
  await seedFund(ledger, 'BIG', { nav: '999.9999' });
  await seedFund(ledger, 'TINY', { nav: '0.0001', subscribe_fee_rate: '0.0000' });
  await seedCustomer(ledger, CUSTOMER, [['BIG', '999999999999.99', 400]]);
  // (10^12 − 0.01)(10^3 − 10^-4) = 10^15 − 10^8 − 10 + 10^-6
  const sold = await resultOf(ledger.trade(redeem('999999999999.99', { product_id: 'BIG' })));
  assert.is(sold.out_amount, '999999899999990.00');
  await refusal(ledger.trade(subscribe('100000000000', { product_id: 'TINY' })), 'VALIDATION_FAILED');
  assert.is(
    (await resultOf(ledger.trade(subscribe('99999999999.99', { product_id: 'TINY' })))).in_qty,
    '999999999999900.00',
  );
});

scenario('lots of one date go in the byte order of their ids', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER);
  const lots = ['a-1', 'B-2', 'B-10', '9'].map((lot_id) => ({
    lot_id,
    qty: '1.00',
    cost_amount: '1.00',
    confirmed_at: '2025-01-01',
  }));
  await ledger.parts.core.execute(
    CUSTOMER,
    { type: 'LoadOpeningLots', opening: { product_id: BOND, source: 'lots', lots } },
    CALLER,
  );
  assert.equal(
    (await resultOf(ledger.trade(redeem('4')))).lot_breakdown!.map((lot) => lot.lot_id),
    ['9', 'B-10', 'B-2', 'a-1'],
  );
});

scenario(
  'lots that trades create are redeemed in the order of their creation, as held 0 days',
  async (ledger) => {
    await seedFund(ledger, 'PAR', { subscribe_fee_rate: '0.0000' });
    await seedCustomer(ledger, CUSTOMER);
    const amounts = Array.from({ length: 12 }, (_, index) => `${12 - index}.00`);
    for (const amount of amounts) await ledger.trade(subscribe(amount, { product_id: 'PAR' }));
    const { lot_breakdown } = await resultOf(ledger.trade(redeem('78', { product_id: 'PAR' })));
    assert.equal(
      lot_breakdown!.map((lot) => [lot.qty, lot.hold_days, lot.confirmed_at]),
      amounts.map((qty) => [qty, 0, '2026-03-03']),
    );
  },
);

scenario('a redemption by amount sells r2(amount / nav) shares', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '5000', 400]]);
  // 1000 / 1.03 = 970.873…, and 970.87 × 1.03 = 999.9961.
  assertHas(await resultOf(ledger.trade(redeem(undefined, { amount: '1000' }))), {
    actual_qty: '970.87',
    net_amount: '1000.00',
  });
});

scenario('a holding loses cost in proportion, and gains what bought its shares', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '3000', 400, '1000']]);
  const { group_id, in_amount } = await resultOf(ledger.trade(convert('1000')));
  const [, debit, credit] = (await ledger.groupEvents(group_id)).map(({ data }) => data as any);
  // 1000 × 2/3 = 666.67; (2060 − 666.67) / 666.67 = 2.08998…
  assert.equal(debit.holding, {
    qty: '2000.00',
    cost_amount: '666.67',
    market_value: '2060.00',
    as_of: '2026-03-01',
    pnl_pct: '2.0900',
  });
  // 1030 × (0.008/1.008 − 0.003/1.003) = 5.0938…
  assert.is(in_amount, '1024.91');
  assert.is(credit.holding.cost_amount, '1024.91');
  await seedNav(ledger, BOND, '2026-03-02', '1.1');
  assertHas(await holdingOf(ledger), { market_value: '2200.00', nav_date: '2026-03-02' });
});

scenario('force_transfer grows the trade to the whole balance', async (ledger) => {
  await seedFund(ledger, BOND, { nav: null, min_hold_qty: '100.00' });
  await seedCustomer(ledger, CUSTOMER, [[BOND, '1000', 400]]);
  assertHas(await ledger.quote(convert('900')), { actual_qty: '900.00', forced_full_transfer: false });
  assertHas(await resultOf(ledger.trade(convert('900.01'))), {
    requested_qty: '900.01',
    actual_qty: '1000.00',
    forced_full_transfer: true,
    forced_redeem: null,
  });
  assert.is(await holdingOf(ledger), undefined);
});

scenario('force_redeem pays out the rest in the same group, with its own fees', async (ledger) => {
  await seedFund(ledger, BOND, { nav: null, min_hold_qty: '100.00', min_hold_action: 'force_redeem' });
  await seedCustomer(ledger, CUSTOMER, [
    [BOND, '960', 100],
    [BOND, '40', 3],
  ]);
  const result = await resultOf(ledger.trade(convert('950')));
  // 10 shares: 10.30 at 0.5% is 0.05. 40 shares: 41.20 at 1.5% is 0.62.
  assertHas(result, {
    actual_qty: '950.00',
    batch_count: 1,
    forced_redeem: { qty: '50.00', out_amount: '51.50', redeem_fee: '0.67', net_amount: '50.83' },
  });
  assert.equal((await eventTypes(ledger, result.group_id)).slice(0, 5), [
    'ConvertRequested',
    'LotsDebited',
    'LotCredited',
    'LotsDebited',
    'ConvertCompleted',
  ]);
  assert.equal(
    (await ledger.lots(CUSTOMER)).items.map((lot) => lot.product_id),
    [STOCK],
  );
});

scenario('the minimum holding leaves a remainder alone if any of it is frozen', async (ledger) => {
  await seedFund(ledger, BOND, { nav: null, min_hold_qty: '100.00' });
  await seedCustomer(ledger, CUSTOMER, [[BOND, '1000', 400]]);
  await ledger.freeze(CUSTOMER, { product_id: BOND, qty: '10', reason: 'court order' });
  assertHas(await resultOf(ledger.trade(redeem('950'))), {
    actual_qty: '950.00',
    forced_full_transfer: false,
  });
});

scenario('a NAV is stale from its fourth day', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '1000', 400]]);
  ledger.clock.set('2026-03-04T23:59:59');
  assert.is((await resultOf(ledger.trade(convert('1')))).nav_stale, false);
  ledger.clock.set('2026-03-05T00:00:00');
  assertHas(await resultOf(ledger.trade(convert('1'))), { nav_stale: true, trade_date: '2026-03-05' });
});

async function seedTiers(ledger: TestLedger, productId: string) {
  const change = [
    { min_amount: '0.00', max_amount: '1000000.00', rate: '0.0080', flat_fee: null },
    { min_amount: '1000000.00', max_amount: '5000000.00', rate: '0.0040', flat_fee: null },
    { min_amount: '5000000.00', max_amount: null, rate: null, flat_fee: '1000.00' },
  ] as const;
  await ledger.parts.core.changeCatalog(CALLER, (catalog, now) =>
    subscriptionFeeEvents(catalog, productId, [{ change, effectiveFrom: null }], now),
  );
}

scenario('subscription tiers go by gross amount, and a discount spares the flat fee', async (ledger) => {
  await seedTiers(ledger, STOCK);
  await seedCustomer(ledger, CUSTOMER);
  const feeOf = async (amount: string, fee_discount?: string) =>
    (await ledger.quote(subscribe(amount, { product_id: STOCK, fee_discount }))).subscribe_fee;
  assert.is(await feeOf('999999.99'), '7936.51');
  assert.is(await feeOf('1000000'), '3984.06');
  assert.is(await feeOf('1000000', '0.1'), '399.84');
  assert.is(await feeOf('5000000', '0.1'), '1000.00');
});

scenario('a conversion into a flat fee tops up by the difference of the two fees', async (ledger) => {
  await seedTiers(ledger, STOCK);
  await seedFund(ledger, 'CHEAP', { subscribe_fee_rate: '0.0001' });
  await seedCustomer(ledger, CUSTOMER, [
    ['CHEAP', '5000000', 400],
    [BOND, '5000000', 400],
  ]);
  // 5,000,000 − r2(5,000,000 / 1.0001) = 499.95
  assertHas(await ledger.quote(convert('5000000', { from_product_id: 'CHEAP' })), {
    diff_fee: '500.05',
    diff_fee_mode: 'fee_diff',
  });
  assertHas(await ledger.quote(convert('5000000')), { diff_fee: '0.00' });
});

scenario('an amount that does not exceed a flat fee is refused', async (ledger) => {
  const change = [{ min_amount: '0.00', max_amount: null, rate: null, flat_fee: '1000.00' }] as const;
  await ledger.parts.core.changeCatalog(CALLER, (catalog, now) =>
    subscriptionFeeEvents(catalog, BOND, [{ change, effectiveFrom: null }], now),
  );
  await seedCustomer(ledger, CUSTOMER);
  await refusal(ledger.trade(subscribe('1000')), 'BELOW_MIN_QTY');
  assertHas(await resultOf(ledger.trade(subscribe('1001.03'))), { in_qty: '1.00' });
});

scenario("part of a lot's fee goes to the fund, and a discount never touches it", async (ledger) => {
  await seedFund(ledger, BOND, {
    nav: null,
    fees: [{ min_hold_days: 0, max_hold_days: null, rate: '0.0050', to_fund_ratio: '0.2500' }],
  });
  await seedCustomer(ledger, CUSTOMER, [[BOND, '1000', 10]]);
  const result = await resultOf(ledger.trade(convert('1000', { fee_discount: '0' })));
  assertHas(result.lot_breakdown![0], { fee: '5.15', fee_to_fund: '1.29' });
  assert.is(result.diff_fee, '0.00');
});

scenario('dated terms apply from the start of their day', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '1000', 400]]);
  await seedFund(ledger, BOND, { nav: null, can_redeem: false, effectiveFrom: '2026-03-04' });
  await seedFund(ledger, BOND, { nav: null, can_redeem: true, effectiveFrom: '2026-03-05' });
  ledger.clock.set('2026-03-03T23:59:59');
  await ledger.trade(redeem('1'));
  ledger.clock.set('2026-03-04T00:00:00');
  await refusal(ledger.trade(redeem('1')), 'PRODUCT_NOT_REDEEMABLE');
  ledger.clock.set('2026-03-05T00:00:00');
  assertHas(await resultOf(ledger.trade(redeem('1'))), { status: 'completed' });
});

scenario("undated terms govern at once, even where the importer's clock ran ahead", async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '1000', 400]]);
  ledger.clock.advance(60_000);
  await seedFund(ledger, BOND, { nav: null, can_redeem: false });
  ledger.clock.advance(-60_000);
  await refusal(ledger.trade(redeem('1')), 'PRODUCT_NOT_REDEEMABLE');
  await seedFund(ledger, BOND, { nav: null, can_redeem: true });
  assertHas(await resultOf(ledger.trade(redeem('1'))), { status: 'completed' });
});

scenario(
  'a quote says what waiting for the next tier saves, and a lot when its fee drops',
  async (ledger) => {
    await seedCustomer(ledger, CUSTOMER, [
      [BOND, '30000', 100],
      [BOND, '20000', 3],
    ]);
    // 20,600.00 at 1.0% instead of 1.5%.
    assert.equal((await ledger.quote(convert('50000'))).next_fee_tier, {
      wait_days: 4,
      date: '2026-03-06',
      saving: '103.00',
    });
    assertHas((await ledger.lots(CUSTOMER)).items[1], {
      fee_rate: '0.0150',
      next_fee_rate: '0.0100',
      next_fee_date: daysAgo(ledger, -4),
    });
  },
);

scenario(
  "an order's quote names the first trading day whose confirmation reaches the next tier",
  async (ledger) => {
    await seedCustomer(ledger, CUSTOMER, [[BOND, '1000', '2026-03-02']]);
    ledger.clock.set('2026-03-04T10:00:00');
    // Ordered on Friday, it is confirmed on Monday 03-09, the seventh day: 1,030.00 at 1.0% instead of 1.5%.
    assert.equal((await ledger.quote(redeem('1000'), 'order')).next_fee_tier, {
      wait_days: 2,
      date: '2026-03-06',
      saving: '5.15',
    });
    ledger.clock.set('2026-03-06T10:00:00');
    assertHas(await ledger.quote(redeem('1000'), 'order'), { redeem_fee: '10.30' });
  },
);

scenario("an order's quote counts natural days where the calendar ends", async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '1000', '2027-12-01']]);
  ledger.clock.set('2027-12-20T10:00:00');
  await seedFund(ledger, BOND, {
    nav: null,
    fees: [
      { min_hold_days: 0, max_hold_days: 60, rate: '0.0100' },
      { min_hold_days: 60, max_hold_days: null, rate: '0.0000' },
    ],
  });
  // Confirmed on 12-21, after 20 of the 60 days.
  assert.equal((await ledger.quote(redeem('1000'), 'order')).next_fee_tier, {
    wait_days: 40,
    date: '2028-01-29',
    saving: '10.30',
  });
});

scenario('a term that a dated change fills in later no longer follows a suspension', async (ledger) => {
  const dated = { nav: null, subscribe_fee_rate: '0.0010', effectiveFrom: '2026-04-01' };
  await seedFund(ledger, BOND, dated);
  await seedFund(ledger, BOND, { ...dated, can_subscribe: true });
  const before = await logPosition(ledger);
  await seedFund(ledger, BOND, { ...dated, can_subscribe: true });
  assert.is(await logPosition(ledger), before);
  await seedFund(ledger, BOND, { nav: null, can_subscribe: false });
  assertHas(await ledger.product(BOND), { can_subscribe: false });
  ledger.clock.set('2026-04-01T00:00:00');
  assertHas(await ledger.product(BOND), { can_subscribe: true });
});

scenario(
  'a change dated next month follows a suspension in the terms that it left empty, and only in those',
  async (ledger) => {
    await seedFund(ledger, BOND, {
      nav: null,
      subscribe_fee_rate: '0.0010',
      can_redeem: true,
      effectiveFrom: '2026-04-01',
    });
    await seedFund(ledger, BOND, { nav: null, can_subscribe: false, can_redeem: false });
    ledger.clock.set('2026-04-01T00:00:00');
    assertHas(await ledger.product(BOND), {
      subscribe_fee_rate: '0.0010',
      can_subscribe: false,
      can_redeem: true,
    });
  },
);

scenario('a change dated today applies after an undated one of this morning', async (ledger) => {
  await seedFund(ledger, BOND, { nav: null, min_hold_qty: '5.00' });
  ledger.clock.advance(60_000);
  await seedFund(ledger, BOND, { nav: null, can_redeem: false, effectiveFrom: '2026-03-02' });
  assertHas(await ledger.product(BOND), { min_hold_qty: '5.00', can_redeem: false });
});

scenario.run();
