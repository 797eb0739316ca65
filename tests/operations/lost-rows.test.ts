import * as assert from 'uvu/assert';
import { riskRules } from '../../src/domain/risk/rules.js';
import { startUpkeep } from '../../src/features/operations/upkeep.js';
import { spawnServer } from '../support/cli.js';
import { eventually } from '../support/eventually.js';
import { refusal, resultOf } from '../support/ledger.js';
import { redeem } from '../support/scenario.js';
import { BOND, seedExample, seedNav } from '../support/seed.js';
import { findMysql } from '../support/services.js';
import { convert, onBothEngines, seedHistory, type Rig } from './support.js';

const test = onBothEngines('lost rows', await findMysql());
const date = '2026-03-02';

async function assertRefused(run: Promise<unknown>, pattern: RegExp) {
  assert.match((await refusal(run, 'PROJECTION_BEHIND')).message, pattern);
}

async function assertNoticed({ ledger }: Rig, pattern: RegExp) {
  const { ok, problems } = await ledger.status();
  assert.not.ok(ok);
  assert.match(problems.join('\n'), pattern);
}

/** Three orders, of which the first is cancelled. */
async function withOrders(rig: Rig) {
  await seedExample(rig.ledger);
  const ids: string[] = [];
  for (const qty of ['10', '20', '30'])
    ids.push((await resultOf(rig.ledger.placeOrder(redeem(qty)))).group_id);
  await rig.catchUp();
  await rig.ledger.cancel(ids[0]);
  rig.ledger.clock.set(`${date}T20:00:00`);
  await seedNav(rig.ledger, BOND, date, '1.03');
  assert.equal((await rig.ledger.status({ wait: true })).problems, []);
  return ids;
}

test('a lost pending order stops confirm and expire until a rebuild', async (open) => {
  const rig = await open();
  const { ledger } = rig;
  const [, lost] = await withOrders(rig);
  await rig.sql('DELETE FROM risk_order WHERE group_id = ?', lost);
  const told = /risk_order has 1 of the 2 rows for pending orders. Run "fund-ledger rebuild risk"/;
  await assertNoticed(rig, told);
  for (const dry_run of [true, false]) {
    await assertRefused(ledger.confirm({ date, dry_run }), told);
    await assertRefused(ledger.expire({ dry_run }), told);
  }
  await assertRefused(ledger.confirmations({ date }), /2 of the 3 rows for orders of 2026-03-02/);
  await ledger.rebuild({ name: 'risk' });
  assert.is((await ledger.confirm({ date })).confirmed, 2);
  assert.is((await ledger.confirmations({ date })).items.length, 3);
  assert.equal((await ledger.status({ wait: true })).problems, []);
});

test('a row that stands in for a lost one, or names another day, misleads no run', async (open) => {
  const rig = await open();
  const [cancelled, pending] = await withOrders(rig);
  const set = (change: string, id: string) =>
    rig.sql(`UPDATE risk_order SET ${change} WHERE group_id = ?`, id);
  await set("trade_date = '2026-03-09'", pending);
  await assertRefused(rig.ledger.confirm({ date }), /that the log did not give/);
  await set("trade_date = '2026-03-02', status = 'cancelled'", pending);
  await set("status = 'pending'", cancelled);
  await assertRefused(rig.ledger.confirm({ date }), /that the log did not give/);
});

test('a NAV correction lists all five of its trades, or none', async (open) => {
  const rig = await open();
  const { ledger } = rig;
  await seedExample(ledger);
  const ids: string[] = [];
  for (let count = 0; count < 5; count++) {
    ids.push(await convert(ledger));
    if (count % 2 === 0) await rig.catchUp();
  }
  const content = [{ product_id: BOND, nav_date: '2026-03-01', nav: '1.0400' }];
  const correct = () => ledger.importFile({ kind: 'navs', content, correct: true });
  await rig.sql('DELETE FROM core_trade WHERE group_id IN (?, ?)', ids[1], ids[3]);
  await assertNoticed(rig, /core_trade has 3 of the 5 rows.*rebuild core/);
  await assertRefused(correct(), /core_trade has 3 of the 5 rows for trades of 2026-03-01 PROD-110022/);
  for (const table of ['core_trade', 'core_tally']) await rig.sql(`DELETE FROM ${table}`);
  await assertRefused(correct(), /core_tally has lost rows/);
  await ledger.rebuild({ name: 'core' });
  assert.equal((await correct()).affected_trades!.map(({ group_id }) => group_id).sort(), ids.sort());
});

