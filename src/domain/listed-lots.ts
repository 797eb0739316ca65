import type { AnyEvent } from './decision.js';
import { slices } from './slices.js';

// One decision may name every lot of a holding, which is more than a stored event can hold. It is then stored with
// the first lots of each long event in `LotsListed` events before it. Only the log ever shows those.

export const LOTS_LISTED = 'LotsListed';

/** A lot takes less than 500 bytes, so two such events always fit in an append. */
const LOTS_PER_EVENT = 1000;

export function withLotsListed(events: readonly AnyEvent[]): AnyEvent[] {
  return events.flatMap((event) => {
    const lists = slices(lotsOf(event) ?? [], LOTS_PER_EVENT);
    const last = lists.pop();
    if (!last) return event;
    return [...lists.map((lots) => ({ type: LOTS_LISTED, data: { lots } })), withLots(event, last)];
  });
}

/** Undoes `withLotsListed`. A `LotsListed` is left only where it has no lots, or no event with lots follows it. */
export function withLotsJoined<Event extends AnyEvent>(stored: readonly Event[]): readonly Event[] {
  if (!stored.some(isListing)) return stored;
  const events: Event[] = [];
  for (const event of stored) {
    const isJoined = !isListing(event) && lotsOf(event);
    const start = events.findLastIndex((each) => !(isJoined && isListing(each) && lotsOf(each))) + 1;
    const parts = [...events.splice(start), event];
    events.push(parts.length > 1 ? withLots(event, parts.map(lotsOf).flat()) : event);
  }
  return events;
}

export function isListing({ type }: Pick<AnyEvent, 'type'>): boolean {
  return type === LOTS_LISTED;
}

function lotsOf({ data }: AnyEvent): readonly unknown[] | undefined {
  const lots = (data as { lots?: unknown } | null)?.lots;
  return Array.isArray(lots) ? lots : undefined;
}

function withLots<Event extends AnyEvent>(event: Event, lots: readonly unknown[]): Event {
  return { ...event, data: { ...(event.data as object), lots } };
}
