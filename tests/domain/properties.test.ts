import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { decimal, padded2, quotient } from '../../src/domain/decimal.js';
import { LedgerError } from '../../src/domain/errors.js';
import { allItems } from '../../src/domain/paging.js';
import { openTestLedger, resultOf, type TestLedger } from '../support/ledger.js';
import { convert, redeem, subscribe } from '../support/scenario.js';
import {
  BOND,
  CUSTOMER,
  daysAgo,
  seedCustomer,
  seedFund,
  seedFunds,
  seedNav,
  STOCK,
  type LotSeed,
} from '../support/seed.js';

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
    assert.is(padded2(rounded), sign + money(halfUp(100n * top, bottom)));
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test('a conversion gives what whole-cent arithmetic gives', async () => {
  const ledger = await openTestLedger();
  const nav = fc.bigInt(1000n, 99_999n);
  const rate = fc.bigInt(0n, 200n);
  const lots = fc.uniqueArray(fc.tuple(fc.integer({ min: 0, max: 400 }), fc.bigInt(100n, 10n ** 11n)), {
    minLength: 1,
    maxLength: 5,
    selector: ([days]) => days,
  });
  let run = 0;
  const property = fc.asyncProperty(
    lots,
    nav,
    nav,
    rate,
    rate,
    fc.constantFrom('amount_diff', 'rate_diff', 'fee_diff'),
    fc.bigInt(30n, 100n),
    async (held, outNav, inNav, o, i, mode, percent) => {
      const [from_product_id, to_product_id, customer_id] = [`O${++run}`, `I${run}`, `C${run}`];
      await seedFund(ledger, from_product_id, {
        nav: perTenThousand(outNav),
        subscribe_fee_rate: perTenThousand(o),
      });
      await seedFund(ledger, to_product_id, {
        nav: perTenThousand(inNav),
        subscribe_fee_rate: perTenThousand(i),
        diff_fee_mode: mode,
      });
      await seedCustomer(
        ledger,
        customer_id,
        held.map(([days, qty]): LotSeed => [from_product_id, money(qty), days]),
      );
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

      const result = await resultOf(
        ledger.trade(convert(money(asked), { customer_id, from_product_id, to_product_id })),
      );
      assert.equal(
        [result.out_amount, result.redeem_fee, result.diff_fee, result.in_amount, result.in_qty],
        [amount, fee, diff, c - diff, shares].map(money),
      );
    },
  );
  await fc.assert(property, { seed: 20260302, numRuns: 300 });
  await ledger.close();
});

const fund = fc.constantFrom(BOND, STOCK);
const size = fc.bigInt(1n, 60_000n).map(money);
const request = fc.oneof(
  fc
    .tuple(size, fund)
    .map(([qty, from]) =>
      convert(qty, { from_product_id: from, to_product_id: from === BOND ? STOCK : BOND }),
    ),
  fc.tuple(size, fund).map(([qty, product_id]) => redeem(qty, { product_id })),
  fc.tuple(size, fund).map(([amount, product_id]) => subscribe(amount, { product_id })),
);
const step = fc.oneof(
  { weight: 3, arbitrary: request.map((input) => (ledger: TestLedger) => ledger.trade(input)) },
  { weight: 4, arbitrary: request.map((input) => (ledger: TestLedger) => ledger.placeOrder(input)) },
  fc
    .nat(3)
    .map(
      (index) => async (ledger: TestLedger) =>
        ledger.cancel((await ledger.trades(CUSTOMER)).items[index]?.group_id ?? ''),
    ),
  fc.tuple(size, fund).map(
    ([qty, product_id]) =>
      (ledger: TestLedger) =>
        ledger.freeze(CUSTOMER, { product_id, qty, reason: 'r' }),
  ),
  fc.nat(2).map((index) => (ledger: TestLedger) => ledger.release(CUSTOMER, `FRZ-${index + 1}`)),
  {
    weight: 2,
    arbitrary: fc.tuple(fc.subarray([BOND, STOCK]), fc.constantFrom('1', '1', '0.37')).map(
      ([priced, ratio]) =>
        (ledger: TestLedger) =>
          endDay(ledger, priced, ratio),
    ),
  },
);

async function endDay(ledger: TestLedger, priced: string[], ratio: string) {
  const date = daysAgo(ledger, 0);
  ledger.clock.set(`${date}T20:00:00`);
  for (const productId of priced) await seedNav(ledger, productId, date, '1.0137');
  await ledger.confirm({ date, ratios: priced.includes(BOND) ? { [BOND]: ratio } : {} });
  await ledger.expire();
  ledger.clock.set(`${daysAgo(ledger, -1)}T10:00:00`);
}

async function checkBooks(ledger: TestLedger) {
  const groups = [];
  for await (const group of allItems((page) => ledger.trades(CUSTOMER, page))) groups.push(group);
  const [holdings, lots, freezes] = [
    await ledger.holdings(CUSTOMER),
    await ledger.lots(CUSTOMER),
    await ledger.freezes(CUSTOMER),
  ];
  for (const productId of [BOND, STOCK]) {
    const outOf = groups.filter(
      (group) => (group.from_product_id ?? (group.trade_type === 'redeem' && group.product_id)) === productId,
    );
    const into = groups.filter(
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
      freezes.items
        .filter((freeze) => freeze.product_id === productId && !freeze.released_at)
        .map(({ qty }) => cents(qty)),
    );
    const holding = holdings.items.find(({ product_id }) => product_id === productId);
    assert.equal(
      [cents(holding?.qty), cents(holding?.reserved_qty), cents(holding?.frozen_qty)],
      [held, reserved, frozen],
    );
    assert.is(
      total(
        lots.items.filter(({ product_id }) => product_id === productId).map((lot) => cents(lot.remain_qty)),
      ),
      held,
    );
    assert.ok(reserved + frozen <= held, 'a share is promised twice');
  }
  for (const group of groups) {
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
  return groups.map(({ status }) => status);
}

test('over trades, orders, cancels, freezes and runs, shares and money are conserved and none is promised twice', async () => {
  const seen = new Set<string>();
  const property = fc.asyncProperty(fc.array(step, { minLength: 20, maxLength: 40 }), async (steps) => {
    const ledger = await openTestLedger();
    try {
      await seedFunds(ledger);
      await seedFund(ledger, BOND, { nav: null, min_hold_qty: '150.00', min_hold_action: 'force_redeem' });
      await seedFund(ledger, STOCK, {
        nav: null,
        min_hold_qty: '150.00',
        min_redeem_qty: '1.00',
        subscribe_fee_rate: '0.0080',
      });
      await seedCustomer(ledger, CUSTOMER, [
        [BOND, '600', 200],
        [BOND, '400', 0],
        [STOCK, '700', 20],
        [STOCK, '300', 2],
      ]);
      for (const take of steps) {
        await take(ledger).catch((error: unknown) => assert.instance(error, LedgerError, String(error)));
        for (const status of await checkBooks(ledger)) seen.add(status);
      }
      // A node that folds the stream afresh must agree with the one that lived through it.
      const other = await openTestLedger({ settings: ledger.env, now: ledger.clock.now });
      assert.equal(
        [await other.holdings(CUSTOMER), await other.lots(CUSTOMER)],
        [await ledger.holdings(CUSTOMER), await ledger.lots(CUSTOMER)],
      );
      await other.close();
    } finally {
      await ledger.close();
    }
  });
  await fc.assert(property, { seed: 20260302, numRuns: 40 });
  for (const status of ['pending', 'completed', 'cancelled', 'expired'])
    assert.ok(seen.has(status), `no ${status} group`);
});

test.run();
