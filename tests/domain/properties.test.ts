import { Decimal } from 'decimal.js';
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { addDays } from '../../src/domain/dates.js';
import { decimal, moneyText, quotient } from '../../src/domain/decimal.js';
import { postingsOf } from '../../src/domain/kinds/registry.js';
import {
  at,
  BOND,
  cancel,
  confirm,
  convert,
  customer,
  dayClosed,
  distributor,
  expire,
  freeze,
  fund,
  given,
  lateOrder,
  order,
  redeem,
  release,
  STOCK,
  subscribe,
  trade,
  type LotSeed,
  type Spec,
} from './spec/index.js';

// The expected figures are worked out in whole cents with BigInt, apart from the ledger's own arithmetic.
const cents = (text: string | undefined) => BigInt((text ?? '0').replace('.', ''));
const money = (value: bigint) => `${value / 100n}.${String(value % 100n).padStart(2, '0')}`;
const perTenThousand = (value: bigint) => `${value / 10_000n}.${String(value % 10_000n).padStart(4, '0')}`;
const halfUp = (top: bigint, bottom: bigint) => (2n * top + bottom) / (2n * bottom);
const rateFor = (days: number) =>
  days < 7 ? 150n : days < 30 ? 100n : days < 180 ? 50n : days < 365 ? 25n : 0n;
const total = (values: bigint[]) => values.reduce((a, b) => a + b, 0n);

