import { mock } from 'node:test';
import * as assert from 'uvu/assert';
import type { RiskRules } from '../../src/domain/account/context.js';
import { riskRules } from '../../src/domain/risk/rules.js';
import { CALLER, refusal } from '../support/ledger.js';
import { BOND, CUSTOMER, seedCustomer, seedFunds, seedNav, STOCK } from '../support/seed.js';
import { findMysql, findRedis } from '../support/services.js';
import { convert, convertMany, keepTrading, onBothEngines, seedHistory } from './support.js';

const [mysql, redis] = await Promise.all([findMysql(), findRedis()]);
const test = onBothEngines('repair', mysql, redis);

function breakableRules() {
  const state = { broken: true };
  const rules: RiskRules = (...given) => {
    if (state.broken) throw new Error('the rules are down');
    return riskRules(...given);
  };
  return Object.assign(state, { rules });
}

test('deleted and altered rows come back exactly, and a second repair writes nothing', async (open) => {
  const { ledger, sql, contents, catchUp } = await open();
  const { small } = await seedHistory(ledger);
  await catchUp();
  const before = await contents();
  await sql('DELETE FROM core_trade WHERE group_id = ?', small);
  await sql('DELETE FROM audit_log WHERE group_id = ?', small);
  await sql('DELETE FROM risk_convert_detail WHERE convert_group_id = ?', small);
  await sql("UPDATE core_convert_lot_detail SET fee = '9.99' WHERE convert_group_id = ?", small);
  await sql("UPDATE core_holding SET qty = '1.00', market_value = NULL WHERE customer_id = ?", CUSTOMER);

  const report = await ledger.repair(small);
  assert.equal([report.ok, report.risk_check, report.left], [true, 'not_needed', []]);
  assert.equal([...new Set(report.written.map(({ table }) => table))].sort(), [
    'audit_log',
    'core_convert_lot_detail',
    'core_holding',
    'core_trade',
    'risk_convert_detail',
  ]);
  assert.equal(await contents(), before);
  assert.equal((await ledger.repair(small)).written, []);
});

test('a holding is not moved back to what an earlier trade left', async (open) => {
  const { ledger, sql, catchUp } = await open();
  const { small } = await seedHistory(ledger);
  await convert(ledger, '1000.00');
  await catchUp();
  assert.equal((await ledger.repair(small)).written, []);
  await sql('DELETE FROM core_holding WHERE customer_id = ?', CUSTOMER);
  await ledger.repair(small);
  const held = await sql(
    'SELECT qty FROM core_holding WHERE customer_id = ? AND product_id = ?',
    CUSTOMER,
    BOND,
  );
  assert.equal(held, [{ qty: '14000.00' }], '50,000 less 35,000 less 1,000');
});

test('repairs beside a projecting server leave the tables exact', async (open) => {
  const { ledger, sql, differences, catchUp } = await open({ projections: true });
  const { large } = await seedHistory(ledger);
  await catchUp();
  const stop = keepTrading(ledger);
  try {
    for (let round = 0; round < 5; round++) {
      await sql("DELETE FROM core_holding WHERE customer_id = 'rich'");
      const [report] = await Promise.all([ledger.repair(large), catchUp()]);
      assert.ok(report.ok);
    }
  } finally {
    await stop();
  }
  await catchUp();
  assert.equal(await differences(), []);
});

test('an order is restored as it stands: pending, and later confirmed', async (open) => {
  const { ledger, sql, contents, catchUp } = await open();
  const { order } = await seedHistory(ledger);
  async function loseAndRepair(status: string) {
    await catchUp();
    const before = await contents();
    await sql('DELETE FROM risk_order WHERE group_id = ?', order);
    await sql("UPDATE risk_convert_detail SET status = 'failed' WHERE convert_group_id = ?", order);
    await sql('DELETE FROM core_trade WHERE group_id = ?', order);
    assert.ok((await ledger.repair(order)).ok);
    assert.equal(await contents(), before);
    assert.equal(await sql('SELECT status FROM risk_order'), [{ status }]);
  }
  await loseAndRepair('pending');
  ledger.clock.set('2026-03-03T09:00:00');
  await seedNav(ledger, BOND, '2026-03-02', '1.0310');
  await seedNav(ledger, STOCK, '2026-03-02', '0.9510');
  await ledger.confirm({ date: '2026-03-02' });
  await loseAndRepair('completed');
});

test('a failed risk check is run once, and the report does not say what it found', async (open) => {
  const engine = breakableRules();
  const logged: any[] = [];
  const note = (fields: object, message: string) => void logged.push({ ...fields, message });
  const { ledger, sql } = await open({
    riskRules: engine.rules,
    logger: { info: note, warn: note, error: note },
  });
  const { large } = await seedHistory(ledger);
  const again = await ledger.repair(large);
  assert.equal([again.ok, again.risk_check], [false, 'failed_again']);

  engine.broken = false;
  const reports = await Promise.all([ledger.repair(large, CALLER), ledger.repair(large, CALLER)]);
  assert.equal(reports.map(({ risk_check }) => risk_check).sort(), ['not_needed', 'screened']);
  const alerts = (await ledger.groupEvents(large)).filter(({ type }) => type === 'RiskAlertRaised');
  assert.equal(
    alerts.map(({ metadata }) => metadata.actor),
    [CALLER.actor],
  );
  assert.equal(await sql('SELECT group_id FROM risk_alert'), [{ group_id: large }]);
  const { message, actor, trace_id, group_id } = logged.at(-1);
  assert.equal([message, actor, trace_id, group_id], ['group repaired', CALLER.actor, CALLER.traceId, large]);

  const rules = (await sql('SELECT rule FROM risk_alert_rule')).map(({ rule }) => rule);
  await sql('DELETE FROM risk_alert_rule');
  await sql("UPDATE risk_alert SET rules = '[]'");
  await sql("UPDATE audit_log SET detail = '{}' WHERE decision = 'alert_raised'");
  const report = await ledger.repair(large);
  assert.is(report.written.length, rules.length + 1);
  for (const rule of rules) assert.not.match(JSON.stringify(report), rule);
});

