import type { Catalog } from '../../domain/catalog/catalog.js';
import { isoInstant } from '../../domain/dates.js';
import type { Decision } from '../../domain/decision.js';
import { LedgerError } from '../../domain/errors.js';
import { RULES_VERSION } from '../../domain/rules-version.js';
import { UndoLog } from '../../domain/undo-log.js';
import type { Append } from '../../log/append.js';
import { sealDecision, type EventBody, type SealedDecision, type StreamTip } from '../../log/envelope.js';
import { isTooLarge, MAX_APPEND_BYTES, mostBytes, type NewEvent } from '../../log/event-log.js';
import type { Caller } from '../caller.js';
import type { StreamCursor } from './stream-cursor.js';

/** What a job may know besides its stream's state. */
export interface Situation {
  readonly catalog: Catalog;
  /** The stream's time, which a clock that is behind does not take back. */
  readonly now: number;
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
  /** For the first jobs, in order. Those that did not fit in one append have none. */
  readonly verdicts: readonly Verdict<Event>[];
  readonly tip: StreamTip;
  /** The cursor's state already shows the batch. This takes it out again. */
  readonly undo: UndoLog;
}

/** Runs jobs in order, each on the state that the ones before it leave. */
export function decideBatch<State, Event extends EventBody>(
  cursor: StreamCursor<State, Event>,
  jobs: readonly Job<State, Event>[],
  catalog: Catalog,
  clock: number,
): Batch<Event> {
  const { stream, subject, state, model } = cursor;
  const undo = new UndoLog();
  const verdicts: Verdict<Event>[] = [];
  const events: NewEvent[] = [];
  const now = model.timeOf(state, clock);
  const at = isoInstant(now);
  let { tip } = cursor;
  let bytes = 0;

  for (const job of jobs) {
    const revision = tip.revision + 1;
    let outcome;
    try {
      outcome = job.run(state, { catalog, now, revision });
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
    const sealed = sealOrRefusal(tip, decision);
    if (sealed instanceof LedgerError) {
      verdicts.push({ endsAt: events.length, refusal: { error: sealed } });
      continue;
    }
    if ((bytes += mostBytes(sealed.events)) > MAX_APPEND_BYTES && events.length > 0) break;
    model.evolve(state, decision, undo);
    tip = sealed.tip;
    verdicts.push({ endsAt: events.push(...sealed.events), decision, value: outcome.value });
  }
  return { stream, expectedRevision: cursor.tip.revision, events, verdicts, tip, undo };
}

/** A decision as it would be stored, unless no append could hold it. Dry runs ask here too. */
export function sealOrRefusal(tip: StreamTip, decision: Decision<EventBody>): SealedDecision | LedgerError {
  const sealed = sealDecision(decision.stream, tip, decision, decision.events);
  if (!isTooLarge(sealed.events)) return sealed;
  return new LedgerError(
    'TOO_LARGE',
    'Its events would take more than 1 MiB. Split it into smaller requests.',
  );
}