test('a quotient is rounded half away from zero, from its exact value', () => {
  const size = fc.bigInt(1n, 10n ** 17n);
  // Within a cent of a half, where a digit that is lost would show.
  const nearHalf = fc.tuple(size, size, fc.bigInt(-1n, 1n), fc.boolean());
  const property = fc.property(nearHalf, ([whole, half, off, isNegative]) => {
    const [top, bottom] = [(2n * whole + 1n) * half + off, 200n * half];
    const sign = isNegative ? '-' : '';
    const rounded = quotient(decimal(sign + money(top)), decimal(money(bottom)), 2);
    assert.is(moneyText(rounded), sign + money(halfUp(100n * top, bottom)));
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test('a conversion gives what whole-cent arithmetic gives', () => {
  const nav = fc.bigInt(1000n, 99_999n);
  const rate = fc.bigInt(0n, 200n);
  const lots = fc.uniqueArray(fc.tuple(fc.integer({ min: 0, max: 400 }), fc.bigInt(100n, 10n ** 11n)), {
    minLength: 1,
    maxLength: 5,
    selector: ([days]) => days,
  });
  const property = fc.property(
    lots,
    nav,
    nav,
    rate,
    rate,
    fc.constantFrom('amount_diff', 'rate_diff', 'fee_diff'),
    fc.bigInt(30n, 100n),
    (held, outNav, inNav, o, i, mode, percent) => {
      const asked = (total(held.map(([, qty]) => qty)) * percent) / 100n;

      let [left, amount, fee] = [asked, 0n, 0n];
      for (const [days, qty] of held.toSorted(([a], [b]) => b - a)) {
        const taken = left < qty ? left : qty;
        left -= taken;
        amount += halfUp(taken * outNav, 10_000n);
        fee += halfUp(halfUp(taken * outNav, 10_000n) * rateFor(days), 10_000n);
      }
      const c = amount - fee;
      const topUp = {
        amount_diff: () =>
          halfUp(c * i * (10_000n + o) - c * o * (10_000n + i), (10_000n + i) * (10_000n + o)),
        rate_diff: () => halfUp(c * (i - o), 10_000n + i - o),
        fee_diff: () => halfUp(c * 10_000n, 10_000n + o) - halfUp(c * 10_000n, 10_000n + i),
      };
      const diff = i > o ? topUp[mode]() : 0n;
      const shares = halfUp((c - diff) * 10_000n, inNav);
      fc.pre(shares > 0n);

      const { result } = given(
        fund('OUT', { nav: perTenThousand(outNav), subscribe_fee_rate: perTenThousand(o) }),
        fund('IN', {
          nav: perTenThousand(inNav),
          subscribe_fee_rate: perTenThousand(i),
          diff_fee_mode: mode,
        }),
        customer(...held.map(([days, qty]): LotSeed => ['OUT', money(qty), days])),
      ).when(trade(convert(money(asked), { from_product_id: 'OUT', to_product_id: 'IN' })));
      assert.equal(
        [result.out_amount, result.redeem_fee, result.diff_fee, result.in_amount, result.in_qty],
        [amount, fee, diff, c - diff, shares].map(money),
      );
    },
  );
  fc.assert(property, { seed: 20260302, numRuns: 300 });
});

test('rates and discounts of six places, and either rounding of shares, give what decimals give', () => {
  const Exact = Decimal.clone({ precision: 80, rounding: Decimal.ROUND_HALF_UP });
  const fraction = (most: number) =>
    fc.integer({ min: 0, max: most }).map((part) => new Exact(part).div(1e6));
  const property = fc.property(
    fc.bigInt(1000n, 10n ** 13n).map(money),
    fc.bigInt(1000n, 99_999n).map(perTenThousand),
    fc.tuple(fraction(20_000), fraction(20_000), fraction(1_000_000)),
    fc.constantFrom('amount_diff', 'rate_diff', 'fee_diff'),
    fc.constantFrom('half_up', 'down'),
    (qty, nav, [outRate, inRate, discount], diff_fee_mode, share_rounding) => {
      const [c, o, i] = [new Exact(qty), outRate.times(discount), inRate.times(discount)];
      const netAt = (rate: Decimal) => c.div(rate.plus(1));
      const topUp = {
        amount_diff: netAt(o).minus(netAt(i)),
        rate_diff: c.minus(netAt(i.minus(o))),
        fee_diff: netAt(o).toDP(2).minus(netAt(i).toDP(2)),
      };
      const diff = Exact.max(0, topUp[diff_fee_mode]).toDP(2);
      const exact = c.minus(diff).div(nav);
      const shares = exact.toDP(2, share_rounding === 'down' ? Exact.ROUND_DOWN : Exact.ROUND_HALF_UP);

      const asked = { from_product_id: 'OUT', to_product_id: 'IN', fee_discount: discount.toFixed(6) };
      const { result } = given(
        fund('OUT', { nav: '1.0000', subscribe_fee_rate: outRate.toFixed(6) }),
        fund('IN', { nav, subscribe_fee_rate: inRate.toFixed(6), diff_fee_mode, share_rounding }),
        customer(['OUT', qty, 400]),
      ).when(trade(convert(qty, asked)));
      assert.equal(
        [result.diff_fee, result.in_qty, result.rounding_diff],
        [diff.toFixed(2), shares.toFixed(2), exact.minus(shares).toDP(4).toFixed(4)],
      );
    },
  );
  fc.assert(property, { seed: 6, numRuns: 200 });
});

const product = fc.constantFrom(BOND, STOCK);
const size = fc.bigInt(1n, 60_000n).map(money);
const DISTRIBUTORS = ['direct', '002'];
const place = fc.constantFrom(...DISTRIBUTORS);
const anywhere = fc.oneof(
  fc
    .tuple(size, product)
    .map(([qty, from]) =>
      convert(qty, { from_product_id: from, to_product_id: from === BOND ? STOCK : BOND }),
    ),
  fc.tuple(size, product).map(([qty, product_id]) => redeem(qty, { product_id })),
  fc.tuple(size, product).map(([amount, product_id]) => subscribe(amount, { product_id })),
);
const request = fc.tuple(anywhere, place).map(([input, distributor_id]) => ({ ...input, distributor_id }));
// Any step may be refused.
const step = fc.oneof(
  { weight: 3, arbitrary: request.map((input) => (spec: Spec) => spec.when(trade(input))) },
  { weight: 4, arbitrary: request.map((input) => (spec: Spec) => spec.when(order(input))) },
  fc
    .nat(3)
    .map((index) => (spec: Spec) => spec.when(cancel({ groupId: spec.trades().at(-1 - index)?.group_id }))),
  request.map((input) => (spec: Spec) => spec.when(lateOrder(addDays(spec.today, -1), input))),
  fc.tuple(size, product, place).map(
    ([qty, product_id, distributor_id]) =>
      (spec: Spec) =>
        spec.when(freeze(qty, { product_id, distributor_id })),
  ),
  fc
    .nat(2)
    .map((lock_days) => (spec: Spec) => spec.given(fund(STOCK, { nav: null, lock_days: 2 * lock_days }))),
  fc.constant((spec: Spec) => spec.given(at(`${addDays(spec.today, 1)}T10:00:00`))),
  fc.nat(2).map((index) => (spec: Spec) => spec.when(release(`FRZ-${index + 1}`))),
  {
    weight: 2,
    arbitrary: fc.tuple(fc.subarray([BOND, STOCK]), fc.constantFrom('1', '1', '0.37')).map(
      ([priced, ratio]) =>
        (spec: Spec) =>
          endDay(spec, priced, ratio),
    ),
  },
);

function endDay(spec: Spec, priced: string[], ratio: string) {
  const date = spec.today;
  spec.given(dayClosed(date, Object.fromEntries(priced.map((id) => [id, '1.0137'])), { [BOND]: ratio }));
  // A day that the test passed over is fixed with the next.
  for (const { status, trade_date } of spec.trades())
    if (status === 'pending' && trade_date < date && priced.length > 1)
      spec.given(dayClosed(trade_date, { [BOND]: '1.0137', [STOCK]: '1.0137' }), at(`${date}T20:00:00`));
  const inTurn = spec.trades().sort((a, b) => a.trade_date.localeCompare(b.trade_date));
  for (const { status, group_id: groupId } of inTurn)
    if (status === 'pending' && spec.when(confirm({ groupId })).isRefused) spec.when(expire({ groupId }));
  spec.given(at(`${addDays(date, 1)}T10:00:00`));
}

/** Each freeze, and each release as a negative one. */
const freezesIn = ({ decisions }: Spec) =>
  decisions
    .flatMap(({ events }) => events)
    .flatMap(({ type, data }) => {
      if (type === 'SharesReleased') return [{ ...data.freeze, qty: `-${data.freeze.qty}` }];
      return type === 'SharesFrozen' ? [data] : [];
    });

function checkBooks(spec: Spec) {
  const [groups, holdings, lots, freezes] = [spec.trades(), spec.holdings(), spec.lots(), freezesIn(spec)];
  for (const [productId, where] of DISTRIBUTORS.flatMap((each) => [
    [BOND, each],
    [STOCK, each],
  ])) {
    const isHere = ({ distributor_id }: { distributor_id: string }) => distributor_id === where;
    const outOf = groups
      .filter(isHere)
      .filter(
        (group) =>
          (group.from_product_id ?? (group.trade_type === 'redeem' && group.product_id)) === productId,
      );
    const into = groups
      .filter(isHere)
      .filter(
        (group) =>
          (group.to_product_id ?? (group.trade_type === 'subscribe' && group.product_id)) === productId,
      );
    const held =
      100_000n +
      total(into.map((group) => cents(group.in_qty))) -
      total(outOf.map((group) => cents(group.actual_qty) + cents(group.forced_redeem?.qty)));
    const reserved = total(
      outOf.filter(({ status }) => status === 'pending').map((group) => cents(group.requested_qty)),
    );
    const frozen = total(
      freezes
        .filter(isHere)
        .filter((freeze) => freeze.product_id === productId)
        .map(({ qty }) => cents(qty)),
    );
    const holding = holdings.find(({ product_id }) => product_id === productId)?.by_distributor.find(isHere);
    assert.equal(
      [cents(holding?.qty), cents(holding?.reserved_qty), cents(holding?.frozen_qty)],
      [held, reserved, frozen],
    );
    assert.is(
      total(
        lots
          .filter(isHere)
          .filter(({ product_id }) => product_id === productId)
          .map((lot) => cents(lot.remain_qty)),
      ),
      held,
    );
    assert.ok(reserved + frozen <= held, 'a share is promised twice');
  }
  const unlocks = new Map(
    spec.decisions.flatMap((each) => postingsOf(each)).map(({ lot }) => [lot.lot_id, lot.unlocks_on]),
  );
  for (const group of groups) {
    for (const { lot_id } of group.lot_breakdown ?? [])
      assert.ok((unlocks.get(lot_id) ?? '') <= group.trade_date, 'a locked lot has left');
    if (group.deferred_to) {
      const rest = groups.find(({ group_id }) => group_id === group.deferred_to)!;
      assert.is(cents(group.actual_qty) + cents(rest.requested_qty), cents(group.requested_qty));
      assert.ok(rest.deferred_from === group.group_id && rest.trade_date > group.trade_date);
    }
    assert.is.not(group.error_code, 'INSUFFICIENT_SHARES', 'a reservation did not hold');
    const paidIn = cents(group.out_amount ?? (group.status === 'completed' ? group.amount : undefined));
    assert.is(
      paidIn,
      total(
        [group.redeem_fee, group.diff_fee, group.subscribe_fee, group.in_amount ?? group.net_amount].map(
          cents,
        ),
      ),
    );
  }
  return groups.flatMap(({ status, deferred_from, applied_at, unlocks_on }) => [
    status,
    deferred_from && `deferred ${status}`,
    applied_at && `late ${status}`,
    unlocks_on && 'locked',
  ]);
}

test('over trades, orders, cancels, freezes and runs, shares and money are conserved and none is promised twice', () => {
  const seen = new Set<unknown>();
  const property = fc.property(fc.array(step, { minLength: 20, maxLength: 40 }), (steps) => {
    const spec = given(
      fund(BOND, { nav: null, min_hold_qty: '150.00', min_hold_action: 'force_redeem' }),
      fund(STOCK, {
        nav: null,
        min_hold_qty: '150.00',
        min_redeem_qty: '1.00',
        subscribe_fee_rate: '0.0080',
      }),
      distributor('002'),
      fund(STOCK, { nav: null, lock_days: 4 }),
      customer(
        ...DISTRIBUTORS.flatMap((where): LotSeed[] => [
          [BOND, '600', 200, undefined, where],
          [BOND, '400', 0, undefined, where],
          [STOCK, '700', 20, undefined, where],
          [STOCK, '300', 2, undefined, where],
        ]),
      ),
    );
    for (const take of steps) {
      take(spec);
      for (const status of checkBooks(spec)) seen.add(status);
    }
    // A fresh fold of the stored events must agree with the account that lived through them.
    const lived = [spec.holdings(), spec.lots()];
    spec.account = spec.refolded();
    assert.equal([spec.holdings(), spec.lots()], lived);
  });
  fc.assert(property, { seed: 20260302, numRuns: 40 });
  for (const status of [
    'pending',
    'completed',
    'cancelled',
    'expired',
    'deferred completed',
    'late completed',
    'locked',
  ])
    assert.ok(seen.has(status), `no ${status} group`);
});

test.run();
