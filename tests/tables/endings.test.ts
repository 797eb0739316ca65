import { createHash } from 'node:crypto';
import * as assert from 'uvu/assert';
import { openTestLedger, resultOf, type TestLedger } from '../support/ledger.js';
import { assertHas, convert, redeem, scenarios, subscribe } from '../support/scenario.js';
import { BOND, CUSTOMER, seedCustomer, seedFund, seedNav, STOCK } from '../support/seed.js';
import { dumpTables, linesIn } from '../support/tables.js';

// Every expected figure is worked out from docs/rules.md. The clock starts on Monday 2026-03-02, at 10:00.

const scenario = scenarios('how each kind of request ends in the tables');

const by = (actor: string) => ({ actor, traceId: `${actor}-trace` });

async function tablesOf(ledger: TestLedger) {
  await ledger.parts.tables.catchUp();
  const dump = await dumpTables(ledger.parts.settings);
  const lines = linesIn(dump);
  return {
    lines,
    /** What an actor did, as `[decision trace_id customer_id, detail]`. */
    auditOf: (actor: string) =>
      lines('audit_log', { actor }, 'decision trace_id customer_id').map((line, index) => [
        line,
        JSON.parse(lines('audit_log', { actor }, 'detail')[index]!),
      ]),
  };
}

scenario('a conversion order ends in each of its five statuses', async (ledger) => {
  await seedFund(ledger, 'CLOSING');
  await seedFund(ledger, 'UNPRICED');
  await seedCustomer(ledger, CUSTOMER, [[BOND, '5000', 100]]);
  const place = async (qty: string, to_product_id = STOCK) =>
    (await resultOf(ledger.placeOrder(convert(qty, { to_product_id }), by('desk')))).group_id;
  const completed = await place('1000');
  const cancelled = await place('200');
  const failed = await place('300', 'CLOSING');
  const expired = await place('400', 'UNPRICED');

  ledger.clock.set('2026-03-02T11:30:00');
  await ledger.cancel(cancelled, by('canceller'));
  await seedFund(ledger, 'CLOSING', { can_subscribe: false });
  ledger.clock.set('2026-03-02T20:00:00');
  await seedNav(ledger, BOND, '2026-03-02', '1.04');
  await seedNav(ledger, STOCK, '2026-03-02', '0.96');
  await seedNav(ledger, 'CLOSING', '2026-03-02', '1');
  await ledger.confirm({ date: '2026-03-02' }, by('evening'));
  // The confirmation day is Tuesday, so the order is overdue once Wednesday has ended.
  ledger.clock.set('2026-03-05T09:00:00');
  await ledger.expire({}, by('sweeper'));
  const pending = await place('500');

  const { lines } = await tablesOf(ledger);
  const all = [pending, completed, failed, cancelled, expired];
  const details = (columns: string) =>
    all.flatMap((convert_group_id) => lines('risk_convert_detail', { convert_group_id }, columns));
  assert.equal(details('status to_product_id trade_date requested_qty cancelled_at'), [
    `pending ${STOCK} 2026-03-05 500.00 null`,
    `completed ${STOCK} 2026-03-02 1000.00 null`,
    'failed CLOSING 2026-03-02 300.00 null',
    `cancelled ${STOCK} 2026-03-02 200.00 2026-03-02T03:30:00.000Z`,
    'expired UNPRICED 2026-03-02 400.00 null',
  ]);
  // 1,000 × 1.04 = 1,040.00, less 0.5% for 101 days, is 1,034.80. The top-up is 8.2127 − 3.0951 = 5.12, and
  // 1,029.68 / 0.96 = 1,072.5833.
  const figures =
    'actual_qty out_nav out_amount redeem_fee convert_amount diff_fee in_nav in_amount in_qty rounding_diff nav_stale';
  const none = figures.replace(/\w+/g, 'null');
  const priced = '1000.00 1.0400 1040.00 5.20 1034.80 5.12 0.9600 1029.68 1072.58 0.0033 0';
  assert.equal(details(figures), [none, priced, none, none, none]);
  const legs = lines('core_trade', {}, 'trade_id').join(' ');
  assert.equal(details('out_trade_id in_trade_id'), ['null null', legs, ...Array(3).fill('null null')]);
  assert.equal(lines('risk_order', {}, 'status confirm_date error_code'), [
    'completed 2026-03-03 null',
    'cancelled 2026-03-03 null',
    'failed 2026-03-03 PRODUCT_NOT_SUBSCRIBABLE',
    'expired 2026-03-03 null',
    'pending 2026-03-06 null',
  ]);
  assert.equal(lines('core_holding', { product_id: BOND }, 'qty cost_amount'), ['4000.00 4000.00']);

  const placed = 'order_placed desk desk-trace';
  assert.equal(
    all.map((group_id) => lines('audit_log', { group_id }, 'decision actor trace_id')),
    [
      [placed],
      [placed, 'convert_completed evening evening-trace'],
      [placed, 'order_failed evening evening-trace'],
      [placed, 'order_cancelled canceller canceller-trace'],
      [placed, 'order_expired sweeper sweeper-trace'],
    ],
  );
});

