import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { recordingEvents } from '../../src/domain/catalog/actions.js';
import { addDays } from '../../src/domain/dates.js';
import {
  adjust,
  assertHas,
  at,
  BOND,
  calendar,
  carry,
  carryRecorded,
  confirm,
  convert,
  customer,
  dayClosed,
  declared,
  dividendOf,
  freeze,
  fund,
  given,
  income,
  MONEY,
  MONEY_FUND,
  order,
  redeem,
  refusalOf,
  release,
  setStatus,
  subscribe,
  trade,
  transferOut,
  type Spec,
  type Step,
} from './spec/index.js';

const [MON, TUE, WED, THU, FRI, SAT, SUN] = [2, 3, 4, 5, 6, 7, 8].map((day) => `2026-03-0${day}`);
const inMoney = { product_id: MONEY };
const simple = fund(MONEY, { ...MONEY_FUND, income_compounds: false });
const holder = customer([MONEY, '10000', 400]);
const throughThursday = income({ [MON]: '1', [TUE]: '1', [WED]: '1', [THU]: '1' });
const closed = (date: string) => dayClosed(date, { [MONEY]: '1', [BOND]: '1' });
const unpaid = (spec: Spec) => spec.holding(MONEY)?.unpaid_income ?? '0.00';
const carried = (date: string) => [carryRecorded(date), carry(date)];

test('each row is cut toward zero, on a base that includes unpaid income unless the fund says not', () => {
  const large = customer([MONEY, '1000000', 400]);
  const rows = income({ '2026-03-01': '9', [MON]: '1.2345', [TUE]: '1.2345', [WED]: '-0.1' });
  // 123.45, then 123.4652… on 1,000,123.45, then -10.0024… on 1,000,246.91.
  assert.is(unpaid(given(fund(MONEY, MONEY_FUND), large, rows)), '236.91');
  assert.is(unpaid(given(simple, large, rows)), '236.90');
});

test('Friday’s buyer misses the weekend', () => {
  const bought = order(subscribe('10000', inMoney));
  const spec = given(
    simple,
    customer(),
    throughThursday,
    bought,
    closed(FRI),
    confirm(bought),
    income({ [FRI]: '1', [SUN]: '2' }),
  );
  assert.is(unpaid(spec), '0.00');
  assert.is(unpaid(spec.given(income({ '2026-03-09': '3' }))), '3.00');
});

test('Penghua Fund in Securities Times, 2005-11-07: 10,000 shares with 16.00 unpaid pay 10,016.00', () => {
  // Friday's seller gets the weekend, so the order waits for it.
  const sold = order(redeem('10000', inMoney));
  const spec = given(simple, holder, throughThursday, sold, closed(FRI), income({ [FRI]: '4' }))
    .when(confirm(sold))
    .thenRefused('NAV_NOT_READY', { income_date: SUN })
    .given(income({ [SUN]: '8' }))
    .when(confirm(sold))
    .thenResult({ income_paid: '16.00', net_amount: '10016.00' });
  assert.is(spec.given(income({ '2026-03-09': '3' })).holding(MONEY), undefined);
});

test('the seller before a holiday earns all of it, and a part sold settles nothing', () => {
  const sold = order(redeem('5000', inMoney));
  const spec = given(calendar('2026-01-01', TUE, WED), simple, holder, sold, closed(MON))
    .when(confirm(sold))
    .thenResult({ income_paid: undefined });
  assert.is(unpaid(spec.given(income({ [MON]: '1', [WED]: '2', [THU]: '1' }))), '3.50');
});

test('a conversion out adds the income after the top-up, and one in earns from the next trading day', () => {
  // The top-up is 10,000 × 0.003 / 1.003.
  const out = order(convert('10000', { from_product_id: MONEY, to_product_id: BOND }));
  given(simple, holder, out, closed(MON), income({ [MON]: '5' }))
    .when(confirm(out))
    .thenResult({ diff_fee: '29.91', income_paid: '5.00', in_amount: '9975.09', in_qty: '9975.09' });
  const into = order(convert('10000', { to_product_id: MONEY }));
  assert.is(
    unpaid(
      given(
        simple,
        customer([BOND, '10000', 400]),
        into,
        closed(MON),
        confirm(into),
        income({ [MON]: '5', [TUE]: '1' }),
      ),
    ),
    '1.00',
  );
});

