import type { Message } from '../../messages/message.js';
import type { DecisionHeader, Envelope, EventBody } from './envelope.js';
import type { StoredEvent } from './event-log.js';
import { say } from './wording.js';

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
  readonly rulesVersion: number;
  readonly events: readonly EventBody[];
}

/**
 * `unreadable`: an event of ours that was altered, or that follows a gap.
 * `foreign`: another application's event, in a stream with a name like ours.
 */
export interface Flaw {
  readonly status: 'unreadable' | 'foreign';
  /** Follows "Event 3 of account-C1" in a sentence. */
  readonly problem: Message;
}

export type Flaws = ReadonlyMap<StoredEvent, Flaw>;

/** Part of a decision, which has no effect by itself. The rest was never stored, or comes later in the log. */
type VoidFrame = FrameBase & { readonly status: 'void' };

/** The flaw is in `last`. Any events before it started the same decision. */
type FlawedFrame = FrameBase & Flaw;

export type Frame = StoredDecision | VoidFrame | FlawedFrame;

const UNPARSED: Flaw = { status: 'unreadable', problem: say.unparsed() };

interface OpenFrame {
  readonly envelope: Envelope;
  readonly stored: [StoredEvent, ...StoredEvent[]];
  readonly events: EventBody[];
}

/**
 * Cuts events, of one stream or of the whole log, into decisions. Pages may end anywhere. It checks no hash, so
 * only the readers in `read.ts` use it, and the audits, which follow the chains themselves. Where another stream's
 * events lie between those of a decision, each part comes out as void.
 */
export class Framer {
  #open: OpenFrame | undefined;

  push(page: readonly StoredEvent[], flaws?: Flaws): Frame[] {
    const frames: Frame[] = [];
    for (const event of page) {
      const parsed = parse(event);
      const flaw = flaws?.get(event);
      if (this.#open && !(parsed && continues(this.#open, event, parsed.envelope)))
        frames.push(...this.end());
      if (flaw || !parsed) {
        frames.push({ ...frameOf([...(this.#open?.stored ?? []), event], event), ...(flaw ?? UNPARSED) });
        this.#open = undefined;
        continue;
      }
      if (this.#open) this.#open.stored.push(event);
      else this.#open = { envelope: parsed.envelope, stored: [event], events: [] };
      const open = this.#open;
      open.events.push({ type: event.type, data: parsed.data });
      if (parsed.envelope.index < parsed.envelope.count - 1) continue;
      frames.push(...(open.envelope.index === 0 ? [whole(open, event)] : this.end()));
      this.#open = undefined;
    }
    return frames;
  }

  /** The incomplete decision at the end of what was pushed, if there is one. */
  end(): VoidFrame[] {
    const stored = this.#open?.stored;
    this.#open = undefined;
    return stored ? [{ ...frameOf(stored, stored.at(-1) ?? stored[0]), status: 'void' }] : [];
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

export function rulesVersionOf({ rules_version = 1 }: Envelope): number {
  return rules_version;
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
    rulesVersion: rulesVersionOf(envelope),
    events,
  };
}

function frameOf(stored: readonly StoredEvent[], last: StoredEvent): FrameBase {
  return { stream: last.stream, revision: (stored[0] ?? last).revision, stored, last };
}
