import { checkActions } from './checks/actions.js';
import { checkAnswer } from './checks/answers.js';
import { checkCarry } from './checks/carries.js';
import { checkDamage } from './checks/damage.js';
import { Story } from './checks/decisions.js';
import { checkExpiries, checkLateOrder } from './checks/late-orders.js';
import { countOutcomes } from './checks/outcomes.js';
import { countChanges } from './checks/payouts.js';
import { checkRun } from './checks/runs.js';
import { checkTables } from './checks/tables.js';
import { decisionsIn } from './checks/timeline.js';
import { checkTotals, checkTransfers } from './checks/transfers.js';
import { Violation } from './checks/violation.js';
import { cutOff, timeOn, tradingDayFrom } from './model/calendar.js';
import { FIRST_DAY } from './model/terms.js';
import { createClients } from './workload/clients.js';
import { createDayEnd } from './workload/day-end.js';
import { createHistory } from './workload/history.js';
import { alterEvent, putOlderLogBack } from './workload/log-damage.js';
import { openingEvents } from './workload/opening.js';
import { createOperator } from './workload/operator.js';
import { createPayouts } from './workload/payouts.js';
import { createReferenceData } from './workload/reference-data.js';
import { createCluster } from './world/cluster.js';
import { LogStore } from './world/faulty-log.js';
import { faultyTables, type FaultyTables } from './world/faulty-tables.js';
import { createWorld, LONGEST_DELAY_MS, type World } from './world/world.js';

const OPENING = await openingEvents();
const CHANCE_OF_MISSED_DAY = 0.08;

export interface Run {
  /** All that happened, a line for each step. One seed always gives the same. */
  readonly trace: readonly string[];
  /** How often each fault struck and each outcome came. */
  readonly tally: ReadonlyMap<string, number>;
  readonly failure?: string;
}

/** One run at a time: it takes over the process's timers. */
export async function simulate(seed: number): Promise<Run> {
  const world = createWorld(seed);
  const tables = faultyTables(world);
  try {
    await world.scheduler.run(() => play(world, tables));
    return world;
  } catch (error) {
    const problem = error instanceof Violation ? error.message : (error as Error).stack;
    return {
      ...world,
      failure: `Seed ${seed} fails. ${problem}\nReplay: npm run simulate -- --seed ${seed}`,
    };
  } finally {
    tables.remove();
  }
}

async function play(world: World, tables: FaultyTables) {
  const { random, scheduler } = world;
  const store = new LogStore(OPENING);
  const cluster = createCluster(world, store, tables, timeOn(FIRST_DAY, 10));
  const history = createHistory(world, cluster, store);
  const clients = createClients(world, history);
  const operator = createOperator(world, history, clients, tables);
  const reference = createReferenceData(world, cluster, history);
  const payouts = createPayouts(world, history, reference);
  const dayEnd = createDayEnd(world, cluster, history, clients, operator, reference, payouts);
  const stage = { world, store, tables, cluster, history, clients, dayEnd };

  let day = FIRST_DAY;
  if (random.chance(CHANCE_OF_MISSED_DAY)) {
    cluster.setTime(timeOn(++day, 9));
    await dayEnd.afterMissedDay(FIRST_DAY, day);
  }
  for (let days = random.pick([1, 1, 2, 2, 3]); days > 0; days--) {
    cluster.setTime(timeOn(day, 10));
    await dayEnd.inTheMorning(day);
    // The cut-off passes in the middle of the rush.
    cluster.setTime(cutOff(day) - random.between(20, 100));
    await Promise.all([
      clients.rush(day),
      dayEnd.aroundCutOff(day),
      reference.changeTerms(),
      payouts.secondThoughts(day),
      operator.doChores(),
    ]);
    await dayEnd.inTheEvening(day);
    if (world.strikes('older log', 'log')) await putOlderLogBack(stage, day, OPENING.length);
    if (world.strikes('altered event', 'log')) await alterEvent(stage, day);
    if (days > 1) day = tradingDayFrom(reference, day + random.pick([1, 1, 5]));
  }

  world.calm();
  await scheduler.sleep(2 * LONGEST_DELAY_MS);
  await history.finish();
  const { outcome } = await dayEnd.lastRun(day);
  if (outcome !== 'ok') throw new Violation('progress', `the last run ends in ${outcome}`);
  await clients.readEveryLot();
  await operator.askForTotals();
  const reads = await Promise.all(cluster.nodes.map(clients.readEveryAccount));
  if (reads.flat().some(({ outcome }) => outcome !== 'ok'))
    throw new Violation('progress', 'a node cannot read though no fault is left');

  for (const attempt of history.attempts.values()) checkDamage(attempt, history.attempts, store, world.count);
  const story = new Story(history.attempts);
  for (const decision of decisionsIn(store.events, OPENING.length)) {
    countChanges(story.market.latest, decision, world.count);
    story.add(decision);
    countOutcomes(decision, history.attempts.get(decision.callId), world.count);
  }
  for (const [customer, { latest }] of story.accounts) {
    // Shares that left before they came show on a day of dealing that is not the last.
    const days = new Set(Array.from(latest.groups.values(), (group) => group.day));
    for (const { day } of latest.given) days.add(day);
    for (const day of [...days].sort().slice(0, -1)) await clients.readAsOf(customer, day);
  }
  for (const attempt of history.attempts.values()) {
    const { job } = attempt;
    checkAnswer(story, attempt);
    checkLateOrder(story, attempt, history.attempts, world.count);
    if (job.type === 'confirmation run' || job.type === 'dry run') checkRun(story, attempt, job, world.count);
    if (job.type === 'expiry run') checkExpiries(story, attempt);
    if (job.type === 'carry run' || job.type === 'dry carry') checkCarry(story, attempt, job, world.count);
    if (job.type === 'totals') checkTotals(story, attempt, world.count);
  }
  checkActions(story);
  checkTransfers(story, history.attempts);

  await (await random.pick(cluster.nodes).ledger).services.tables.catchUp();
  checkTables(story, tables);
  if ((await operator.verify()) !== 'ok') throw new Violation('verify passes', 'it cannot run');
  for (const { ledger } of cluster.nodes) await (await ledger).close();
}