test('a scan refuses tables that have lost a customer', async (open) => {
  const rig = await open();
  await seedHistory(rig.ledger);
  await rig.ledger.putCustomer('rich', { name: 'Renamed' });
  assert.is((await rig.ledger.scanNames()).scanned, 2);
  await rig.sql("DELETE FROM core_customer WHERE customer_id = 'rich'");
  await assertRefused(rig.ledger.scanNames(), /1 of the 2 rows for customers.*rebuild reference/);
  await assertNoticed(rig, /core_customer has 1 of the 2 rows/);
});

test('a lost failed check is missed by no repair', async (open) => {
  const rig = await open({ riskRules: () => assert.unreachable('the rules are down') as never });
  const { small } = await seedHistory(rig.ledger);
  await rig.catchUp();
  await rig.sql('DELETE FROM risk_check WHERE group_id = ?', small);
  await assertRefused(rig.ledger.repairFailed(), /2 of the 3 rows for failed risk checks/);
  await assertNoticed(rig, /risk_check has 2 of the 3 rows/);
});

test('status notices each table that is emptied, and a row gone from the audit log', async (open) => {
  const rig = await open();
  const { large } = await seedHistory(rig.ledger);
  await rig.catchUp();
  const filled = Object.entries(await rig.dump()).filter(
    ([name, rows]) => rows.length > 0 && !/_(checkpoint|tally)$/.test(name),
  );
  assert.ok(filled.length >= 14);
  for (const [name, rows] of filled) {
    await rig.sql(`DELETE FROM ${name}`);
    await assertNoticed(rig, new RegExp(`are incomplete: ${name} has`));
    const values = rows.map((row) => `(${Object.keys(row).fill('?').join()})`).join();
    await rig.sql(`INSERT INTO ${name} VALUES ${values}`, ...rows.flatMap(Object.values));
  }
  assert.equal((await rig.ledger.status()).problems, []);
  await rig.sql("DELETE FROM audit_log WHERE group_id = ? AND decision = 'alert_raised'", large);
  await assertNoticed(rig, /audit_log has \d+ of its \d+ rows/);
});

test('tallies start again with a checkpoint that was lost', async (open) => {
  const rig = await open();
  await withOrders(rig);
  await rig.sql('DELETE FROM risk_checkpoint');
  assert.is((await rig.ledger.confirm({ date })).confirmed, 2);
  assert.is((await rig.ledger.confirmations({ date })).items.length, 3);
});

test.on('SQLite', 'failed checks are screened again, unasked, once the rules work', async (open) => {
  let failures = 0;
  let isDown = true;
  const { ledger } = await open({
    riskRules: (...given) =>
      (isDown ? assert.unreachable(`failure ${++failures}`) : riskRules(...given)) as never,
  });
  const { large } = await seedHistory(ledger);
  let stop = startUpkeep(ledger.parts, 1);
  try {
    await eventually(async () => assert.ok(failures > 3));
    // Between two passes: rules that came back in the middle of one would see the trades in another order.
    await stop();
    isDown = false;
    stop = startUpkeep(ledger.parts, 1);
    await eventually(async () => assert.equal((await ledger.status({ wait: true })).problems, []));
  } finally {
    await stop();
  }
  assert.equal(
    (await ledger.alerts()).items.map(({ group_id }) => group_id),
    [large],
  );
});

test.on('SQLite', 'serve screens the checks that failed before it started', async (open) => {
  const { ledger } = await open({ riskRules: () => assert.unreachable('the rules are down') as never });
  await seedHistory(ledger);
  assert.is((await ledger.status({ wait: true })).failed_risk_checks, 3);
  const server = await spawnServer(ledger.env);
  try {
    await eventually(async () => assert.equal((await ledger.failedRiskChecks()).items, []));
  } finally {
    assert.is((await server.stop()).code, 0);
  }
});

test.run();
