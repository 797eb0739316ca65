import { checkNothingForged, FORGED } from '../checks/damage.js';
import { Violation } from '../checks/violation.js';
import { dateOf } from '../model/calendar.js';
import { nameOf } from '../model/state.js';
import { FIRST_DAY } from '../model/terms.js';
import type { Cluster } from '../world/cluster.js';
import type { LogStore } from '../world/faulty-log.js';
import type { FaultyTables } from '../world/faulty-tables.js';
import type { World } from '../world/world.js';
import type { Clients } from './clients.js';
import type { DayEnd } from './day-end.js';
import type { History } from './history.js';

interface Stage {
  readonly world: World;
  readonly store: LogStore;
  readonly tables: FaultyTables;
  readonly cluster: Cluster;
  readonly history: History;
  readonly clients: Clients;
  readonly dayEnd: DayEnd;
}

// Damage comes and goes between calls, so that each call meets one log. Other faults go on while it lasts.

const FIGURES = /(?<="\w*(?:qty|amount)":")\d+\.\d\d/g;

/** The log loses its tail, clients go on, and the tail comes back. */
export async function putOlderLogBack(
  { world, store, cluster, clients }: Stage,
  day: number,
  opening: number,
) {
  const { random } = world;
  if (store.events.length === opening) return;
  await world.lull(async () => {
    // A copy never ends inside an append.
    const starts = store.appendStarts.filter((length) => length >= opening);
    store.kept = random.pick(starts.slice(-random.pick([1, 3, 15])));
    world.note('log', `keeps ${store.kept} of its ${store.events.length} events`);
    // A new node has only the tables to go by, and a running one looks at them now and then.
    if (random.chance(0.5)) random.pick(cluster.nodes).crash();
    if (random.chance(0.5)) await (await random.pick(cluster.nodes).ledger).services.guard.refresh();
  });
  await clients.rush(day);
  await world.lull(async () => {
    store.kept = undefined;
    world.note('log', 'is whole again');
  });
}

/** The figures in one event of a trade are forged, everyone goes on, and the event is put back. */
export async function alterEvent(stage: Stage, day: number) {
  const { world, store, tables, history, clients, dayEnd } = stage;
  const { attempt } = history;
  // A deferred order may have no event of its own yet.
  const trade = world.random.pick(clients.accepted.filter(({ name, trade }) => name === nameOf(trade)));
  if (!trade) return;
  const { customer, name, groupId } = trade;
  await world.lull(async () => {
    const event = world.random.pick(
      store.events.filter(
        ({ metadata, data }) => JSON.parse(metadata).$correlationId === groupId && data.match(FIGURES),
      ),
    );
    store.forgery = { ...event, data: event.data.replace(FIGURES, FORGED) };
    world.note('log', `alters event ${event.revision} of ${event.stream}`);
  });
  const period = { from: dateOf(FIRST_DAY - 7), to: dateOf(day + 7) };
  await Promise.all([
    clients.rush(day),
    dayEnd.confirm(day),
    attempt({ type: 'read group', customer, name }, (ledger) => ledger.group(groupId)),
    attempt({ type: 'repair', groupId }, (ledger, caller) => ledger.repair(groupId, caller)),
    attempt({ type: 'report' }, (ledger) => ledger.report(period)),
  ]);
  await world.lull(async () => {
    checkNothingForged('a table', tables.everyRow());
    const isSetAside = await checkStatus(stage, customer);
    store.forgery = undefined;
    world.note('log', 'has its event back');
    if (!isSetAside) return;
    const { outcome } = await attempt({ type: 'rebuild' }, (ledger) => ledger.rebuild());
    if (outcome !== 'ok') throw new Violation('progress', `the rebuild after the damage ends in ${outcome}`);
  });
}

/** A node that has read the altered event names its stream, and no other. Says whether the tables have set it aside. */
async function checkStatus({ world, cluster, history }: Stage, customer: string) {
  const node = world.random.pick(cluster.nodes);
  const ledger = await node.ledger;
  // A view as of a date reads the whole stream, though the account be cached.
  const view = await history.attempt(
    { type: 'dated view', owner: customer, day: FIRST_DAY + 100 },
    () => ledger.lots(customer, { as_of: dateOf(FIRST_DAY + 100) }),
    node,
  );
  const read = await history.attempt(
    { type: 'read holdings', customer },
    () => ledger.holdings(customer),
    node,
  );
  if (read.outcome !== 'STREAM_UNREADABLE')
    throw new Violation(
      'damage is contained',
      `${read.id} went on, though ${view.id} had read the altered event`,
    );
  const { id, answer } = await history.attempt({ type: 'status' }, () => ledger.status(), node);
  const named = answer.damaged_streams.map(({ stream }: { stream: string }) => stream);
  if (answer.ok || named.join() !== `account-${customer}`)
    throw new Violation('damage is contained', `${id} does not name just the altered stream`, answer);
  return (await ledger.services.tables.status()).some(({ damaged }) => damaged.length > 0);
}