test('repairFailed screens every failed check, and reports those that fail again', async (open) => {
  const engine = breakableRules();
  const { ledger, sql } = await open({ riskRules: engine.rules });
  await seedHistory(ledger);
  const first = await ledger.repairFailed();
  assert.equal([first.ok, first.repaired, first.failed, first.failures.length], [false, 0, 3, 3]);
  engine.broken = false;
  assert.equal(await ledger.repairFailed(), { ok: true, repaired: 3, failed: 0, failures: [] });
  assert.equal(await sql("SELECT group_id FROM risk_check WHERE status = 'failed'"), []);
  assert.is((await ledger.repairFailed()).repaired, 0);
});

test('repairFailed takes trades in order, each on the catalog that it met, and blames only the group at fault', async (open) => {
  const engine = breakableRules();
  const { ledger, sql, catchUp } = await open({ riskRules: engine.rules });
  await seedFunds(ledger);
  for (const id of ['a', 'b'])
    await seedCustomer(ledger, id, [[BOND, '1000', 400]], { name: `${id} Ivan Petrov` });
  const entry = { entry_id: 'W1', name: 'a Ivan Petrov', aliases: [], list: null };
  const list = (active: boolean) =>
    ledger.parts.core.changeCatalog(CALLER, () => [
      { type: 'WatchlistUpdated', data: { entries: [{ ...entry, active }] } },
    ]);
  const round = async () => [await convert(ledger, '10.00', 'a'), await convert(ledger, '10.00', 'b')];
  const [unlisted] = await round();
  await list(true);
  const firstListed = await round();
  for (let more = 0; more < 8; more++) await round();
  await list(false);
  await catchUp();
  await sql('DELETE FROM core_trade');
  await sql("UPDATE audit_log SET actor = 'other' WHERE group_id = ?", unlisted);

  engine.broken = false;
  const { repaired, failures } = await ledger.repairFailed();
  assert.equal([repaired, failures.map(({ group_id }) => group_id)], [19, [unlisted]]);
  assert.equal(
    (await ledger.alerts({ rule: 'AML' })).items.map(({ group_id }) => group_id).sort(),
    firstListed,
  );
  const { discrepancies } = await ledger.verify();
  assert.equal([...new Set(discrepancies.map(({ field }) => field))], ['audit_log.actor']);
});

test.on(
  'SQLite',
  'repairFailed reads an account from its start, and the catalog, once for all its groups',
  async (open) => {
    async function startsFor(trades: number) {
      const engine = breakableRules();
      const { ledger } = await open({ riskRules: engine.rules });
      await seedHistory(ledger);
      await convertMany(ledger, trades);
      engine.broken = false;
      const { mock: reads } = mock.method(ledger.parts.log, 'readStream');
      assert.is((await ledger.repairFailed()).repaired, trades + 3);
      return reads.calls.filter(
        ({ arguments: [stream, from] }) => from === 0 && /^(account|catalog)/.test(stream),
      ).length;
    }
    assert.is(await startsFor(30), await startsFor(3));
  },
);

test.on('SQLite', 'repairFailed records every repair, and reads the earlier records once', async (open) => {
  const engine = breakableRules();
  const { ledger } = await open({ riskRules: engine.rules });
  await seedHistory(ledger);
  engine.broken = false;
  const { mock: reads } = mock.method(ledger.parts.log, 'readStream');
  await ledger.repairFailed();
  assert.is(reads.calls.filter(({ arguments: [stream] }) => stream === 'ledger-operations').length, 1);
  const { items } = await ledger.auditLog();
  assert.is(items.filter(({ decision }) => decision === 'group_repaired').length, 3);
});

test('an altered audit row and a lost table are left for a rebuild, and the rest is mended', async (open) => {
  const { ledger, sql, catchUp } = await open();
  const { small } = await seedHistory(ledger);
  await catchUp();
  await sql(
    "UPDATE audit_log SET actor = 'other' WHERE group_id = ? AND decision = 'convert_completed'",
    small,
  );
  await sql('DROP TABLE core_holding');
  await sql('DELETE FROM core_trade WHERE group_id = ?', small);
  const { ok, written, left } = await ledger.repair(small);
  assert.equal([ok, written.length], [false, 2]);
  assert.equal(
    left.map(({ mend }) => mend),
    ['fund-ledger rebuild core', 'fund-ledger rebuild risk'],
  );
});

test.on('SQLite', 'an unknown group is refused', async (open) => {
  const { ledger } = await open();
  await seedHistory(ledger);
  await refusal(ledger.repair('nonsense'), 'GROUP_NOT_FOUND');
  await refusal(ledger.repair(`CNV-${CUSTOMER}-${'0'.repeat(20)}`), 'GROUP_NOT_FOUND');
});

test.on('Redis', 'a repair that holds the lock keeps another out', async (open) => {
  const { ledger } = await open();
  const { small } = await seedHistory(ledger);
  await ledger.parts.coordination.withRepairLock(small, () =>
    refusal(ledger.repair(small), 'STATE_CONFLICT'),
  );
  assert.ok((await ledger.repair(small)).ok);
});

test.run();
