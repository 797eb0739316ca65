import { parse } from 'csv-parse/sync';
import * as assert from 'uvu/assert';
import { apiSuite } from '../http/fixture.js';
import { runCli } from '../support/cli.js';
import { resultOf } from '../support/ledger.js';
import { assertHas, convert, redeem, subscribe } from '../support/scenario.js';
import { BOND, daysAgo, seedCustomer, seedFund, seedNav, STOCK } from '../support/seed.js';
import { dumpTables } from '../support/tables.js';

const test = apiSuite('forced redemptions and in_amount in lists');

// 900 shares at 1.0300 are 927.00, and 0.5% of that is 4.635.
const FORCED = { qty: '900.00', out_amount: '927.00', redeem_fee: '4.64', net_amount: '922.36' };
const FORCED_CELLS = {
  forced_qty: '900.00',
  forced_out_amount: '927.00',
  forced_redeem_fee: '4.64',
  forced_net_amount: '922.36',
};

async function seedRemainder(ledger) {
  await seedFund(ledger, BOND, { nav: null, min_hold_qty: '1000.00', min_hold_action: 'force_redeem' });
  await seedCustomer(ledger, 'F', [[BOND, '25000', 100]]);
}

const rowOf = (csv, group_id) =>
  parse(csv, { bom: true, columns: true }).find((row) => row.group_id === group_id);

test('every list has the rest of a redemption, and one in_amount', async ({ ledger, trader, auditor }) => {
  await seedRemainder(ledger);
  const sold = (await resultOf(ledger.trade(redeem('24100', { customer_id: 'F' })))).group_id;
  // At a fee of 0.3%, 10,030 buys shares with 10,000.
  const bought = (await resultOf(ledger.trade(subscribe('10030', { customer_id: 'F' })))).group_id;

  const tool = await trader(
    'POST /api/tools/query_recent_trades',
    { customer_id: 'F' },
    { 'x-agent-type': 'advisor' },
  );
  assert.match(tool.text, JSON.stringify(FORCED));
  const csvs = [(await runCli(['groups', '--csv'], ledger.env)).stdout];
  for (const path of ['/api/groups', '/api/customers/F/trades']) {
    const [subscription, redemption] = (await trader(`GET ${path}`)).body.items;
    assertHas(redemption, { group_id: sold, out_amount: '24823.00', forced_redeem: FORCED });
    assertHas(subscription, { group_id: bought, in_amount: '10000.00' });
    csvs.push((await trader(`GET ${path}?format=csv`)).text);
  }
  for (const csv of csvs) {
    assertHas(rowOf(csv, sold), { out_amount: '24823.00', ...FORCED_CELLS });
    assertHas(rowOf(csv, bought), { in_amount: '10000.00', forced_qty: '' });
  }

  const { stdout } = await runCli(['groups'], ledger.env);
  assert.match(stdout, /24100\.00 +24823\.00 +- +900\.00 +927\.00/);
  assert.match(stdout, /10030\.00 +9708\.74/);

  const entries = (await auditor(`GET /api/audit?group_id=${sold}`)).body.items;
  assert.equal(entries.find(({ decision }) => decision === 'forced_redemption').detail, {
    product_id: BOND,
    ...FORCED,
  });
});

test('a confirmed conversion has its forced redemption in the confirmations and the tables', async (api) => {
  const { ledger } = api;
  await seedRemainder(ledger);
  const { group_id } = await resultOf(ledger.placeOrder(convert('24100', { customer_id: 'F' })));
  assert.is((await ledger.groups()).items[0].forced_redeem, null);
  const date = daysAgo(ledger, 0);
  ledger.clock.set('2026-03-03T10:00:00');
  await seedNav(ledger, BOND, date, '1.03');
  await seedNav(ledger, STOCK, date, '0.95');
  await ledger.confirm({ date });

  assertHas(
    rowOf((await api.ops(`GET /api/confirmations?date=${date}&format=csv`)).text, group_id),
    FORCED_CELLS,
  );
  await ledger.parts.tables.catchUp();
  const { risk_group, risk_convert_detail } = await dumpTables(ledger.parts.settings);
  assertHas(risk_group[0], { out_qty: '24100.00', ...FORCED_CELLS });
  assertHas(risk_convert_detail[0], { actual_qty: '24100.00', ...FORCED_CELLS });
});

test.run();
