import type { Catalog } from '../../domain/catalog/catalog.js';
import { isoInstant, type Instant } from '../../domain/dates.js';
import type { Decision } from '../../domain/decision.js';
import { LedgerError } from '../../domain/errors.js';
import { RULES_VERSION } from '../../domain/rules-version.js';
import { UndoLog } from '../../domain/undo-log.js';
import {
  encodeDecision,
  type EncodedDecision,
  type EventBody,
  type StreamHead,
} from '../../stores/log/envelope.js';
import {
  isTooLarge,
  MAX_APPEND_BYTES,
  mostBytes,
  type Append,
  type NewEvent,
} from '../../stores/log/event-log.js';
import type { Caller } from '../caller.js';
import { say } from '../wording.js';
import type { Aggregate } from './aggregate.js';
import type { StreamModel } from './models.js';

/** What a job may know besides its stream's state. */
export interface Situation {
  readonly catalog: Catalog;
  /** The stream's time, which a clock that is behind does not take back. */
  readonly now: number;
  readonly at: Instant;
  /** That the job's first event will have. */
  readonly revision: number;
}

/** A command or a read. `run` changes nothing, may run more than once, and refuses by throwing. */
export interface Job<State, Event, Value = unknown> {
  readonly groupId: string;
  readonly caller: Caller;
  readonly run: (
    state: State,
    situation: Situation,
  ) => { readonly events: readonly Event[]; readonly value: Value };
}

/** What one job came to. It holds only if the batch's first `endsAt` events are stored. */
export interface Verdict<Event> {
  readonly endsAt: number;
  readonly decision?: Decision<Event>;
  readonly value?: unknown;
  readonly refusal?: { readonly error: unknown };
}

export interface Batch<Event> extends Append {
  /** For the first jobs, in order. Those that did not fit have none: only a lone decision may exceed one append. */
  readonly verdicts: readonly Verdict<Event>[];
  readonly head: StreamHead;
  /** The aggregate's state already shows the batch. This takes it out again. */
  readonly undo: UndoLog;
}

/** Runs jobs in order, each on the state that the ones before it leave. */
export function decideBatch<State, Event extends EventBody>(
  aggregate: Aggregate<State, Event>,
  jobs: readonly Job<State, Event>[],
  catalog: Catalog,
  clock: number,
): Batch<Event> {
  const { stream, subject, state, model } = aggregate;
  const undo = new UndoLog();
  const verdicts: Verdict<Event>[] = [];
  const events: NewEvent[] = [];
  const now = model.timeOf(state, clock);
  const at = isoInstant(now);
  let { head } = aggregate;
  let bytes = 0;

  for (const job of jobs) {
    const revision = head.revision + 1;
    let outcome;
    try {
      outcome = job.run(state, { catalog, now, at, revision });
    } catch (error) {
      verdicts.push({ endsAt: events.length, refusal: { error } });
      continue;
    }
    if (outcome.events.length === 0) {
      verdicts.push({ endsAt: events.length, value: outcome.value });
      continue;
    }
    const { groupId, caller } = job;
    const decision: Decision<Event> = {
      stream,
      subject,
      revision,
      groupId,
      actor: caller.actor,
      traceId: caller.traceId,
      at,
      catalogRevision: catalog.revision,
      rulesVersion: RULES_VERSION,
      events: outcome.events,
    };
    const encoded = encodeOrRefusal(head, decision, model.inSmallEvents);
    if (encoded instanceof LedgerError) {
      verdicts.push({ endsAt: events.length, refusal: { error: encoded } });
      continue;
    }
    if ((bytes += mostBytes(encoded.events)) > MAX_APPEND_BYTES && events.length > 0) break;
    model.evolve(state, decision, undo);
    head = encoded.head;
    verdicts.push({ endsAt: events.push(...encoded.events), decision, value: outcome.value });
  }
  return { stream, expectedRevision: aggregate.head.revision, events, verdicts, head, undo };
}

/** A decision as it is to be stored. One that fits in an append keeps its events as they are. */
function encodeOrRefusal(
  head: StreamHead,
  decision: Decision<EventBody>,
  inSmallEvents: StreamModel<unknown, unknown>['inSmallEvents'],
): EncodedDecision | LedgerError {
  const encoded = encodeDecision(decision.stream, head, decision, decision.events);
  if (!isTooLarge(encoded.events)) return encoded;
  const small =
    inSmallEvents && encodeDecision(decision.stream, head, decision, inSmallEvents(decision.events));
  if (small?.events.every((event) => !isTooLarge([event]))) return small;
  return new LedgerError('TOO_LARGE', say.tooLarge());
}