test('an immediate trade settles what is published, and a carry pays the rest in cash', () => {
  given(simple, holder, income({ [MON]: '1' }), at(`${TUE}T10:00:00`))
    .when(trade(redeem('10000', inMoney)))
    .thenResult({ net_amount: '10001.00' })
    .when(setStatus('closed'))
    .thenRefused('STATE_CONFLICT')
    .given(income({ [TUE]: '2', [WED]: '4' }))
    .when(setStatus('closed'))
    .thenRefused('STATE_CONFLICT')
    .given(carryRecorded(WED))
    .when(carry(WED))
    .then([['IncomeCarried', { qty: '0.00', cash_paid: '2.00' }]])
    .when(setStatus('closed'))
    .then(['AccountStatusSet']);
});

test('a trade settles a loss only if it leaves too few shares to cover it', () => {
  const losing = [simple, holder, income({ [MON]: '-5' })];
  given(losing)
    .when(trade(redeem('9995', inMoney)))
    .thenResult({ income_paid: undefined, net_amount: '9995.00' });
  const spec = given(losing)
    .when(trade(redeem('9995.01', inMoney)))
    .thenResult({ income_paid: '-5.00', net_amount: '9990.01' });
  assertHas(spec.holding(MONEY), { qty: '4.99', unpaid_income: '0.00' });
});

test('a loss takes no more than the shares that were asked for give, and spares a forced redemption', () => {
  const terms = { ...MONEY_FUND, min_hold_qty: '10000.00', min_hold_action: 'force_redeem' } as const;
  const spec = given(fund(MONEY, terms), holder, income({ [MON]: '-5' }))
    .when(trade(redeem('1', inMoney)))
    .thenResult({
      income_paid: '-1.00',
      net_amount: '0.00',
      forced_redeem: { qty: '9999.00', out_amount: '9999.00', redeem_fee: '0.00', net_amount: '9999.00' },
    });
  assertHas(spec.holding(MONEY), { qty: '0.00', unpaid_income: '-4.00' });
});

test('a carry adds to the oldest lot, once, and leaves later days unpaid', () => {
  const spec = given(
    simple,
    customer([MONEY, '6000', 9], [MONEY, '4000', 3]),
    income({ [MON]: '5000', [TUE]: '2' }),
    carried(MON),
  )
    .when(carry(MON))
    .then([]);
  assert.equal(
    spec.lots().map(({ remain_qty }) => remain_qty),
    ['11000.00', '4000.00'],
  );
  assertHas(spec.holding(MONEY), { cost_amount: '15000.00', unpaid_income: '3.00' });
});

test('what a carry has settled stands when a past day is closed, and unpaid income follows the calendar', () => {
  const bought = order(subscribe('10000', inMoney));
  const earning = () => given(simple, customer(), bought, closed(MON), confirm(bought), throughThursday);
  const tuesdayClosed = calendar('2026-01-01', TUE);
  assert.is(unpaid(earning().given(tuesdayClosed)), '2.00');
  const settled = earning().given(carried(THU), tuesdayClosed);
  assertHas(settled.holding(MONEY), { qty: '10003.00', unpaid_income: '0.00' });
});

test('a negative carry takes only free shares, and a trade can settle the rest on the same day', () => {
  const spec = given(simple, holder, freeze('9998', inMoney), income({ [MON]: '-5' }), carryRecorded(MON))
    .when(carry(MON))
    .then([['IncomeCarried', { qty: '-2.00', unpaid_income: '-3.00' }]])
    .given(release('FRZ-1'))
    .when(trade(redeem('9998', inMoney)))
    .thenResult({ net_amount: '9995.00' });
  assert.is(spec.holding(MONEY), undefined);
});

test('a carry passes over a holding with an earlier order, or one for all its shares', () => {
  const day = [income({ [MON]: '1' }), carryRecorded(MON)];
  given(simple, holder, order(subscribe('1', inMoney)), day)
    .when(carry(MON))
    .thenRefused('STATE_CONFLICT');
  given(simple, holder, day, order(redeem('10000', inMoney)))
    .when(carry(MON))
    .thenRefused('STATE_CONFLICT');
  given(simple, holder, day, order(redeem('9999', inMoney)))
    .when(carry(MON))
    .then(['IncomeCarried']);
});

test('a row can be corrected until a carry or a fixed day covers it, and only closed days share one', () => {
  const spec = given(simple, holder, income({ [MON]: '1', [TUE]: '1', [WED]: '1' }), carried(MON));
  const refused = (fact: Step) => refusalOf(() => spec.given(fact), 'VALIDATION_FAILED');
  refused(income({ [MON]: '2' }, true));
  refused(income({ [TUE]: '2' }));
  assert.is(unpaid(spec.given(income({ [TUE]: '2' }, true))), '3.00');
  refused([closed(TUE), income({ [TUE]: '3' }, true)]);
  refused(income({ [FRI]: '1' }));
  refused([income({ [THU]: '1' }), income({ [SAT]: '1' })]);
  refusalOf(() => spec.given(carryRecorded(SUN)), 'NAV_NOT_READY');
  refusalOf(() => spec.given(carryRecorded(TUE), carryRecorded(MON)), 'STATE_CONFLICT');
});

