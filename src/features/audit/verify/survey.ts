import type { OnStageProgress } from '../../../ledger/background/job.js';
import { CATALOG_STREAM } from '../../../domain/streams.js';
import { NO_STREAM, type StoredEvent } from '../../../stores/log/event-log.js';
import { envelopeOf, rulesVersionOf } from '../../../stores/log/framing.js';
import { checkEnds } from '../checks/stream-ends.js';
import type { Findings } from '../findings.js';
import type { History } from '../history.js';
import { SealCheck } from '../seal/seal-check.js';
import type { Seal } from '../seal/seal.js';
import { EveryStream, StreamsSince, type ChosenStreams } from './stream-choice.js';
import { say } from './wording.js';

export interface Seals {
  readonly seal?: Seal | undefined;
  readonly since?: Seal | undefined;
}

/** It is plain data. */
export interface Survey extends ChosenStreams {
  /** The newest rules version that the log had before a decision which names an older one, by `placeOf` it. */
  readonly rulesReached: ReadonlyMap<string, number>;
  /** The groups that have a reversal. */
  readonly reversed: ReadonlySet<string>;
}

export function placeOf({ stream, revision }: { stream: string; revision: number }): string {
  return `${revision} ${stream}`;
}

/** One pass in log order, for all that depends on that order: the chains, the seal, and what each decision could know. */
export async function survey(
  history: History,
  { seal, since }: Seals,
  findings: Findings,
  onProgress: OnStageProgress | undefined,
): Promise<Survey> {
  const tell = (done: number, total: number): void => onProgress?.(done, total, 'hashes');
  const sealCheck = seal && new SealCheck(seal);
  const order = new LogOrder(findings);
  const streams = since ? new StreamsSince(since, findings) : new EveryStream(findings);
  for await (const page of history.all(tell)) {
    if (sealCheck) for (const event of page) sealCheck.add(event);
    const sealed = streams.add(page);
    order.passOver(page.slice(0, sealed));
    for (const event of page.slice(sealed)) order.follow(event);
  }
  const { heads, sealed, unread } = streams.finish();
  await checkEnds(history, unread, findings, tell);
  sealCheck?.finish([...heads.keys(), ...unread.keys()], findings);
  return { heads, sealed, rulesReached: order.rulesReached, reversed: order.reversed };
}

/** Follows what the log had reached before each decision. */
class LogOrder {
  readonly rulesReached = new Map<string, number>();
  readonly reversed = new Set<string>();
  #rulesVersion = 1;
  #catalogRevision = NO_STREAM;

  constructor(private readonly findings: Findings) {}

  /** Rules only move on, so the last of some sealed events has their newest version. */
  passOver(events: readonly StoredEvent[]): void {
    this.#catalogRevision =
      events.findLast(({ stream }) => stream === CATALOG_STREAM)?.revision ?? this.#catalogRevision;
    const envelope = events.length > 0 && envelopeOf(events.at(-1) as StoredEvent);
    if (envelope) this.#rulesVersion = Math.max(this.#rulesVersion, rulesVersionOf(envelope));
  }

  follow(event: StoredEvent): void {
    const envelope = event.metadata.includes('"index":0,') ? envelopeOf(event) : undefined;
    if (envelope && !(envelope.catalog_revision <= this.#catalogRevision)) {
      const recorded = envelope.catalog_revision;
      const message = say.catalogAhead({ recorded, reached: this.#catalogRevision });
      const place = { ...event, groupId: envelope.$correlationId };
      this.findings.report('catalog', place, { field: 'metadata.catalog_revision', recorded, message });
    }
    const named = envelope ? rulesVersionOf(envelope) : this.#rulesVersion;
    if (named < this.#rulesVersion) this.rulesReached.set(placeOf(event), this.#rulesVersion);
    else this.#rulesVersion = named;
    if (event.type === 'TradeReversed') this.reversed.add(envelopeOf(event)?.$correlationId ?? '');
    if (event.stream === CATALOG_STREAM) this.#catalogRevision = event.revision;
  }
}
