import { dateOf, dayOf, HOUR, tradingDayFrom } from '../model/calendar.js';
import type { Run } from '../model/day-end.js';
import { FIRST_DAY, FUND_IDS, PRICED_FUNDS, type Fund } from '../model/terms.js';
import type { Cluster, Node } from '../world/cluster.js';
import type { World } from '../world/world.js';
import type { Clients } from './clients.js';
import type { Attempt, History } from './history.js';
import type { Operator } from './operator.js';
import type { Payouts } from './payouts.js';
import type { ReferenceData } from './reference-data.js';

export type DayEnd = ReturnType<typeof createDayEnd>;

/** The operator's NAVs and runs, and the late orders and closures that get in their way. */
export function createDayEnd(
  { random, scheduler, strikes }: World,
  cluster: Cluster,
  { attempt }: History,
  clients: Clients,
  operator: Operator,
  reference: ReferenceData,
  payouts: Payouts,
) {
  const { importNavs } = reference;
  const pause = () => scheduler.sleep(random.between(0, 80));

  /** The fund that the day's clients are leaving, if any. */
  let drained: Fund | undefined;
  /** On such a day, the operator makes no run before the evening's, and looks at a dry run first. */
  let isPlanned = false;
  /** Somebody has left the money fund today, and may be owed income in cash. */
  let hasLeaver = false;

  function newRun(day: number, chanceOfRatio: number): Run {
    if (!random.chance(drained ? 0.85 : chanceOfRatio)) return { day, ratios: {}, force: false };
    const ratios = {
      [drained ?? random.pick(FUND_IDS)]: random.pick(['0.2500', '0.5000', '0.8000', '0.8000']),
    };
    return { day, ratios, force: random.chance(drained ? 0.2 : 0.5) };
  }

  /** With `shown`, the run is given that dry run's plan. */
  function start(type: 'confirmation run' | 'dry run', run: Run, shown?: Attempt, node?: Node) {
    const { day, ratios, force } = run;
    const request = {
      date: dateOf(day),
      ratios,
      force,
      dry_run: type === 'dry run',
      plan: shown?.answer.plan,
    };
    return attempt({ type, ...run, shown }, (ledger, caller) => ledger.confirm(request, caller), node);
  }

  const confirm = (day: number) => pause().then(() => start('confirmation run', newRun(day, 0.15)));

  /** A distributor's file comes in while the run fixes the day. On one node, the run would wait for its appends. */
  function confirmAmidLateOrders(day: number) {
    const run = { ...newRun(day, 0.15), force: true };
    return Promise.all([
      start('confirmation run', run, undefined, cluster.nodes[0]),
      clients.submitLate(day, random.between(2, 4), () => cluster.nodes[1]!),
    ]);
  }

  async function confirmWithPlan(day: number) {
    const run = newRun(day, 0.3);
    const shown = await start('dry run', run);
    if (shown.outcome !== 'ok') return;
    if (random.chance(0.5)) await clients.submitLate(day, 2);
    await start('confirmation run', run, shown);
  }

  const closeNextDay = (day: number) => reference.close(tradingDayFrom(reference, day + 1));

  return {
    confirm,
    /** Clients deal at the NAVs from before a day that the operator missed. Only then is an action declared for it. */
    async afterMissedDay(missed: number, today: number) {
      await Promise.all([clients.dealIn(payouts.busyFund), random.chance(0.6) && clients.rush(today)]);
      await payouts.declareLate(missed);
      await clients.submitLate(missed, random.between(0, 2));
      await importNavs(PRICED_FUNDS, missed);
    },
    async inTheMorning(day: number) {
      if (random.chance(0.7)) await payouts.publishIncome(day - 1);
      if (day > FIRST_DAY + 1 && random.chance(0.15)) await operator.expire();
      if (random.chance(0.2)) await clients.chooseMethod();
      if (day === FIRST_DAY && random.chance(0.08)) await clients.giveAmidClosing(operator.askForTotals);
      hasLeaver = random.chance(0.15);
      if (hasLeaver) await clients.leaveMoneyFund();
      const node = random.pick(cluster.nodes);
      // By chance alone, a clock would hardly ever be behind the latest NAV while its account's time allows that.
      if (strikes('trade on a slow clock', node.name)) {
        node.setClockAhead(-random.between(24, 72) * HOUR);
        await clients.tradeAtOnce(node).finally(() => node.setClockAhead(0));
      }
      isPlanned = random.chance(0.25);
      drained = random.chance(0.4) ? random.pick(['BOND-A', 'BOND-A', 'MIXED', 'STOCK'] as const) : undefined;
      if (drained) await clients.redeemHeavily(drained);
      if (random.chance(0.35)) await payouts.declareNew(day);
    },
    /** While clients still trade. A fund's NAV may never come, or be corrected during a run, and runs may overlap. */
    async aroundCutOff(day: number) {
      await pause();
      await Promise.all([
        importNavs(
          PRICED_FUNDS.filter(() => random.chance(0.92)),
          day,
        ),
        random.chance(0.9) && payouts.publishIncome(day),
      ]);
      if (isPlanned) return;
      await operator.misleadRun('orders', day, () => confirm(day));
      const runs = random.pick([
        [],
        [],
        [confirm],
        [confirmAmidLateOrders],
        [confirmAmidLateOrders],
        [confirmAmidLateOrders, confirm],
      ]);
      await Promise.all([
        ...runs.map((run) => run(day)),
        random.chance(0.2) && importNavs([random.pick(PRICED_FUNDS)], day),
        random.chance(0.15) && payouts.correctIncome(),
        random.chance(0.15) && payouts.carry(),
        random.chance(0.1) && pause().then(() => closeNextDay(day)),
      ]);
      if (random.chance(0.4))
        await operator.misleadRun('trades', day, (row) => importNavs([row.product_id], dayOf(row.nav_date)));
    },
    /** Once the clients have gone, so that a run can be compared with the model's. It may be missed. */
    async inTheEvening(day: number) {
      await scheduler.sleep(100);
      const confirmAlone = () => start('confirmation run', newRun(day, 0.5));
      await (isPlanned ? confirmWithPlan : random.pick([confirmAlone, confirmAmidLateOrders, pause]))(day);
      if (random.chance(hasLeaver ? 0.7 : 0.2)) await payouts.carry();
      if (random.chance(0.1)) await operator.repairFailed();
      if (random.chance(0.2)) await clients.reverseOne();
      if (random.chance(0.15)) await operator.askForTotals();
      if (drained && random.chance(0.6)) await clients.lookForRests();
      if (!random.chance(0.2)) return;
      // A lot that the closure moves must keep the lock that it was bought with.
      if (random.chance(0.5)) await reference.lengthenLock();
      await closeNextDay(day);
    },
    lastRun: (day: number) => start('confirmation run', { day, ratios: {}, force: false }),
  };
}
