import * as assert from 'uvu/assert';
import type { Ledger } from '../../src/create-ledger.js';
import { readSettings, type Environment } from '../../src/process/settings.js';
import { withConnections } from '../../src/stores/tables/sql/connections.js';
import { BOND, EXAMPLE, seedCustomer, seedFunds, STOCK } from '../support/seed.js';

/**
 * Each conversion, by hand: 100 shares at 1.0300, held too long for a fee, are 103.00. The top-up is
 * 103 × (0.008/1.008 − 0.003/1.003) = 0.51, and 102.49 at 0.9500 buys 107.88 shares.
 */
const [OUT_CENTS, IN_CENTS] = [10_000, 10_788];

export const conversion = (customer_id: string, client_request_id: string) => ({
  ...EXAMPLE,
  customer_id,
  client_request_id,
  qty: '100.00',
});

/** Gives each customer the shares for `covered` conversions. */
export async function seedWorkload(ledger: Ledger, customers: string[], covered: number) {
  await seedFunds(ledger);
  for (const id of customers) await seedCustomer(ledger, id, [[BOND, `${covered * 100}`, 400]]);
}

/** Reads tables as the application's reader does, on either engine. Each is named with its columns, and a condition. */
function rowsOfEach(
  env: Environment,
  queries: [table: string, columns: string, where?: string][],
): Promise<any[][]> {
  return withConnections(readSettings(env), async ({ reader }) => {
    const found = [];
    for (const [table, columns, where = 'TRUE'] of queries) {
      const db = await reader(table.startsWith('core_') ? 'core' : 'agent');
      found.push(await db(table).select(columns.split(' ')).whereRaw(where));
    }
    return found;
  });
}

export const rowsOf = async (env: Environment, table: string) => (await rowsOfEach(env, [[table, '*']]))[0];

const cents = (rows: any[], column: string) =>
  rows.reduce((sum, row) => sum + Number(row[column].replace('.', '')), 0);

/** The tables hold these conversions, each once, and nothing else. `covered` is that of all customers together. */
export async function assertTablesHold(env: Environment, groupIds: string[], covered: number) {
  const expected = [...groupIds].sort();
  const groupsIn = (rows: any[]) => rows.map((row) => row.convert_group_id ?? row.group_id).sort();
  const same = (rows: any[], what: string) => {
    assert.is(rows.length, expected.length, `${what}: ${rows.length} rows for ${expected.length} trades`);
    assert.ok(groupsIn(rows).join() === expected.join(), `${what}: rows of other groups`);
  };

  const [legs, lotDetails, details, audited, holdings, lots] = await rowsOfEach(env, [
    ['core_trade', 'convert_group_id group_id trade_type'],
    ['core_convert_lot_detail', 'convert_group_id'],
    ['risk_convert_detail', 'convert_group_id'],
    ['audit_log', 'group_id', "instr(detail, 'rounding_diff') > 0"],
    ['core_holding', 'product_id qty'],
    ['core_share_lot', 'product_id remain_qty'],
  ]);
  for (const side of ['redeem', 'subscribe']) {
    same(
      legs.filter((leg) => leg.trade_type === side),
      side,
    );
  }
  same(lotDetails, 'core_convert_lot_detail');
  same(details, 'risk_convert_detail');
  same(audited, 'audit_log');

  const shares = { [BOND]: (covered - expected.length) * OUT_CENTS, [STOCK]: expected.length * IN_CENTS };
  for (const [product, total] of Object.entries(shares)) {
    const ofProduct = (rows: any[]) => rows.filter((row) => row.product_id === product);
    assert.equal([cents(ofProduct(holdings), 'qty'), cents(ofProduct(lots), 'remain_qty')], [total, total]);
  }
}
