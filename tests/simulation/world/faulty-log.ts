import {
  LOG_START,
  LogUnavailableError,
  type AppendOutcome,
  type EventLog,
  type NewEvent,
  type StoredEvent,
} from '../../../src/stores/log/event-log.js';
import { LONGEST_DELAY_MS, type Process, type World } from './world.js';

/** Positions have gaps, as EventStoreDB's do. */
const POSITION_STEP = 10;

/** How many events a log holds that ends with the one at this position. */
export const lengthAt = (position: number) => (position === LOG_START ? 0 : position / POSITION_STEP + 1);

/** What the log's disk holds. `events` is always the true history, and damage is only in what readers are given. */
export class LogStore {
  readonly events: StoredEvent[] = [];
  /** How many events the log held before each append. */
  readonly appendStarts: number[] = [];
  /** While the log is an older copy: how many events that has. It takes no append, so that the rest can come back. */
  kept: number | undefined;
  /** The calls whose appends an older copy would have stored. */
  readonly turnedAway = new Set<string>();
  /** Stands in for the event at its position. */
  forgery: StoredEvent | undefined;
  /** How many reads and appends have failed, or gone unanswered. */
  failures = 0;
  readonly #streams = new Map<string, StoredEvent[]>();

  constructor(events: readonly StoredEvent[] = []) {
    for (const event of events) this.append(event.stream, event.revision - 1, [event]);
  }

  append(stream: string, expectedRevision: number, events: readonly NewEvent[]): 'stored' | 'conflict' {
    const stored = this.#streams.get(stream) ?? [];
    if (stored.length !== expectedRevision + 1) {
      const isRepeat = events.every(({ id }, index) => stored[expectedRevision + 1 + index]?.id === id);
      return isRepeat ? 'stored' : 'conflict';
    }
    this.#streams.set(stream, stored);
    this.appendStarts.push(this.events.length);
    for (const { id, type, metadata, data } of events) {
      const position = this.events.length * POSITION_STEP;
      const event = { id, type, metadata, data, stream, revision: stored.length, position };
      stored.push(event);
      this.events.push(event);
    }
    return 'stored';
  }

  readStream(stream: string, fromRevision: number, limit: number) {
    return this.#shown(this.#streams.get(stream)?.slice(fromRevision, fromRevision + limit) ?? []);
  }

  readAll(afterPosition: number, limit: number) {
    const from = afterPosition === LOG_START ? 0 : this.#indexOf(afterPosition) + 1;
    return this.#shown(this.events.slice(from, from + limit));
  }

  head(beforePosition?: number) {
    const end = beforePosition === undefined ? this.events.length : this.#indexOf(beforePosition);
    return this.#shown(this.events.slice(0, end)).at(-1);
  }

  #shown(events: StoredEvent[]) {
    const { kept = Infinity, forgery } = this;
    return events
      .filter(({ position }) => lengthAt(position) <= kept)
      .map((event) => (event.position === forgery?.position ? forgery : event));
  }

  #indexOf(position: number) {
    if (!this.events[position / POSITION_STEP]) throw new Error(`The log never gave position ${position}.`);
    return position / POSITION_STEP;
  }
}

/** The longest that a late order's append is held back for a run to overtake it. */
const LONGEST_HOLD_MS = 400;

const isLateOrder = ([first]: readonly NewEvent[]) =>
  first?.type.endsWith('Requested') && first.data.includes('"applied_at"');

const UNKNOWN: AppendOutcome = { status: 'unknown', cause: 'no reply' };

/** Gives each process its connection to the store, over which anything may go wrong that the contract allows. */
export function faultyLog({ random, scheduler, strikes, note, count }: World, store: LogStore) {
  const brokenUntil = { 'full disk': 0, 'log outage': 0 };
  const held: (() => void)[] = [];

  function isBroken(fault: keyof typeof brokenUntil) {
    if (scheduler.now >= brokenUntil[fault] && strikes(fault, 'log'))
      brokenUntil[fault] = scheduler.now + delay();
    return scheduler.now < brokenUntil[fault];
  }

  function delay() {
    return random.between(1, random.pick([20, 200, LONGEST_DELAY_MS]));
  }

  /** By chance alone, a day would seldom be fixed between an order's decision and its append. */
  async function untilJustAfterFixing() {
    await Promise.race([
      new Promise<void>((resolve) => held.push(resolve)),
      scheduler.sleep(LONGEST_HOLD_MS),
    ]);
    await scheduler.sleep(random.between(0, random.pick([5, 60])));
  }

  function append(who: string, stream: string, revision: number, events: readonly NewEvent[]): AppendOutcome {
    const commit = (length = events.length) => {
      const status = store.append(stream, revision, events.slice(0, length));
      if (events[0]?.type === 'DealingDayFixed') for (const release of held.splice(0)) release();
      if (status === 'conflict') count('append in conflict');
      note(who, `appends ${length} of ${events.length} to ${stream} after ${revision}: ${status}`);
      return status;
    };
    if (store.kept !== undefined) {
      for (const { metadata } of events) store.turnedAway.add(JSON.parse(metadata).trace_id);
      return { status: 'refused', cause: 'the log is an older copy' };
    }
    if (isBroken('log outage') || strikes('lost request', who)) return UNKNOWN;
    if (isBroken('full disk')) return { status: 'refused', cause: 'the disk is full' };
    if (strikes('late commit', who)) scheduler.after(delay(), commit);
    else if (events.length > 1 && strikes('torn append', who)) commit(random.between(1, events.length - 1));
    else if (strikes('lost reply', who)) commit();
    else if (commit() === 'conflict') return { status: 'conflict' };
    else
      return {
        status: 'stored',
        position: store.readStream(stream, revision + events.length, 1)[0]!.position,
      };
    return UNKNOWN;
  }

  return ({ name, survives, travel }: Process): EventLog => {
    async function read<Value>(query: () => Value) {
      if (!survives()) throw new LogUnavailableError('crashed');
      await travel();
      if (isBroken('log outage') || strikes('failed read', name)) {
        store.failures++;
        throw new LogUnavailableError('no reply');
      }
      const value = query();
      await travel();
      return value;
    }

    return {
      kind: 'eventstore',
      async append(stream, expectedRevision, events) {
        if (!survives()) return { status: 'refused', cause: 'crashed' };
        await travel();
        if (isLateOrder(events) && random.chance(0.7)) await untilJustAfterFixing();
        const outcome = append(name, stream, expectedRevision, events);
        if (outcome.status === 'unknown' || outcome.status === 'refused') store.failures++;
        if (survives()) await travel();
        return outcome;
      },
      readStream: (stream, fromRevision, limit) => read(() => store.readStream(stream, fromRevision, limit)),
      readAll: (afterPosition, limit) => read(() => store.readAll(afterPosition, limit)),
      head: (beforePosition) => read(() => store.head(beforePosition)),
      close: async () => undefined,
    };
  };
}
