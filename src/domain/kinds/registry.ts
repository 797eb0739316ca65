import { Failure } from '../../messages/failure.js';
import type { Account } from '../account/account.js';
import type { Context } from '../account/context.js';
import { applyPostings, indexKey } from '../account/fold.js';
import type { Posting } from '../account/postings.js';
import type { AccountState } from '../account/state.js';
import type { Decision } from '../decision.js';
import { say as forgery } from '../forgery-wording.js';
import { isKeyed } from '../ids.js';
import type { UndoLog } from '../undo-log.js';
import { accountStatusKind } from './account-status/kind.js';
import { adjustmentKind } from './adjustment/kind.js';
import { alertKind } from './alert/kind.js';
import { applicationKind } from './application/kind.js';
import { carryKind } from './carry/kind.js';
import { customerKind } from './customer/kind.js';
import { dividendKind } from './dividend/kind.js';
import { freezeKind } from './freeze/kind.js';
import type { EventType, Evidence, Kind } from './kind.js';
import { openingLotsKind } from './opening-lots/kind.js';
import { reversalKind } from './reversal/kind.js';
import { splitKind } from './split/kind.js';
import { tradeKind } from './trade/kind.js';
import { transferKind } from './transfer/kind.js';

/** Every kind of command on an account. docs/development.md shows how to add one. */
export const KINDS = [
  customerKind,
  openingLotsKind,
  tradeKind,
  adjustmentKind,
  freezeKind,
  alertKind,
  dividendKind,
  splitKind,
  carryKind,
  transferKind,
  reversalKind,
  accountStatusKind,
  applicationKind,
] as const;

type TypesOf<Each> =
  Each extends Kind<infer Command, infer Event, infer _Result> ? { command: Command; event: Event } : never;

export type Command = TypesOf<(typeof KINDS)[number]>['command'];
export type AccountEvent = TypesOf<(typeof KINDS)[number]>['event'];
export type AccountDecision = Decision<AccountEvent>;

// Each kind has been checked against its own types. These tables only find it by name.
const DECIDERS = Object.assign({}, ...KINDS.map(({ commands }) => commands)) as Record<
  Command['type'],
  typeof decide
>;
export const ACCOUNT_EVENTS = Object.assign({}, ...KINDS.map(({ events }) => events)) as Record<
  AccountEvent['type'],
  EventType<object, Command, AccountEvent>
>;

/** The events that a command gives: none if it changes nothing. A refusal is a thrown `LedgerError`. */
export function decide(account: Account, command: Command, context: Context): AccountEvent[] {
  return DECIDERS[command.type](account, command, context);
}

export function evolveAccount(account: AccountState, decision: AccountDecision, undo: UndoLog): void {
  undo.assign(account, 'decidedAt', Date.parse(decision.at));
  if (isKeyed(decision.groupId)) indexKey(account, decision, undo);
  for (const { type, data } of decision.events) {
    const { postings, evolve } = ACCOUNT_EVENTS[type];
    if (postings) applyPostings(account, postings(data, decision), undo);
    evolve?.(account, data, undo, decision);
  }
}

/** Of a whole decision, or of some of its events. */
export function postingsOf(decision: AccountDecision, events = decision.events): Posting[] {
  const all: Posting[] = [];
  for (const { type, data } of events) {
    for (const posting of ACCOUNT_EVENTS[type].postings?.(data, decision) ?? []) all.push(posting);
  }
  return all;
}

/** The kind whose group opens with an event of that type. */
export function kindOf(type: string | undefined): (typeof KINDS)[number] | undefined {
  return KINDS.find(({ events }) => Object.hasOwn(events, type ?? ''));
}

/** The event of a decision that says what was asked. */
export function askingEvent(events: readonly AccountEvent[]): AccountEvent {
  const last = events.at(-1) as AccountEvent;
  return ACCOUNT_EVENTS[last.type].closesDecision ? last : (events[0] as AccountEvent);
}

/** The command that a decision opening with this event must have come from. */
export function commandBehind({ type, data }: AccountEvent, evidence: Evidence): Command {
  const { command } = ACCOUNT_EVENTS[type];
  if (!command) throw new Failure(forgery.badOpening({ type }));
  return command(data, evidence);
}

export function upcast(event: AccountEvent): AccountEvent {
  const data = ACCOUNT_EVENTS[event.type].upcast?.(event.data) ?? event.data;
  return data === event.data ? event : ({ type: event.type, data } as AccountEvent);
}
