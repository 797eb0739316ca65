import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { dealingDayEvents } from '../../src/domain/catalog/dealing-day.js';
import { CALLER, openTestLedger, refusal, type TestLedger } from '../support/ledger.js';
import { assertHas, eventTypes, redeem, subscribe } from '../support/scenario.js';
import { BOND, CUSTOMER, seedCalendar, seedCustomer, seedFund, STOCK } from '../support/seed.js';
import { assertVerifies, confirmAsPlanned, evening, KILLED, onNode, place, sheetOf } from './steps.js';

// The Spring Festival of 2020 was to end on 30 January. On the 27th it was extended through 2 February.
const PLANNED = ['01-01', '01-24', '01-27', '01-28', '01-29', '01-30'].map((day) => `2020-${day}`);
const EXTENDED = { kind: 'calendar', content: [...PLANNED, '2020-01-31'].map((date) => ({ date })) } as const;
const [LAST_DAY, REOPENING] = ['2020-01-23', '2020-02-03'];
const LAGS = [BOND, 'T2', 'T3'];

/** On the 27th: three purchases of the 23rd are priced, at T+1, T+2 and T+3, and a sale is dated the 31st. */
function duringHoliday(
  title: string,
  body: (ledger: TestLedger, purchases: string[], sale: string) => Promise<void>,
) {
  test(title, async () => {
    const ledger = await openTestLedger();
    try {
      ledger.clock.set(`${LAST_DAY}T10:00:00`);
      await seedCalendar(ledger, PLANNED);
      await seedFund(ledger, STOCK);
      for (const [index, id] of LAGS.entries()) await seedFund(ledger, id, { confirm_days: index + 1 });
      await seedCustomer(ledger, CUSTOMER);
      await seedCustomer(ledger, 'SELLER', [[BOND, '100', 400]]);
      const purchases = await Promise.all(
        LAGS.map((product_id) => place(ledger, subscribe('1003', { product_id }))),
      );
      await evening(ledger, LAST_DAY, { [BOND]: '1', T2: '1', T3: '1' });
      await ledger.confirm({ date: LAST_DAY });
      const sale = await place(ledger, redeem('10', { customer_id: 'SELLER' }));
      assertHas(await ledger.group(sale), { trade_date: '2020-01-31' });
      ledger.clock.set('2020-01-27T10:00:00');
      await body(ledger, purchases, sale);
      await assertVerifies(ledger);
    } finally {
      await ledger.close();
    }
  });
}

/** The calendar is stored, and no move is. */
async function importAndDie(ledger: TestLedger) {
  const dying = onNode(
    ledger,
    async (stream, send) => (stream === 'catalog' ? send() : KILLED),
    (node) => node.importFile(EXTENDED),
  );
  await refusal(dying, 'LEDGER_UNAVAILABLE');
}

/** The dates are those of a fund company's notice on the closure of 2020-01-31. */
async function assertLotsMoved(ledger: TestLedger, as_of?: string) {
  assert.equal(
    (await ledger.lots(CUSTOMER, { as_of })).items.map((lot) => [lot.confirmed_at, lot.remain_qty]),
    ['2020-02-03', '2020-02-04', '2020-02-05'].map((date) => [date, '1000.00']),
  );
}

duringHoliday(
  'the import moves orders and lots, and a moved lot pays by its new date',
  async (ledger, [purchase], sale) => {
    await ledger.importFile(EXTENDED);
    await assertLotsMoved(ledger);
    await assertLotsMoved(ledger, LAST_DAY);
    assertHas(await ledger.group(purchase), { trade_date: LAST_DAY, confirmed_at: REOPENING });
    assert.match(await sheetOf(ledger, purchase), 'from 2020-01-31 to 2020-02-03');
    assert.match(await sheetOf(ledger, sale), 'now dated 2020-02-03');
    ledger.clock.set(`${REOPENING}T14:59:59`);
    assertHas(await ledger.cancel(sale), { status: 'cancelled', trade_date: REOPENING });
    ledger.clock.set('2020-02-06T10:00:00');
    const groupId = await place(ledger, redeem('1000'));
    await evening(ledger, '2020-02-06', { [BOND]: '1' });
    await ledger.confirm({ date: '2020-02-06' });
    // Four days at 1.5%. From the 31st it would be seven at 1.0%.
    assertHas(await ledger.group(groupId), { redeem_fee: '15.00' });
  },
);

duringHoliday(
  'confirm completes the moves of an import that was killed',
  async (ledger, _purchases, sale) => {
    await importAndDie(ledger);
    await evening(ledger, REOPENING, { [BOND]: '0.9' });
    assertHas(await confirmAsPlanned(ledger, { date: REOPENING }), { confirmed: 1, pending: [] });
    await assertLotsMoved(ledger);
    assert.equal(await eventTypes(ledger, sale), [
      'RedeemRequested',
      'OrderMoved',
      'LotsDebited',
      'RedeemCompleted',
    ]);
    assertHas((await ledger.confirmations({ date: REOPENING })).items[0], { out_amount: '9.00' });
  },
);

for (const [now, isOverdue] of [
  ['2020-02-05T23:59:59', false],
  ['2020-02-06T00:00:00', true],
] as const) {
  duringHoliday(
    `expire completes them too, and at ${now} judges an order by its new day`,
    async (ledger, _purchases, sale) => {
      await importAndDie(ledger);
      ledger.clock.set(now);
      const dry = await ledger.expire({ dry_run: true });
      assert.equal(await ledger.expire(), { ...dry, dry_run: false });
      assertHas(await ledger.group(sale), {
        status: isOverdue ? 'expired' : 'pending',
        trade_date: REOPENING,
      });
      await assertLotsMoved(ledger);
    },
  );
}

duringHoliday(
  'an order that a run failed to move is moved by a later one',
  async (ledger, _purchases, sale) => {
    await importAndDie(ledger);
    await evening(ledger, REOPENING, { [BOND]: '0.9', [STOCK]: '1' });
    const funds = [{ product_id: STOCK, nav: '1.0000', ratio: undefined }];
    await ledger.parts.core.changeCatalog(CALLER, (catalog) =>
      dealingDayEvents(catalog, { date: REOPENING, funds }),
    );
    await confirmAsPlanned(ledger, { date: REOPENING });
    assertHas(await ledger.group(sale), { status: 'completed', trade_date: REOPENING });
  },
);

test.run();
