import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { withdrawalEvents } from '../../src/domain/catalog/actions.js';
import {
  adjust,
  assertHas,
  at,
  BOND,
  calendar,
  chooseMethod,
  confirm,
  convert,
  customer,
  dayClosed,
  declared,
  distributor,
  dividendOf,
  followCalendar,
  freeze,
  fund,
  give,
  given,
  lateOrder,
  loadLots,
  MONEY,
  MONEY_FUND,
  nav,
  order,
  redeem,
  refusalOf,
  release,
  setStatus,
  splitOf,
  STOCK,
  subscribe,
  trade,
  transferOut,
  wentEx,
} from './spec/index.js';

const [MONDAY, EX] = ['2026-03-02', '2026-03-03'];
const dividend = dividendOf(EX, '0.05');
const holder = customer([BOND, '1000', 400]);
const exDay = wentEx(dividend, '1.25');
const noFee = fund(BOND, { subscribe_fee_rate: '0.0000', nav: null });

const openingLot = (lot_id: string, as_of?: string) =>
  loadLots({
    product_id: BOND,
    source: 'lots',
    lots: [{ lot_id, confirmed_at: '2025-01-06', qty: '500.00', cost_amount: '500.00', as_of }],
  });

test('Huafu Fund’s column of 2006-07-31: 100,000 shares get 5,000, which buys 4,000 at 1.25', () => {
  const large = customer([BOND, '100000', 400]);
  given(large, exDay)
    .when(give(dividend))
    .then([['DividendPaid', { cash_paid: '5000.00', lot: null, pay_date: '2026-03-05' }]]);
  const spec = given(large, chooseMethod('reinvest'), exDay)
    .when(give(dividend))
    .then([['DividendPaid', { cash_paid: '0.00' }]]);
  assertHas(spec.holding(), { qty: '104000.00', cost_amount: '105000.00' });
  assertHas(spec.lots()[1], { qty: '4000.00', confirmed_at: '2026-03-04' });
  spec.when(give(dividend)).then([]);
});

test('reinvested shares follow the fund’s rounding, and pass no fee, minimum or suitability check', () => {
  const tenth = dividendOf(EX, '0.1');
  const strict = {
    dividend_method: 'reinvest',
    min_purchase_amount: '1000.00',
    can_subscribe: false,
  } as const;
  for (const [share_rounding, price, qty] of [
    ['half_up', '1.2', '1083.33'],
    ['half_up', '1.5', '1066.67'],
    ['down', '1.5', '1066.66'],
  ] as const) {
    const spec = given(holder, fund(BOND, { ...strict, share_rounding }), wentEx(tenth, price), give(tenth));
    assertHas(spec.holding(), { qty });
  }
});

test('cash is rounded once for the holding, and what buys no hundredth of a share is paid', () => {
  // Each lot's 0.005 would round to a cent.
  given(
    customer([BOND, '0.1', 9], [BOND, '0.1', 8], [BOND, '0.1', 7]),
    chooseMethod('reinvest'),
    wentEx(dividend, '5'),
  )
    .when(give(dividend))
    .then([['DividendPaid', { amount: '0.02', cash_paid: '0.02', lot: null }]]);
});

test('the method is the holding’s own, as it was before the ex-date began', () => {
  const spec = given(distributor('002'), customer([BOND, '1000', 400], [BOND, '200', 400, '200', '002']));
  spec.given(
    at(`${MONDAY}T23:59:59`),
    chooseMethod('reinvest'),
    at(`${EX}T00:00:00`),
    chooseMethod('cash'),
    chooseMethod('reinvest', '002'),
    exDay,
  );
  spec.when(give(dividend)).then([['DividendPaid', { method: 'reinvest', reinvested_amount: '50.00' }]]);
  spec.when(give(dividend, '002')).then([['DividendPaid', { method: 'cash', cash_paid: '10.00' }]]);
  spec.when(chooseMethod('cash')).then([]);
});

