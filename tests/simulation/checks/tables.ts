import type Database from 'better-sqlite3';
import { spell, sum } from '../model/arithmetic.js';
import { dateOf } from '../model/calendar.js';
import { holdingsOf } from '../model/entitlement.js';
import { costOf } from '../model/lots.js';
import { sharesIn } from '../model/shares.js';
import type { Account } from '../model/state.js';
import type { FaultyTables } from '../world/faulty-tables.js';
import type { Story } from './decisions.js';
import { Violation } from './violation.js';

type Rows = (account: Account, groupIdOf: (name: string) => unknown) => unknown[][];

/** For each query, the rows that one account of the model comes to. The customer is each query's first column. */
const EXPECTED: Record<'core.db' | 'agent.db', Record<string, Rows>> = {
  'core.db': {
    'SELECT customer_id, lot_id, product_id, confirmed_at, remain_qty FROM core_share_lot': ({ lots }) =>
      lots.map(({ id, fund, day, left }) => [id, fund, dateOf(day), spell(left)]),
    'SELECT customer_id, product_id, qty, cost_amount FROM core_holding': (account) =>
      Array.from(new Set(account.lots.map(({ fund }) => fund)), (fund) => [
        fund,
        spell(sharesIn(account.lots.filter((lot) => lot.fund === fund))),
        spell(sum(holdingsOf(fund).map((holding) => costOf(account, holding)))),
      ]),
    'SELECT customer_id, group_id, trade_type, product_id, qty, nav FROM core_trade': (
      { groups },
      groupIdOf,
    ) =>
      [...groups.values()].flatMap(({ name, trade: { from, into }, result }) => [
        ...(result.actual_qty ? [[groupIdOf(name), 'redeem', from, result.actual_qty, result.out_nav]] : []),
        ...(result.forced_redeem
          ? [[groupIdOf(name), 'redeem', from, result.forced_redeem.qty, result.out_nav]]
          : []),
        ...(result.in_qty ? [[groupIdOf(name), 'subscribe', into, result.in_qty, result.in_nav]] : []),
      ]),
  },
  'agent.db': {
    "SELECT customer_id, group_id, status, in_qty FROM risk_group WHERE status NOT IN ('blocked', 'moved')": (
      { groups },
      groupIdOf,
    ) => Array.from(groups, ([name, { result }]) => [groupIdOf(name), result.status, result.in_qty]),
  },
};

/** The money tables against the model. `verify` compares every other table and column with the log. */
export function checkTables(story: Story, tables: FaultyTables) {
  for (const file of ['core.db', 'agent.db'] as const) {
    tables.open(file, (db) => {
      for (const [query, rowsOf] of Object.entries(EXPECTED[file])) checkQuery(story, db, query, rowsOf);
    });
  }
}

function checkQuery(story: Story, db: Database.Database, query: string, rowsOf: Rows) {
  const expected = [...story.accounts].flatMap(([customer, { latest }]) =>
    rowsOf(latest, (name) => story.groupIdOf(customer, name)).map((row) => [customer, ...row].join()),
  );
  const actual = db.prepare(query).raw().all().map(String);
  const missing = expected.filter((row) => !actual.includes(row));
  if (missing.length === 0 && actual.length === expected.length) return;
  const extra = actual.filter((row) => !expected.includes(row));
  throw new Violation('tables equal the log', query, { missing, extra });
}
