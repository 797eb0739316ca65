import type { TransferEvent } from '../../../domain/kinds/transfer/events.js';
import { accountStream, CATALOG_STREAM, streamKind } from '../../../domain/streams.js';
import { detached } from '../../../stores/log/envelope.js';
import { NO_STREAM, type StoredEvent } from '../../../stores/log/event-log.js';
import { envelopeOf, rulesVersionOf } from '../../../stores/log/framing.js';
import { Chains } from '../checks/chains.js';
import type { Findings } from '../findings.js';
import type { Pages } from '../history.js';
import { SealCheck } from '../seal/seal-check.js';
import type { Seal } from '../seal/seal.js';
import { SealedPart } from '../seal/sealed-part.js';
import { TRANSFER_STEPS } from './transfer-pairs.js';
import { say } from './wording.js';

export interface Seals {
  readonly seal?: Seal | undefined;
  readonly since?: Seal | undefined;
}

/** It is plain data. */
export interface Survey {
  /** The last revision of each stream that is to be read. */
  readonly heads: ReadonlyMap<string, number>;
  /** With `since`: the last sealed revision of each of those streams that has one. Their chains are yet to be followed. */
  readonly sealed: ReadonlyMap<string, number> | undefined;
  /** The newest rules version that the log had before a decision which names an older one, by `placeOf` it. */
  readonly rulesReached: ReadonlyMap<string, number>;
  /** The groups that have a reversal. */
  readonly reversed: ReadonlySet<string>;
}

export function placeOf({ stream, revision }: { stream: string; revision: number }): string {
  return `${revision} ${stream}`;
}

/** One pass in log order, for all that depends on that order: the chains, the seal, and what each decision could know. */
export async function survey(pages: Pages, { seal, since }: Seals, findings: Findings): Promise<Survey> {
  const sealCheck = seal && new SealCheck(seal);
  const order = new LogOrder(findings);
  const streams = since ? new StreamsSince(since, findings) : new EveryStream(findings);
  for await (const page of pages) {
    if (sealCheck) for (const event of page) sealCheck.add(event);
    const sealed = streams.add(page);
    order.passOver(page.slice(0, sealed));
    for (const event of page.slice(sealed)) order.follow(event);
  }
  const { heads, sealed } = streams.finish();
  sealCheck?.finish((sealed ?? heads).keys(), findings);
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

/** Chooses the streams to read. */
interface Streams {
  /** Gives the number of sealed events with which the page starts. */
  add(page: readonly StoredEvent[]): number;
  finish(): Pick<Survey, 'heads' | 'sealed'>;
}

class EveryStream implements Streams {
  readonly #chains;

  constructor(findings: Findings) {
    this.#chains = new Chains(findings);
  }

  add(page: readonly StoredEvent[]): number {
    for (const event of page) this.#chains.follow(event);
    return 0;
  }

  finish(): Pick<Survey, 'heads' | 'sealed'> {
    const heads = new Map(Array.from(this.#chains.heads, ([stream, { revision }]) => [stream, revision]));
    return { heads, sealed: undefined };
  }
}

/** The accounts that have events after a seal, both accounts of a transfer among those, and all other streams. */
class StreamsSince implements Streams {
  readonly #part;
  readonly #sealed = new Map<string, number>();
  readonly #later = new Map<string, number>();
  readonly #parties = new Set<string>();

  constructor(
    seal: Seal,
    private readonly findings: Findings,
  ) {
    this.#part = new SealedPart(seal);
  }

  add(page: readonly StoredEvent[]): number {
    const sealed = this.#part.take(page);
    for (const [index, event] of page.entries()) {
      const { stream, revision } = event;
      if (index >= sealed && TRANSFER_STEPS.some((type) => type === event.type))
        for (const party of partiesTo(event)) this.#parties.add(party);
      // Only the last of a run of one stream's events says anything new.
      if (index + 1 !== sealed && page[index + 1]?.stream === stream) continue;
      const heads = index < sealed ? this.#sealed : this.#later;
      heads.set(heads.has(stream) ? stream : detached(stream), revision);
    }
    return sealed;
  }

  finish(): Pick<Survey, 'heads' | 'sealed'> {
    this.#part.finish(this.findings);
    const isWanted = (stream: string): boolean =>
      streamKind(stream) !== 'account' || this.#later.has(stream) || this.#parties.has(stream);
    const sealed = new Map([...this.#sealed].filter(([stream]) => isWanted(stream)));
    return { heads: new Map([...sealed, ...this.#later]), sealed };
  }
}

/** An event that cannot be read names nobody, and is reported with its own stream. */
function partiesTo({ data }: StoredEvent): string[] {
  try {
    const { from_customer_id, to_customer_id } = (JSON.parse(data) as TransferEvent['data']).request;
    return [from_customer_id, to_customer_id].map(accountStream);
  } catch {
    return [];
  }
}