test('orders of the day before count, and those of the ex-date wait and do not', () => {
  const [bought, sold, buying, selling] = [
    order(subscribe('300')),
    order(redeem('100')),
    order(subscribe('7000')),
    order(redeem('900')),
  ];
  given(noFee, holder, bought, sold, dayClosed(MONDAY, { [BOND]: '1' }), buying, selling, exDay)
    .when(give(dividend))
    .thenRefused('STATE_CONFLICT', { held_back_by: bought.groupId })
    .given(confirm(bought), confirm(sold))
    .when(confirm(buying))
    .thenRefused('STATE_CONFLICT', { ex_date: EX })
    .when(give(dividend))
    .then([['DividendPaid', { entitled_qty: '1200.00', cash_paid: '60.00' }]])
    .when(confirm(selling))
    .thenResult({ status: 'completed' });
});

test('a late declaration goes by each trade’s NAV, and by every other movement’s date', () => {
  given(
    noFee,
    holder,
    nav(BOND, MONDAY, '1'),
    at(`${EX}T10:00:00`),
    trade(subscribe('200')),
    transferOut('30'),
    adjust('A', '7', { date: MONDAY }),
    adjust('B', '9', { date: EX }),
  )
    .given(nav(BOND, EX, '1.25'), trade(redeem('1177')), exDay)
    .when(give(dividend))
    .then([['DividendPaid', { entitled_qty: '1207.00', cash_paid: '60.35' }]]);
});

test('an opening lot takes part only if its balance is from before the ex-date, and comes before the run', () => {
  const spec = given(
    customer(),
    at('2026-03-04T09:00:00'),
    openingLot('OLD', MONDAY),
    openingLot('NEW'),
    exDay,
  );
  spec.when(give(dividend)).then([['DividendPaid', { entitled_qty: '500.00' }]]);
  spec.when(openingLot('LATE', MONDAY)).thenRefused('VALIDATION_FAILED', { lot_id: 'LATE' });
  spec.when(openingLot('LATE', EX)).then(['OpeningLotsLoaded']);
  spec
    .when({ command: { ...adjust('A', '1', { date: MONDAY }).command, force: true } as never })
    .thenRefused('VALIDATION_FAILED');
});

test('from the ex-date until it is given, the account’s shares of that fund stand still', () => {
  const spec = given(customer([BOND, '1000', 400], [STOCK, '10', 400]), declared(dividend));
  spec.when(trade(redeem('1'))).thenResult({ status: 'completed' });
  spec.given(at(`${EX}T00:00:00`));
  const moves = [
    trade(redeem('1')),
    trade(convert('5', { from_product_id: STOCK, to_product_id: BOND })),
    transferOut('1'),
    adjust('A', '1', { date: EX }),
  ];
  for (const move of moves) spec.when(move).thenRefused('STATE_CONFLICT', { ex_date: EX });
  spec.when(trade(redeem('1', { product_id: STOCK }))).thenResult({ status: 'completed' });
  spec.when(order(redeem('1'))).thenResult({ status: 'pending' });
  spec.given(exDay, give(dividend), moves);
  spec.when(lateOrder(MONDAY, redeem('1'))).thenRefused('DAY_CLOSED');
});

test('a freeze’s part is cut, always reinvested, and frozen with it', () => {
  // 50.00 × 333.33 / 1,000 is 16.6665, and 16.66 / 1.25 is 13.328.
  const spec = given(holder, freeze('333.33'), freeze('100'), freeze('5', { ends_on: MONDAY }), exDay)
    .when(give(dividend))
    .then([['DividendPaid', { cash_paid: '28.34', reinvested_amount: '21.66' }]]);
  assertHas(spec.holding(), { qty: '1017.33', frozen_qty: '450.66', free_qty: '566.67' });
  assertHas(spec.given(release('FRZ-1')).holding(), { frozen_qty: '104.00' });
});

