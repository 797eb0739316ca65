import type { Discrepancy } from '../../../src/features/audit/schemas.js';
import { codeOf } from '../../../src/stores/tables/sql/database.js';
import { Violation } from '../checks/violation.js';
import { dateOf } from '../model/calendar.js';
import type { FaultyTables } from '../world/faulty-tables.js';
import type { World } from '../world/world.js';
import type { Clients } from './clients.js';
import type { History } from './history.js';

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
    where: "product_id <> 'CASH' AND nav_date BETWEEN '2026-01-01' AND ?",
    change: "nav_date = '2025-01-01'",
  },
} as const;

const ALL_TIME = { from: '2026-01-01', to: '2026-12-31' };

export type Operator = ReturnType<typeof createOperator>;

/** The upkeep that operations do while the clients trade. */
export function createOperator(world: World, history: History, clients: Clients, tables: FaultyTables) {
  const { random, scheduler } = world;
  const { attempt, insistOn } = history;
  const damagedGroups = new Set<string | null>();
  const pause = () => scheduler.sleep(random.between(0, 80));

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
    return insistOn({ type: 'repair', groupId }, async (ledger, caller) => {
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
  const askForTotals = () => attempt({ type: 'totals' }, (ledger) => ledger.report(ALL_TIME));
  const expire = () => attempt({ type: 'expiry run' }, (ledger, caller) => ledger.expire({}, caller));
  const repairFailed = () =>
    attempt({ type: 'repair failed' }, (ledger, caller) => ledger.repairFailed(caller));
  const chores = [
    askForTotals,
    catchUp,
    () => attempt({ type: 'list groups' }, (ledger) => ledger.groups({ limit: 1000 })),
    () => Promise.all([catchUp(), catchUp()]),
    repairAny,
    repairFailed,
    expire,
    expire,
    () => attempt({ type: 'rebuild' }, (ledger) => ledger.rebuild()),
    verify,
  ];

  return {
    misleadRun,
    repairFailed,
    expire,
    askForTotals,
    async doChores() {
      const some = Array.from({ length: random.pick([0, 0, 1, 2]) }, () => random.pick(chores));
      await Promise.all(some.map((chore) => pause().then((): Promise<unknown> => chore())));
    },
    verify: () => verify(() => false),
  };
}
