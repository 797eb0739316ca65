import type { Discrepancy } from '../../../src/audit/schemas.js';
import { codeOf } from '../../../src/tables/sql/database.js';
import { Violation } from '../checks/violation.js';
import { dateOf, spell, units } from '../model/arithmetic.js';
import { FUND_IDS, FUNDS, type Fund } from '../model/terms.js';
import type { FaultyTables } from '../world/faulty-tables.js';
import type { World } from '../world/world.js';
import type { Clients } from './clients.js';
import type { Call, Chore, History } from './history.js';

/** What operations do while the clients trade. */
export function createOperator(world: World, history: History, clients: Clients, tables: FaultyTables) {
  const { random, scheduler } = world;
  const { attempt } = history;
  const damagedGroups = new Set<string | null>();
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

  function loseRows(groupId: string) {
    try {
      tables.open('core.db', (db) => db.prepare('DELETE FROM core_trade WHERE group_id = ?').run(groupId));
      damagedGroups.add(groupId);
    } catch (error) {
      if (!codeOf(error).startsWith('SQLITE_BUSY')) throw error;
    }
  }

  async function repair() {
    await catchUp();
    if (clients.accepted.length === 0) return;
    const { groupId } = random.pick(clients.accepted);
    if (world.strikes('lost rows', 'tables')) loseRows(groupId);
    await insist({ type: 'repair', groupId }, async (ledger, caller) => {
      const report = await ledger.repair(groupId, caller);
      if (report.written.length > 0) world.count('rows repaired');
      return report;
    });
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
    repair,
    repair,
    repair,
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
      const runs = Array.from({ length: random.pick([0, 1, 1, 2]) }, () => confirm(day));
      await Promise.all([...runs, random.chance(0.2) && importNavs([random.pick(FUND_IDS)], day)]);
    },
    async doChores() {
      const some = Array.from({ length: random.pick([0, 0, 1, 2]) }, () => random.pick(chores));
      await Promise.all(some.map((chore) => pause().then((): Promise<unknown> => chore())));
    },
    verify: () => verify(() => false),
  };
}
