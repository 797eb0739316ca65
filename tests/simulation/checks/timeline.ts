import type { StoredEvent } from '../../../src/stores/log/event-log.js';

/** A whole decision, as the checks see it. */
export interface Decided {
  readonly stream: string;
  readonly groupId: string;
  readonly callId: string;
  readonly time: number;
  readonly catalogRevision: number;
  /** Of its last event. */
  readonly revision: number;
  /** How many events the log held once it was stored. */
  readonly logLength: number;
  readonly events: readonly { type: string; data: any }[];
}

/** The whole decisions after the first `skip` events. What a torn append left is in none of them. */
export function* decisionsIn(log: readonly StoredEvent[], skip: number): Generator<Decided> {
  for (let logLength = skip + 1; logLength <= log.length; logLength++) {
    const { stream, revision, metadata } = log[logLength - 1]!;
    const { index, count, $correlationId, trace_id, at, catalog_revision } = JSON.parse(metadata);
    if (index !== count - 1) continue;
    yield {
      stream,
      groupId: $correlationId,
      callId: trace_id,
      time: Date.parse(at),
      catalogRevision: catalog_revision,
      revision,
      logLength,
      events: log
        .slice(logLength - count, logLength)
        .map(({ type, data }) => ({ type, data: JSON.parse(data) })),
    };
  }
}

/** From one length of the log to another. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

/** Every state that one stream has been in. */
export class Timeline<State> {
  readonly #states: { state: State; logLength: number; revision: number }[];

  constructor(opening: State) {
    this.#states = [{ state: opening, logLength: 0, revision: -1 }];
  }

  get latest() {
    return this.#states.at(-1)!.state;
  }

  add(state: State, { logLength, revision }: Decided) {
    this.#states.push({ state, logLength, revision });
  }

  /** When the log held that many events. */
  at(length: number) {
    return this.#states.findLast(({ logLength }) => logLength <= length)!.state;
  }

  atRevision(wanted: number) {
    return this.#states.findLast(({ revision }) => revision <= wanted)!.state;
  }

  /** The states that held at some moment of a call. */
  during({ from, to }: Span) {
    const first = this.#states.findLastIndex(({ logLength }) => logLength <= from);
    return this.#states
      .slice(first)
      .filter(({ logLength }) => logLength <= to)
      .map(({ state }) => state);
  }
}
