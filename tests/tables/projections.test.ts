import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { PROJECTIONS } from '../../projections/index.js';
import { BOND, CUSTOMER, STOCK } from '../support/seed.js';
import { dumpTables, linesIn, withDatabase } from '../support/tables.js';
import { AWKWARD_NAME, LONGEST_ID, openHistory } from './projections-history.js';

const history = await openHistory();
const { settings } = history.ledger.parts;
const dump = await dumpTables(settings);
const lines = linesIn(dump);
test.after(() => history.ledger.close());

// 30,000 × 1.03 = 30,900 at 0.5% and 20,000 × 1.03 = 20,600 at 1.5% leave 51,036.50. The top-up is
// 405.0516 − 152.6515 = 252.40, and 50,784.10 / 0.95 = 53,456.9474.
test('the main example fills the core tables', () => {
  const ours = { customer_id: CUSTOMER };
  const group = { convert_group_id: history.example };
  assert.equal(lines('core_trade', group, 'trade_type product_id qty amount nav nav_date'), [
    `redeem ${BOND} 50000.00 51500.00 1.0300 2026-03-01`,
    `subscribe ${STOCK} 53456.95 50784.10 0.9500 2026-03-01`,
  ]);
  assert.equal(lines('core_convert_lot_detail', group, 'lot_id hold_days qty amount fee_rate fee'), [
    'L1 100 30000.00 30900.00 0.005000 154.50',
    'L2 3 20000.00 20600.00 0.015000 309.00',
  ]);
  assert.equal(lines('core_share_lot', ours, 'qty remain_qty confirmed_at'), [
    '30000.00 0.00 2025-11-22',
    '20000.00 0.00 2026-02-27',
    '53456.95 53456.95 2026-03-03',
  ]);
  assert.equal(lines('core_holding', ours, 'product_id qty cost_amount market_value pnl_pct'), [
    `${STOCK} 53456.95 50784.10 50784.10 0.0000`,
    `${BOND} 0.00 0.00 0.00 0.0000`,
  ]);
});

test('the main example fills the risk tables', () => {
  const figures = 'status redeem_fee convert_amount diff_fee in_amount in_qty rounding_diff';
  assert.equal(lines('risk_convert_detail', { convert_group_id: history.example }, figures), [
    'completed 463.50 51036.50 252.40 50784.10 53456.95 -0.0026',
  ]);
  const [entry, ...others] = dump.audit_log.filter((row) => row.group_id === history.example);
  assert.equal(
    [entry.decision, entry.actor, entry.trace_id, others],
    ['convert_completed', 'test', 'trace-1', []],
  );
  assert.is(JSON.parse(String(entry.detail)).rounding_diff, '-0.0026');
});

test('an order keeps one row from its placing to its end', () => {
  const detail = (id: string) =>
    lines('risk_convert_detail', { convert_group_id: id }, 'status out_amount cancelled_at');
  assert.equal(detail(history.pending[0]), ['pending null null']);
  assert.equal(detail(history.confirmed), ['completed 208.00 null']);
  assert.equal(detail(history.cancelled), ['cancelled null 2026-03-02T02:01:00.000Z']);
  for (const table of ['risk_group', 'risk_order']) {
    assert.equal(lines(table, { group_id: history.confirmed }, 'status placed_at'), [
      'completed 2026-03-02T02:00:00.000Z',
    ]);
  }
});

test('only conversions have a convert_group_id and lot details', () => {
  assert.equal(lines('core_trade', { group_id: history.unscreened }, 'amount convert_group_id'), [
    '104.00 null',
  ]);
  assert.equal(lines('core_convert_lot_detail', { convert_group_id: history.unscreened }, 'qty'), []);
});

test('the reference tables hold terms, corrected NAVs and names as given', () => {
  assert.equal(lines('core_product', { product_id: STOCK }, 'risk_level subscribe_fee_rate can_redeem'), [
    'R4 0.008000 1',
  ]);
  assert.equal(lines('core_fee_rule', { product_id: BOND }, 'min_hold_days max_hold_days rate'), [
    '0 7 0.015000',
    '7 30 0.010000',
    '30 180 0.005000',
    '180 365 0.002500',
    '365 null 0.000000',
  ]);
  assert.equal(lines('core_product_nav', { product_id: LONGEST_ID }, 'nav'), ['999999.9999']);
  assert.equal(lines('core_customer', { customer_id: 'rich' }, 'name'), [AWKWARD_NAME]);
  assert.equal(lines('core_customer', { customer_id: 'RICH' }, 'risk_level'), ['C5']);
});

test('the audit log has an entry for each kind of thing that happened', () => {
  assert.equal([...new Set(lines('audit_log', {}, 'decision'))].sort(), [
    'account_opened',
    'alert_handled',
    'alert_raised',
    'calendar_set',
    'convert_completed',
    'customer_updated',
    'dealing_day_fixed',
    'engine_error',
    'first_order_placed',
    'nav_corrected',
    'nav_stale',
    'navs_recorded',
    'opening_lots_loaded',
    'order_cancelled',
    'order_placed',
    'policy_recorded',
    'product_terms_set',
    'redeem_completed',
    'redemption_fees_set',
    'trade_blocked',
  ]);
});

test('the migrations give each table the columns and the key that its projection declares', async () => {
  for (const { database, tables } of PROJECTIONS) {
    await withDatabase(settings, database, async (db) => {
      for (const { name, columns, key } of tables) {
        const info = () => db.fromRaw(`pragma_table_info('${name}')`).pluck('name');
        assert.equal(await info(), columns);
        assert.equal(await info().where('pk', '>', 0).orderBy('pk'), key);
      }
    });
  }
});

test.run();