// 10,000 / 1.003 = 9,970.0897, and 9,970.09 / 1.03 = 9,679.6990. Those shares are worth 9,970.091.
scenario('a subscription is one leg and one lot, and no conversion', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER);
  const { group_id } = await resultOf(ledger.trade(subscribe('10000'), by('desk')));

  const { lines, auditOf } = await tablesOf(ledger);
  assert.equal(lines('core_trade', {}, 'group_id trade_type amount net_amount qty nav convert_group_id'), [
    `${group_id} subscribe 10000.00 9970.09 9679.70 1.0300 null`,
  ]);
  assert.equal(lines('core_share_lot', {}, 'product_id qty remain_qty confirmed_at'), [
    `${BOND} 9679.70 9679.70 2026-03-03`,
  ]);
  assert.equal(lines('core_holding', {}, 'qty cost_amount market_value as_of pnl_pct'), [
    '9679.70 9970.09 9970.09 2026-03-01 0.0000',
  ]);
  assert.equal(
    lines('risk_group', {}, 'status from_product_id to_product_id requested_amount out_qty in_qty'),
    [`completed null ${BOND} 10000.00 null 9679.70`],
  );
  for (const table of ['risk_convert_detail', 'risk_order', 'core_convert_lot_detail']) {
    assert.equal(lines(table, {}, 'status'), [], table);
  }
  assert.equal(auditOf('desk'), [
    [
      `subscribe_completed desk-trace ${CUSTOMER}`,
      { to_product_id: BOND, in_qty: '9679.70', rounding_diff: '-0.0010' },
    ],
  ]);
});

// 950 × 1.03 = 978.50, less 0.5% (4.89), is 973.61. The top-up is 7.7271 − 2.9121 = 4.81, and
// 968.80 / 0.95 = 1,019.7895. The 50 shares left give 51.50, less 1.5% (0.77).
scenario('a forced redemption is a third leg, outside the conversion’s own figures', async (ledger) => {
  await seedFund(ledger, BOND, { nav: null, min_hold_qty: '100.00', min_hold_action: 'force_redeem' });
  await seedCustomer(ledger, CUSTOMER, [
    [BOND, '950', 100],
    [BOND, '50', 3],
  ]);
  const { group_id } = await resultOf(ledger.trade(convert('950'), by('desk')));

  const { lines } = await tablesOf(ledger);
  const group = { convert_group_id: group_id };
  assert.equal(lines('core_trade', group, 'trade_type product_id qty amount net_amount'), [
    `redeem ${BOND} 950.00 978.50 973.61`,
    `subscribe ${STOCK} 1019.79 968.80 968.80`,
    `redeem ${BOND} 50.00 51.50 50.73`,
  ]);
  const [out, into, forced] = lines('core_trade', group, 'trade_id');
  assert.equal(lines('core_convert_lot_detail', group, 'trade_id lot_id hold_days qty amount fee_rate fee'), [
    `${out} L1 100 950.00 978.50 0.005000 4.89`,
    `${forced} L2 3 50.00 51.50 0.015000 0.77`,
  ]);
  assert.equal(
    lines('risk_convert_detail', group, 'actual_qty out_amount redeem_fee diff_fee out_trade_id in_trade_id'),
    [`950.00 978.50 4.89 4.81 ${out} ${into}`],
  );
  assert.equal(lines('risk_group', { group_id }, 'out_qty out_amount in_qty'), ['950.00 978.50 1019.79']);
  assert.equal(lines('core_share_lot', { product_id: BOND }, 'lot_id remain_qty'), ['L1 0.00', 'L2 0.00']);
  assert.equal(lines('core_holding', { product_id: BOND }, 'qty cost_amount'), ['0.00 0.00']);
});

