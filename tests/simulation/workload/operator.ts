import type { Discrepancy } from '../../../src/features/audit/schemas.js';
import { codeOf } from '../../../src/stores/tables/sql/database.js';
import { Violation } from '../checks/violation.js';
import { dateOf, dayOf, HOUR, spell, units } from '../model/arithmetic.js';
import { FUND_IDS, FUNDS, type Fund } from '../model/terms.js';
import type { Cluster } from '../world/cluster.js';
import type { FaultyTables } from '../world/faulty-tables.js';
import type { World } from '../world/world.js';
import type { Clients } from './clients.js';
import type { Call, Chore, History } from './history.js';

/** The rows that tell a run who is affected, and a change that would hide one from it. */
const RELIED_ON = {
  orders: {
    file: 'agent.db',
    table: 'risk_order',
    where: "status = 'pending' AND trade_date <= ?",
    change: "status = 'cancelled'",
  },
  trades: {
    file: 'core.db',
    table: 'core_trade',
    where: "nav_date BETWEEN '2026-01-01' AND ?",
    change: "nav_date = '2025-01-01'",
  },
} as const;

export type Operator = ReturnType<typeof createOperator>;

/** What operations do while the clients trade. */
export function createOperator(
  world: World,
  cluster: Cluster,
  history: History,
  clients: Clients,
  tables: FaultyTables,
) {
  const { random, scheduler } = world;
  const { attempt } = history;
  const damagedGroups = new Set<string | null>();
  const restlessFund = random.pick(FUND_IDS);
  const pause = () => scheduler.sleep(random.between(0, 80));

  function insist(chore: Chore, call: Call) {
    return history.insist(async () => {
      const { outcome, answer } = await attempt(chore, call);
      return outcome === 'ok' && answer?.ok !== false;
    });
  }

  function importNavs(funds: readonly Fund[], day: number) {
    if (funds.length === 0) return undefined;
    const navOf = (fund: Fund) => spell(units(FUNDS[fund].nav) + BigInt(random.between(-500, 500)), 4);
    const navs = Object.fromEntries(funds.map((fund) => [fund, navOf(fund)]));
    const content = funds.map((fund) => ({ product_id: fund, nav_date: dateOf(day), nav: navs[fund] }));
    return insist({ type: 'NAV import', day, navs }, (ledger, caller) =>
      ledger.importFile({ kind: 'navs', content, correct: true }, caller),
    );
  }

  async function confirm(day: number) {
    await pause();
    const ratios = random.chance(0.25) ? { [random.pick(FUND_IDS)]: random.pick(['0.5000', '0.8000']) } : {};
    await attempt({ type: 'confirmation run', day, ratios }, (ledger, caller) =>
      ledger.confirm({ date: dateOf(day), ratios }, caller),
    );
  }

  function importTerms(fund: Fund) {
    const terms = {
      rate: random.pick([FUNDS[fund].rate, '0.0010', '0.0120']),
      isSuspended: random.chance(0.3),
    };
    const row = {
      product_id: fund,
      name: `Fund ${fund}`,
      product_type: 'bond',
      risk_level: `R${FUNDS[fund].risk}`,
      fund_company: '华夏模拟基金',
      ta_code: 'TA-CN-001',
      subscribe_fee_rate: terms.rate,
      can_subscribe: terms.isSuspended ? 'no' : 'yes',
    };
    const call: Call = (ledger, caller) => ledger.importFile({ kind: 'products', content: [row] }, caller);
    const node = random.pick(cluster.nodes);
    // By chance alone, a clock would hardly ever jump during one of these few calls.
    if (world.strikes('import on a fast clock', node.name)) node.setClockAhead(random.between(1, 72) * HOUR);
    return attempt({ type: 'terms import', fund, terms }, call, node).finally(() => node.setClockAhead(0));
  }

  /** Damages one group's rows, has the run that relies on them made, and then repairs them. */
  async function misleadRun(kind: keyof typeof RELIED_ON, day: number, run: (row: any) => unknown) {
    const fault = (['lost rows', 'changed rows'] as const).find((each) => world.strikes(each, 'tables'));
    if (!fault) return;
    await catchUp();
    const { file, table, where, change } = RELIED_ON[kind];
    const damage = fault === 'lost rows' ? `DELETE FROM ${table}` : `UPDATE ${table} SET ${change}`;
    let row: any;
    try {
      tables.open(file, (db) => {
        const rows = db.prepare(`SELECT * FROM ${table} WHERE ${where} ORDER BY group_id`).all(dateOf(day));
        if ((row = random.pick(rows))) db.prepare(`${damage} WHERE group_id = ?`).run(row.group_id);
      });
    } catch (error) {
      if (codeOf(error).startsWith('SQLITE_BUSY')) return;
      throw error;
    }
    if (!row) return;
    world.note('tables', `${damage} for ${row.group_id}`);
    damagedGroups.add(row.group_id);
    await run(row);
    await repair(row.group_id);
  }

  function repair(groupId: string) {
    return insist({ type: 'repair', groupId }, async (ledger, caller) => {
      const report = await ledger.repair(groupId, caller);
      if (report.written.length > 0) world.count('rows repaired');
      return report;
    });
  }

  async function repairAny() {
    await catchUp();
    if (clients.accepted.length > 0) await repair(random.pick(clients.accepted).groupId);
  }

  /** While faults last, the tables may be out of reach, or lack rows whose repair is still to come. */
  function isExcused({ field, group_id }: Discrepancy) {
    return field === 'tables' || damagedGroups.has(group_id);
  }

  async function verify(excuse = isExcused) {
    const { outcome, answer } = await attempt({ type: 'verify' }, (ledger) => ledger.verify());
    const found = answer?.discrepancies.filter((each: Discrepancy) => !excuse(each)) ?? [];
    if (found.length > 0) throw new Violation('verify passes', 'it reports discrepancies', found);
    return outcome;
  }

  const catchUp = () => attempt({ type: 'catch up' }, (ledger) => ledger.status({ wait: true }));
  const chores = [
    catchUp,
    () => attempt({ type: 'list groups' }, (ledger) => ledger.groups({ limit: 1000 })),
    () => Promise.all([catchUp(), catchUp()]),
    repairAny,
    () => attempt({ type: 'repair failed' }, (ledger, caller) => ledger.repairFailed(caller)),
    () => attempt({ type: 'expiry run' }, (ledger, caller) => ledger.expire({}, caller)),
    () => attempt({ type: 'expiry run' }, (ledger, caller) => ledger.expire({}, caller)),
    () => attempt({ type: 'rebuild' }, (ledger) => ledger.rebuild()),
    verify,
  ];

  return {
    /** A fund's NAV may never come, or be corrected during the run. Runs may be missed, or overlap. */
    async closeDay(day: number) {
      await pause();
      const funds = FUND_IDS.filter(() => random.chance(0.85));
      await importNavs(funds, day);
      await misleadRun('orders', day, () => confirm(day));
      const runs = Array.from({ length: random.pick([0, 1, 1, 2]) }, () => confirm(day));
      await Promise.all([...runs, random.chance(0.2) && importNavs([random.pick(FUND_IDS)], day)]);
      if (random.chance(0.4))
        await misleadRun('trades', day, (row) => importNavs([row.product_id], dayOf(row.nav_date)));
    },
    async changeTerms() {
      for (let changes = random.pick([0, 0, 1, 2]); changes > 0; changes--) {
        await pause();
        await importTerms(random.chance(0.8) ? restlessFund : random.pick(FUND_IDS));
      }
    },
    confirm,
    async doChores() {
      const some = Array.from({ length: random.pick([0, 0, 1, 2]) }, () => random.pick(chores));
      await Promise.all(some.map((chore) => pause().then((): Promise<unknown> => chore())));
    },
    verify: () => verify(() => false),
  };
}
