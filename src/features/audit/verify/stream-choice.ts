import type { TransferEvent } from '../../../domain/kinds/transfer/events.js';
import { accountStream, streamKind } from '../../../domain/streams.js';
import { detached } from '../../../stores/log/envelope.js';
import type { StoredEvent } from '../../../stores/log/event-log.js';
import { Chains } from '../checks/chains.js';
import type { Findings } from '../findings.js';
import type { Seal } from '../seal/seal.js';
import { SealedPart } from '../seal/sealed-part.js';
import { TRANSFER_STEPS } from './transfer-pairs.js';
import { say } from './wording.js';

export interface ChosenStreams {
  /** The last revision of each stream that is to be read. */
  readonly heads: ReadonlyMap<string, number>;
  /** With `since`: the last sealed revision of each of those streams that has one. Their chains are yet to be followed. */
  readonly sealed: ReadonlyMap<string, number> | undefined;
}

interface Choice extends ChosenStreams {
  /** The last revision of each of the other streams. */
  readonly unread: ReadonlyMap<string, number>;
}

/** Takes the log in order, and chooses the streams to read. */
interface StreamChoice {
  /** Gives the number of sealed events with which the page starts. */
  add(page: readonly StoredEvent[]): number;
  finish(): Choice;
}

export class EveryStream implements StreamChoice {
  readonly #chains;

  constructor(findings: Findings) {
    this.#chains = new Chains(findings);
  }

  add(page: readonly StoredEvent[]): number {
    for (const event of page) this.#chains.follow(event);
    return 0;
  }

  finish(): Choice {
    const heads = new Map(Array.from(this.#chains.heads, ([stream, { revision }]) => [stream, revision]));
    return { heads, sealed: undefined, unread: new Map() };
  }
}

/** The accounts that have events after a seal, both accounts of a transfer among those, and all other streams. */
export class StreamsSince implements StreamChoice {
  readonly #part;
  readonly #sealed = new Map<string, number>();
  readonly #later = new Map<string, number>();
  readonly #parties = new Set<string>();
  readonly #events = { sealed: 0, all: 0 };

  constructor(
    seal: Seal,
    private readonly findings: Findings,
  ) {
    this.#part = new SealedPart(seal);
  }

  add(page: readonly StoredEvent[]): number {
    const sealed = this.#part.take(page);
    this.#events.sealed += sealed;
    this.#events.all += page.length;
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

  finish(): Choice {
    this.#part.finish(this.findings);
    const [sealed, unread] = [new Map<string, number>(), new Map<string, number>()];
    for (const [stream, revision] of this.#sealed) {
      const isWanted =
        streamKind(stream) !== 'account' || this.#later.has(stream) || this.#parties.has(stream);
      (isWanted ? sealed : unread).set(stream, revision);
    }
    const heads = new Map([...sealed, ...this.#later]);
    // A true event's revision is never past its stream's end. So if these add up, no stream has lost its end to another.
    const isWhole =
      eventsUpTo(this.#sealed) === this.#events.sealed &&
      eventsUpTo(heads) + eventsUpTo(unread) === this.#events.all;
    if (!isWhole) this.findings.report('chain', undefined, { field: 'revision', message: say.misnumbered() });
    return { heads, sealed, unread };
  }
}

/** How many events the streams have, going by their last revisions. */
export function eventsUpTo(heads: ReadonlyMap<string, number>): number {
  let events = 0;
  for (const revision of heads.values()) events += revision + 1;
  return events;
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