test('where the holder takes cash, the last freeze gets what rounding leaves, and no new share is free', () => {
  // Each part is 5.03, which buys 4.024 shares, and the two together buy 8.048.
  const spec = given(holder, freeze('100.60'), freeze('100.60'), exDay, give(dividend));
  assertHas(spec.holding(), { qty: '1008.05', frozen_qty: '209.25', free_qty: '798.80' });
  assertHas(spec.given(release('FRZ-1')).holding(), { frozen_qty: '104.63' });
});

test('freezes take no more than the dividend, though they hold shares that were not entitled', () => {
  const spec = given(
    holder,
    at(`${EX}T10:00:00`),
    adjust('A', '1000', { date: EX }),
    freeze('1500'),
    freeze('500'),
    exDay,
  )
    .when(give(dividend))
    .then([['DividendPaid', { cash_paid: '0.00', reinvested_amount: '50.00' }]]);
  assertHas(spec.holding(), { qty: '2040.00', frozen_qty: '2040.00' });
});

test('the new lot unlocks with the newest entitled one, even when a closure moves its date', () => {
  const locked = fund(BOND, { lock_months: 12, dividend_method: 'reinvest' });
  const paid = give(dividend);
  const spec = given(locked, customer([BOND, '600', '2025-06-02'], [BOND, '400', '2025-09-01']), exDay, paid);
  assertHas(spec.lots()[2], { confirmed_at: '2026-03-04', unlocks_on: '2026-09-01' });
  spec.given(calendar('2026-01-01', '2026-03-04'), followCalendar(paid));
  assertHas(spec.lots()[2], { confirmed_at: '2026-03-05', unlocks_on: '2026-09-01' });
});

test('a frozen account gets its dividend, and one that was closed gets it in cash', () => {
  given(holder, chooseMethod('reinvest'), setStatus('frozen'), exDay)
    .when(give(dividend))
    .then([['DividendPaid', { reinvested_amount: '50.00' }]]);
  given(
    holder,
    chooseMethod('reinvest'),
    at(`${EX}T20:00:00`),
    nav(BOND, EX, '1.25'),
    trade(redeem('1000')),
    setStatus('closed'),
    exDay,
  )
    .when(give(dividend))
    .then([['DividendPaid', { cash_paid: '50.00', lot: null }]]);
});

test('a declared pay date that is closed gives way to the next trading day', () => {
  const friday = dividendOf(EX, '0.05', '2026-03-06');
  given(holder, declared(friday), calendar('2026-01-01', '2026-03-06'), wentEx(friday, '1'))
    .when(give(friday))
    .then([['DividendPaid', { pay_date: '2026-03-09' }]]);
});

test('a declaration can change until it is run, and needs an open day that is not fixed', () => {
  const spec = given(
    holder,
    fund(MONEY, MONEY_FUND),
    dayClosed(MONDAY, { [BOND]: '1' }),
    declared(dividendOf(EX, '9')),
  );
  const refused = [
    declared(dividendOf('2026-03-07', '1')),
    declared(dividendOf(MONDAY, '1')),
    declared(splitOf(MONDAY, '2'), BOND, true),
    declared(splitOf(EX, '2')),
    declared(dividendOf(EX, '1', MONDAY)),
    declared(dividend, MONEY),
    calendar('2026-01-01', EX),
  ];
  for (const fact of refused) refusalOf(() => spec.given(fact), 'VALIDATION_FAILED');
  spec
    .given(declared(dividendOf(MONDAY, '1'), BOND, true))
    .changeCatalog((catalog) => withdrawalEvents(catalog, BOND, MONDAY));
  assert.equal(withdrawalEvents(spec.catalog, BOND, MONDAY), []);
  spec
    .given(exDay)
    .when(give(dividend))
    .then([['DividendPaid', { per_share: '0.0500' }]]);
  refusalOf(() => spec.given(declared(dividendOf(EX, '9'))), 'VALIDATION_FAILED');
  refusalOf(() => withdrawalEvents(spec.catalog, BOND, EX), 'STATE_CONFLICT');
});

test.run();
