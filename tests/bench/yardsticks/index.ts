import { fileURLToPath } from 'node:url';
import { sum } from '../../../src/domain/decimal.js';
import type { Mysql, RedisService } from '../../support/services.js';
import { STANDARD_FEES } from '../../support/seed.js';
import { listening } from '../product.js';
import { ACCOUNTS, customerOf, daysAgo, fundId, fundOf, lotsOf, navOf, range } from '../workload.js';

const program = (name: string) => [fileURLToPath(new URL(name, import.meta.url))];

export const startDoNothing = () => listening(program('do-nothing.js'));

const ID = 'VARCHAR(64)';
const MONEY = 'DECIMAL(18,2)';

const TABLES = {
  core_product: `product_id ${ID} PRIMARY KEY, risk_level CHAR(2), ta_code ${ID}, subscribe_fee_rate DECIMAL(8,4)`,
  core_product_nav: `product_id ${ID}, nav_date DATE, nav DECIMAL(10,4), PRIMARY KEY (product_id, nav_date)`,
  core_fee_rule: `product_id ${ID}, min_hold_days INT, max_hold_days INT, rate DECIMAL(8,4), to_fund_ratio DECIMAL(8,4), PRIMARY KEY (product_id, min_hold_days)`,
  core_customer: `customer_id ${ID} PRIMARY KEY, name VARCHAR(200), risk_level CHAR(2), risk_expires_at DATE`,
  core_share_lot: `customer_id ${ID}, lot_id ${ID}, product_id ${ID}, qty ${MONEY}, remain_qty ${MONEY}, confirmed_at DATE, PRIMARY KEY (customer_id, lot_id), KEY (customer_id, product_id, confirmed_at)`,
  core_holding: `customer_id ${ID}, product_id ${ID}, qty ${MONEY}, cost_amount ${MONEY}, market_value ${MONEY}, as_of DATE, PRIMARY KEY (customer_id, product_id)`,
  core_trade: `trade_id ${ID} PRIMARY KEY, customer_id ${ID}, product_id ${ID}, trade_type VARCHAR(16), amount ${MONEY}, qty ${MONEY}, convert_group_id ${ID}, traded_at DATETIME, KEY (convert_group_id)`,
  core_convert_lot_detail: `convert_group_id ${ID}, lot_id ${ID}, hold_days INT, qty ${MONEY}, amount ${MONEY}, fee_rate DECIMAL(8,4), fee ${MONEY}, nav DECIMAL(10,4), PRIMARY KEY (convert_group_id, lot_id)`,
  risk_convert_detail: `convert_group_id ${ID} PRIMARY KEY, customer_id ${ID}, client_request_id ${ID}, status VARCHAR(16), figures TEXT, UNIQUE (customer_id, client_request_id)`,
  audit_log: `id BIGINT AUTO_INCREMENT PRIMARY KEY, at DATETIME, customer_id ${ID}, group_id ${ID}, decision VARCHAR(32), detail TEXT`,
};

/** With the same funds, customers and lots as the ledger that it is compared with. */
export async function startDirectSql(mysql: Mysql, redis: RedisService) {
  const settings = await mysql.newSettings();
  const database = settings.MYSQL_CORE_DATABASE;
  await mysql.query('CREATE DATABASE ?? COLLATE utf8mb4_bin', [database]);
  for (const [name, columns] of Object.entries(TABLES))
    await mysql.query(`CREATE TABLE ??.${name} (${columns})`, [database]);
  const insert = (table: string, rows: unknown[][]) =>
    mysql.query(`INSERT INTO ??.${table} VALUES ?`, [database, rows]);
  const accounts = range(ACCOUNTS).map(lotsOf);
  await insert(
    'core_product',
    range(10)
      .map(fundOf)
      .map((fund) => [fund.product_id, fund.risk_level, fund.ta_code, fund.subscribe_fee_rate]),
  );
  await insert(
    'core_product_nav',
    range(10).map((fund) => [fundId(fund), daysAgo(1), navOf(fund, 1)]),
  );
  await insert(
    'core_fee_rule',
    range(10).flatMap((fund) =>
      STANDARD_FEES.map((tier) => [fundId(fund), tier.min_hold_days, tier.max_hold_days, tier.rate, '1']),
    ),
  );
  await insert(
    'core_customer',
    range(ACCOUNTS).map((account) => Object.values(customerOf(account))),
  );
  await insert(
    'core_share_lot',
    accounts
      .flat()
      .map((lot) => [lot.customer_id, lot.lot_id, lot.product_id, lot.qty, lot.qty, lot.confirmed_at]),
  );
  await insert(
    'core_holding',
    accounts.map((lots) => {
      const qty = sum(lots.map((lot) => lot.qty)).toFixed(2);
      return [lots[0]!.customer_id, lots[0]!.product_id, qty, qty, qty, daysAgo(1)];
    }),
  );
  const {
    MYSQL_HOST: host,
    MYSQL_PORT: port,
    MYSQL_ADMIN_USER: user,
    MYSQL_ADMIN_PASSWORD: password,
  } = settings;
  return listening(program('direct-sql.js'), {
    MYSQL: JSON.stringify({ host, port: Number(port), user, password, database }),
    ...redis.newSettings(),
  });
}
