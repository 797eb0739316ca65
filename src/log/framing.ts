import type { DecisionHeader, Envelope, EventBody } from './envelope.js';
import type { StoredEvent } from './event-log.js';

interface FrameBase {
  readonly stream: string;
  /** Of the first event. */
  readonly revision: number;
  readonly stored: readonly StoredEvent[];
  readonly last: StoredEvent;
}

/** All the events that one command produced. Only these are ever applied. */
export interface StoredDecision extends FrameBase, DecisionHeader {
  readonly status: 'whole';
  readonly schemaVersion: number;
  readonly events: readonly EventBody[];
}

/**
 * `void`: part of a decision whose append was torn, which never took effect.
 * `unreadable`: an event without our envelope, or whose data is not JSON.
 */
export interface BrokenFrame extends FrameBase {
  readonly status: 'void' | 'unreadable';
}

export type Frame = StoredDecision | BrokenFrame;

interface OpenFrame {
  readonly envelope: Envelope;
  readonly stored: [StoredEvent, ...StoredEvent[]];
  readonly events: EventBody[];
}

/** Cuts events, of one stream or of the whole log, into decisions. Pages may end anywhere. */
export class Framer {
  #open: OpenFrame | undefined;

  push(page: readonly StoredEvent[]): Frame[] {
    const frames: Frame[] = [];
    for (const event of page) {
      const parsed = parse(event);
      if (this.#open && !(parsed && continues(this.#open, event, parsed.envelope)))
        frames.push(...this.end());
      if (!parsed) {
        frames.push(broken('unreadable', [event]));
        continue;
      }
      if (this.#open) this.#open.stored.push(event);
      else this.#open = { envelope: parsed.envelope, stored: [event], events: [] };
      const open = this.#open;
      open.events.push({ type: event.type, data: parsed.data });
      if (open.envelope.index === 0 && open.events.length === open.envelope.count) {
        frames.push(whole(open, event));
        this.#open = undefined;
      }
    }
    return frames;
  }

  /** The incomplete decision at the end of what was pushed, if there is one. */
  end(): BrokenFrame[] {
    const open = this.#open;
    this.#open = undefined;
    return open ? [broken('void', open.stored)] : [];
  }
}

/** An event's envelope, or nothing if it has none of ours. */
export function envelopeOf(event: Pick<StoredEvent, 'metadata'>): Envelope | undefined {
  try {
    const envelope = JSON.parse(event.metadata) as Envelope;
    const framed = envelope.index >= 0 && envelope.index < envelope.count;
    return framed && typeof envelope.hash === 'string' ? envelope : undefined;
  } catch {
    return undefined;
  }
}

function parse(event: StoredEvent): { envelope: Envelope; data: unknown } | undefined {
  const envelope = envelopeOf(event);
  try {
    return envelope && { envelope, data: JSON.parse(event.data) };
  } catch {
    return undefined;
  }
}

function continues({ envelope: first, stored }: OpenFrame, event: StoredEvent, envelope: Envelope): boolean {
  return (
    event.stream === stored[0].stream &&
    envelope.index === first.index + stored.length &&
    envelope.count === first.count &&
    envelope.$correlationId === first.$correlationId &&
    envelope.schema_version === first.schema_version
  );
}

function whole({ envelope, stored, events }: OpenFrame, last: StoredEvent): StoredDecision {
  return {
    status: 'whole',
    stream: last.stream,
    revision: stored[0].revision,
    stored,
    last,
    schemaVersion: envelope.schema_version,
    groupId: envelope.$correlationId,
    actor: envelope.actor,
    traceId: envelope.trace_id,
    at: envelope.at,
    catalogRevision: envelope.catalog_revision,
    events,
  };
}

function broken(status: BrokenFrame['status'], stored: OpenFrame['stored']): BrokenFrame {
  const [first] = stored;
  return { status, stream: first.stream, revision: first.revision, stored, last: stored.at(-1) ?? first };
}