scenario('a freeze and its release are each audited once, under their own actor', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '1000', 400]]);
  const request = { product_id: BOND, qty: '600.00', reason: 'Court order', client_request_id: 'f-1' };
  const { freeze_id } = await ledger.freeze(CUSTOMER, request, by('officer'));
  await ledger.freeze(CUSTOMER, request, by('repeater'));
  ledger.clock.advance(60_000);
  await ledger.release(CUSTOMER, freeze_id, by('manager'));
  await ledger.release(CUSTOMER, freeze_id, by('repeater'));

  const { lines, auditOf } = await tablesOf(ledger);
  const freeze = {
    ...request,
    distributor_id: 'direct',
    freeze_id,
    frozen_at: '2026-03-02T02:00:00.000Z',
    frozen_by: 'officer',
  };
  assert.equal(auditOf('officer'), [[`shares_frozen officer-trace ${CUSTOMER}`, freeze]]);
  assert.equal(auditOf('manager'), [[`shares_released manager-trace ${CUSTOMER}`, freeze]]);
  assert.equal(lines('audit_log', { actor: 'manager' }, 'at'), ['2026-03-02T02:01:00.000Z']);
  assert.equal(auditOf('repeater'), []);
});

// The redemption leaves 900 shares at a cost of 900.00. The debit takes 30.00 of that, and the credit adds none.
scenario('adjustments move lots, and are audited with the file that brought them', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '1000', 400]]);
  const { group_id } = await resultOf(ledger.trade(redeem('100'), by('desk')));
  ledger.clock.advance(60_000);
  const content = Buffer.from(
    [
      'adjustment_id,customer_id,product_id,qty,date,reason,group_id',
      `A-1,${CUSTOMER},${BOND},-30,2026-03-02,Too few were sold,${group_id}`,
      `A-2,${CUSTOMER},${BOND},12.5,2026-03-01,Dividend,`,
    ].join('\n'),
  );
  const file = { kind: 'adjustments', content, fileName: 'march.csv' } as const;
  await ledger.importFile({ ...file, dryRun: true }, by('dry-runner'));
  await ledger.importFile(file, by('clerk'));
  await ledger.importFile(file, by('repeater'));

  const { lines, auditOf } = await tablesOf(ledger);
  const [debit, credit, imported, ...others] = auditOf('clerk');
  const adjusted = `shares_adjusted clerk-trace ${CUSTOMER}`;
  assert.equal([debit[0], credit[0], others], [adjusted, adjusted, []]);
  assertHas(debit[1], { adjustment_id: 'A-1', qty: '-30.00', reason: 'Too few were sold' });
  assertHas(credit[1], { adjustment_id: 'A-2', qty: '12.50', date: '2026-03-01' });
  const sha256 = createHash('sha256').update(content).digest('hex');
  assert.equal(imported, [
    'file_imported clerk-trace null',
    { kind: 'adjustments', file_name: 'march.csv', sha256, rows: 2, changed: 2 },
  ]);
  assert.equal([auditOf('dry-runner'), auditOf('repeater')], [[], []]);
  assert.equal(lines('audit_log', { group_id }, 'decision'), ['redeem_completed', 'shares_adjusted']);
  assert.equal(lines('core_share_lot', {}, 'qty remain_qty').sort(), ['1000.00 870.00', '12.50 12.50']);
  assert.equal(lines('core_holding', {}, 'qty cost_amount'), ['882.50 870.00']);
  assert.equal(lines('core_trade', {}, 'trade_type qty'), ['redeem 100.00']);
});

scenario('a change of policy is audited with all the values then in force', async (ledger) => {
  const other = await openTestLedger({ settings: { ...ledger.env, RISK_LARGE_AMOUNT: '200000' } });
  try {
    other.clock.set('2026-03-02T12:00:00');
    await other.applyPolicy(by('chief'));
    await other.applyPolicy(by('repeater'));
  } finally {
    await other.close();
  }

  const { lines, auditOf } = await tablesOf(ledger);
  assert.equal(lines('audit_log', { decision: 'policy_recorded' }, 'at actor trace_id customer_id'), [
    '2026-03-02T02:00:00.000Z test trace-1 null',
    '2026-03-02T04:00:00.000Z chief chief-trace null',
  ]);
  const [[, first]] = auditOf('test');
  const [[, changed]] = auditOf('chief');
  assertHas(first.policy, { RISK_LARGE_AMOUNT: '500000.00', RISK_DAILY_TOTAL: '500000.00' });
  assert.equal(changed, {
    policy: { ...first.policy, RISK_LARGE_AMOUNT: '200000.00' },
    applies_from: '2026-03-02T04:00:00.000Z',
  });
});

scenario.run();
