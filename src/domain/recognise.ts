import type { Message } from '../messages/message.js';
import type { CatalogEvent, NavEvent } from './catalog/events.js';
import type { AnyEvent, Decision } from './decision.js';
import { LedgerError } from './errors.js';
import { ACCOUNT_EVENTS, upcast, type AccountEvent } from './kinds/registry.js';
import { isListing, LOTS_LISTED, withLotsJoined } from './listed-lots.js';
import type { OperationEvent } from './operations.js';
import { RULES_VERSION } from './rules-version.js';
import { streamKind, subjectOf, type StreamKind } from './streams.js';
import { say } from './wording.js';

export type RestoreEvent =
  | { readonly type: 'RestoreStarted'; readonly data: { readonly export_id: string } }
  | { readonly type: 'RestoreFinished'; readonly data: { readonly export_id: string } };

export interface EventsByKind {
  account: AccountEvent;
  catalog: CatalogEvent;
  nav: NavEvent;
  operations: OperationEvent;
  restore: RestoreEvent;
}

export type LedgerDecision = {
  [Kind in StreamKind]: Decision<EventsByKind[Kind]> & {
    kind: Kind;
    /** Before they were brought to today's shape. The audit log quotes these, so that its rows never change. */
    written?: readonly EventsByKind[Kind][];
    /** Of each event, if `LotsListed` events lie between them. */
    revisions?: readonly number[];
  };
}[StreamKind];

const READABLE_SCHEMA_VERSION = 1;

const EVENT_TYPES: { [Kind in StreamKind]: Record<EventsByKind[Kind]['type'], unknown> } = {
  account: ACCOUNT_EVENTS,
  catalog: {
    PolicyRecorded: true,
    ProductTermsSet: true,
    RedemptionFeesSet: true,
    SubscriptionFeesSet: true,
    LatestNavsPublished: true,
    DealingDayFixed: true,
    FirstOrderPlaced: true,
    ActionDeclared: true,
    ActionWithdrawn: true,
    ActionRecorded: true,
    ActionFinished: true,
    IncomePublished: true,
    CarryRecorded: true,
    CarryFinished: true,
    StepSignedOff: true,
    SignOffWithdrawn: true,
    CorrectionClosed: true,
    DistributorsSet: true,
    CalendarYearSet: true,
    WatchlistUpdated: true,
    FileImported: true,
    CertificateSaltSet: true,
  },
  nav: { NavsRecorded: true, NavCorrected: true },
  operations: { GroupRepaired: true, TablesRebuilt: true, LedgerRestored: true },
  restore: { RestoreStarted: true, RestoreFinished: true },
};

const KNOWN_TYPES = new Set(Object.values(EVENT_TYPES).flatMap((types) => Object.keys(types)));

export function isLedgerEventType(type: string): boolean {
  return KNOWN_TYPES.has(type) || type === LOTS_LISTED;
}

type UntypedDecision = Omit<Decision<AnyEvent>, 'subject'> & {
  readonly schemaVersion: number;
};

/**
 * Gives a stored decision, whose hashes have been checked, its type and today's shape. What this version does not
 * know is refused, never skipped.
 */
export function recognise(stored: UntypedDecision): LedgerDecision {
  const { stream, revision, groupId, actor, traceId, at, catalogRevision, rulesVersion } = stored;
  const kind = streamKind(stream);
  if (!kind) throw unreadable(stream, revision, say.inNoStream());
  if (stored.schemaVersion !== READABLE_SCHEMA_VERSION) {
    throw unreadable(stream, revision, say.unknownSchema({ version: stored.schemaVersion }));
  }
  if (!(rulesVersion <= RULES_VERSION))
    throw unreadable(stream, revision, say.unknownRules({ version: rulesVersion }));
  const events = kind === 'account' ? withLotsJoined(stored.events) : stored.events;
  const unknown = events.find(({ type }) => !Object.hasOwn(EVENT_TYPES[kind], type));
  if (unknown) {
    const place = revision + stored.events.findIndex(({ data }) => data === unknown.data);
    const problem = isListing(unknown) ? say.strayLots() : say.unknownType({ type: unknown.type });
    throw unreadable(stream, Math.max(place, revision), problem);
  }
  const subject = subjectOf(stream);
  return {
    kind,
    stream,
    subject,
    revision,
    groupId,
    actor,
    traceId,
    at,
    catalogRevision,
    rulesVersion,
    events: kind === 'account' ? (events as readonly AccountEvent[]).map(upcast) : events,
    written: events,
    revisions:
      events === stored.events
        ? undefined
        : stored.events.flatMap((event, index) => (isListing(event) ? [] : revision + index)),
  } as LedgerDecision;
}

export function unreadable(stream: string, revision: number, problem: Message): LedgerError {
  return new LedgerError('STREAM_UNREADABLE', say.unreadable({ revision, stream, problem }));
}