test('a dividend from before the fund accrued does not reach a holder who was away then, even after a carry', () => {
  const spec = given(
    fund(MONEY, { ...MONEY_FUND, income_from: null }),
    holder,
    trade(redeem('10000', inMoney)),
    declared(dividendOf(MON, '0.01'), MONEY),
    closed(MON),
  );
  spec.changeCatalog((catalog) => recordingEvents(catalog, MONEY, MON, '1.0000'));
  const rows = Object.fromEntries(Array.from({ length: 40 }, (_, days) => [addDays(TUE, days), '1']));
  spec.given(
    fund(MONEY, { ...MONEY_FUND, income_from: TUE }),
    trade(subscribe('10000', inMoney)),
    income(rows),
    carried(addDays(TUE, 39)),
  );
  spec.when(trade(redeem('1', inMoney))).thenResult({ status: 'completed' });
});

const HOLIDAYS = ['2026-03-13', '2026-03-16', '2026-03-25'];
const isOpen = (date: string) => new Date(date).getUTCDay() % 6 !== 0 && !HOLIDAYS.includes(date);
const nextOpen = (date: string): string =>
  isOpen(addDays(date, 1)) ? addDays(date, 1) : nextOpen(addDays(date, 1));
const cents = (text: string) => BigInt(text.replace('.', ''));
const fixed = (units: bigint | number, places: number) => (Number(units) / 10 ** places).toFixed(places);

const days = fc.record({
  rate: fc.integer({ min: -9000, max: 30_000 }),
  move: fc.constantFrom('none', 'order in', 'order out', 'trade in', 'trade out', 'adjust', 'transfer'),
  qty: fc.bigInt(1n, 1_000_000n),
  carries: fc.constantFrom(false, false, false, false, false, false, true),
  joinsNext: fc.boolean(),
});

test('unpaid income equals a balance that is kept day by day', () => {
  fc.assert(
    fc.property(fc.boolean(), fc.array(days, { minLength: 45, maxLength: 45 }), (compounds, script) => {
      // The opening lot is never used up, so every share that leaves has been earning.
      const spec = given(
        calendar('2026-01-01', ...HOLIDAYS),
        fund(MONEY, { ...MONEY_FUND, income_compounds: compounds }),
        customer([MONEY, '500000', 400]),
      );
      let [held, earning, owed] = [50_000_000n, 50_000_000n, 0n];
      let earningOnFirstDay: bigint | undefined;
      const startingOn = new Map<string, bigint>();
      const moves = (from: string, qty: bigint) => {
        held += qty;
        startingOn.set(from, (startingOn.get(from) ?? 0n) + qty);
      };
      script.forEach(({ rate, move, qty, carries, joinsNext }, index) => {
        const date = addDays(MON, index);
        const [tomorrow, text] = [addDays(date, 1), fixed(qty, 2)];
        const signed = move.endsWith('out') || move === 'transfer' ? -qty : qty;
        const request = signed < 0n ? redeem(text, inMoney) : subscribe(text, inMoney);
        spec.given(at(`${date}T10:00:00`));
        earning += startingOn.get(date) ?? 0n;
        if (move.startsWith('order') && isOpen(date)) {
          const placed = order(request);
          spec.given(placed, closed(date), confirm(placed));
          moves(nextOpen(date), signed);
        } else if (move !== 'none') {
          spec.given(
            move === 'adjust'
              ? adjust(`A${index}`, text, { ...inMoney, date })
              : move === 'transfer'
                ? transferOut(text, inMoney)
                : trade(request),
          );
          moves(tomorrow, signed);
        }
        earningOnFirstDay ??= earning;
        if (joinsNext && !isOpen(date) && !isOpen(tomorrow)) return;
        owed += ((earningOnFirstDay + (compounds ? owed : 0n)) * BigInt(rate)) / 100_000_000n;
        earningOnFirstDay = undefined;
        spec.given(income({ [date]: fixed(rate, 4) }));
        if (carries) {
          spec.given(carried(date));
          moves(tomorrow, owed);
          owed = 0n;
        }
        assert.equal([cents(spec.holding(MONEY)!.qty), cents(unpaid(spec))], [held, owed], date);
      });
    }),
    { seed: 20_260_302, numRuns: 25, endOnFailure: true },
  );
});

test.run();
