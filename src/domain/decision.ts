import type { AccountEvent } from './account/events.js';
import type { CatalogEvent, NavEvent } from './catalog/events.js';
import { LedgerError } from './errors.js';
import { RULES_VERSION } from './rules-version.js';
import type { OperationEvent } from './operations.js';
import { streamKind, subjectOf, type StreamKind } from './streams.js';

/** The events that one command produced, with who asked and when. */
export interface Decision<Event> {
  readonly stream: string;
  /** The customer of an account stream, or the product of a NAV stream. */
  readonly subject: string;
  /** Of the first event. The others follow it one by one. */
  readonly revision: number;
  readonly groupId: string;
  readonly actor: string;
  readonly traceId: string;
  /** ISO 8601 in UTC, with milliseconds. */
  readonly at: string;
  /** The last catalog event that the command saw. */
  readonly catalogRevision: number;
  readonly rulesVersion: number;
  readonly events: readonly Event[];
}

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

export type AccountDecision = Decision<AccountEvent>;
export type LedgerDecision = {
  [Kind in StreamKind]: Decision<EventsByKind[Kind]> & { kind: Kind };
}[StreamKind];

/** The data of the event of one type. */
export type DataOf<Event extends { type: string; data: unknown }, Type extends Event['type']> = Extract<
  Event,
  { type: Type }
>['data'];

const READABLE_SCHEMA_VERSION = 1;

const EVENT_TYPES: { [Kind in StreamKind]: Record<EventsByKind[Kind]['type'], true> } = {
  account: {
    CustomerRegistered: true,
    CustomerUpdated: true,
    OpeningLotsLoaded: true,
    ConvertRequested: true,
    SubscribeRequested: true,
    RedeemRequested: true,
    LotsDebited: true,
    LotCredited: true,
    ConvertCompleted: true,
    SubscribeCompleted: true,
    RedeemCompleted: true,
    TradeBlocked: true,
    OrderCancelled: true,
    OrderFailed: true,
    OrderExpired: true,
    SharesFrozen: true,
    SharesReleased: true,
    SharesAdjusted: true,
    RiskAlertRaised: true,
    RiskAlertHandled: true,
    RiskCheckFailed: true,
    RiskCheckPassed: true,
  },
  catalog: {
    PolicyRecorded: true,
    ProductTermsSet: true,
    RedemptionFeesSet: true,
    SubscriptionFeesSet: true,
    LatestNavsPublished: true,
    DealingDayFixed: true,
    CalendarYearSet: true,
    WatchlistUpdated: true,
    FileImported: true,
  },
  nav: { NavsRecorded: true, NavCorrected: true },
  operations: { GroupRepaired: true, TablesRebuilt: true, LedgerRestored: true },
  restore: { RestoreStarted: true, RestoreFinished: true },
};

const KNOWN_TYPES = new Set(Object.values(EVENT_TYPES).flatMap((types) => Object.keys(types)));

export function isLedgerEventType(type: string): boolean {
  return KNOWN_TYPES.has(type);
}

type UntypedDecision = Omit<Decision<{ readonly type: string; readonly data: unknown }>, 'subject'> & {
  readonly schemaVersion: number;
};

/** Gives a stored decision its type. What this version does not know is refused, never skipped. */
export function recognise(stored: UntypedDecision): LedgerDecision {
  const { stream, revision, groupId, actor, traceId, at, catalogRevision, rulesVersion, events } = stored;
  const kind = streamKind(stream);
  if (!kind) throw unreadable(stream, revision, 'is in no stream of the ledger');
  if (stored.schemaVersion !== READABLE_SCHEMA_VERSION) {
    throw unreadable(stream, revision, `has the unknown schema version ${stored.schemaVersion}`);
  }
  if (!(rulesVersion <= RULES_VERSION))
    throw unreadable(stream, revision, `follows the unknown rules version ${rulesVersion}`);
  const unknown = events.find(({ type }) => !Object.hasOwn(EVENT_TYPES[kind], type));
  if (unknown)
    throw unreadable(stream, revision + events.indexOf(unknown), `has the unknown type ${unknown.type}`);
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
    events,
  } as LedgerDecision;
}

export function unreadable(stream: string, revision: number, problem: string): LedgerError {
  return new LedgerError(
    'STREAM_UNREADABLE',
    `Event ${revision} of ${stream} ${problem}. Upgrade fund-ledger if a newer version wrote it, or else run "fund-ledger verify".`,
  );
}
