import type { EventLog, StoredEvent } from './event-log.js';
import { envelopeOf } from './framing.js';

/** Names that only our envelope has. One is enough to make an event ours, however damaged. */
const OUR_MARKS = /"catalog_revision"|"count":\d+,"hash":/;

/**
 * Tells another application's events, given every event of one reading in order. Such an event is in a log that
 * others can write to, has no type and no field of ours, and does not stand inside one of our decisions.
 */
export function foreignTest({ isForeignType }: EventLog): (event: StoredEvent) => boolean {
  let previous: StoredEvent | undefined;
  return (event) => {
    const before = previous;
    previous = event;
    if (!isForeignType?.(event.type) || OUR_MARKS.test(event.metadata)) return false;
    const envelope = before?.stream === event.stream ? envelopeOf(before) : undefined;
    return !envelope || envelope.index === envelope.count - 1;
  };
}
