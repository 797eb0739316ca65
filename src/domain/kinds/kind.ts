import type { Message } from '../../messages/message.js';
import type { Account } from '../account/account.js';
import type { Context, TradeToScreen } from '../account/context.js';
import type { Claim, Posting } from '../account/postings.js';
import type { AccountState } from '../account/state.js';
import type { AuditAction } from '../audit-actions.js';
import type { AnyEvent, DataOf, Decision } from '../decision.js';
import type { WorkedSheet } from '../sheet/lines.js';
import type { UndoLog } from '../undo-log.js';
import type { CustomerId, GroupId } from '../units.js';
import type { AlertEvent, RuleHit } from './alert/events.js';
import type { SettledTrade } from './reversal/events.js';

/** A line of the audit log. It names a group or a customer where it is about others than the decision's own. */
export type AuditEntry = readonly [
  action: AuditAction,
  detail: object,
  groupId?: GroupId | null,
  customerId?: CustomerId,
];

/** What a command stored. */
export type Outcome<Event> = Pick<Decision<Event>, 'subject' | 'groupId' | 'actor' | 'at' | 'events'>;

/** What an audit knows, and no single event does. */
export interface Evidence {
  /** The trade of this group whose risk check failed, and what the rules find on the state that it met. */
  failedCheck(): { readonly trade: TradeToScreen; readonly hits: readonly RuleHit[] };
  /** The completed trade of this group. */
  settledTrade(): SettledTrade;
}

/** What one type of event means. Null says that it has no such part, so that none is left out by mistake. */
export interface EventType<Data, Command, Event> {
  readonly postings: ((data: Data, decision: Decision<Event>) => Posting[]) | null;
  /** What it changes in the account beyond its postings, which have been applied already. */
  readonly evolve:
    ((account: AccountState, data: Data, undo: UndoLog, decision: Decision<Event>) => void) | null;
  /** The command behind a decision that it opens. Only what was asked is taken, and validated as a new request is. */
  readonly command: ((data: Data, evidence: Evidence) => Command) | null;
  /** It comes last, after the events of the commands that its own ran, so it is asked for the decision's `command`. */
  readonly closesDecision?: true;
  readonly audit: ((data: Data, events: readonly Event[]) => AuditEntry | undefined) | null;
  /** What it changes in the shares that orders and freezes hold back, for a view as of a date. */
  readonly claims?: (data: Data, decision: Decision<Event>) => Claim[];
  /** Brings what an earlier release stored to today's shape. */
  readonly upcast?: (data: Data) => Data;
  /** The fields that are written for people. An audit does not compare them, so they can be reworded. */
  readonly prose?: readonly Extract<keyof Data, string>[];
  /** What follows the event's name in a replay. Text is shown as it is, in every language. */
  readonly remark?: (data: Data) => Message | string;
}

/** One kind of command on an account, with all that follows from it. Any of them may also raise an alert. */
export interface Kind<Command extends { readonly type: string }, Event extends AnyEvent, Result = never> {
  /** Each gives no events if it changes nothing, and refuses by throwing a `LedgerError`. */
  readonly commands: {
    readonly [Type in Command['type']]: (
      account: Account,
      command: Command & { type: Type },
      context: Context,
    ) => (Event | AlertEvent)[];
  };
  readonly events: { readonly [Type in Event['type']]: EventType<DataOf<Event, Type>, Command, Event> };
  /** The caller's answer, made without another read, whose failure would report as lost what was stored. */
  readonly result: [Result] extends [never] ? null : (outcome: Outcome<AnyEvent>) => Result;
  /** Null if its groups are not replayed one at a time. `verify` decides them again all the same. */
  readonly sheet: ((events: readonly AnyEvent[]) => WorkedSheet) | null;
}

/** For `result` and `sheet`, which are shown the events of other kinds too. */
export function dataIn<Event extends AnyEvent>(
  events: readonly AnyEvent[],
  ...types: Event['type'][]
): Event['data'] | undefined {
  return events.find(({ type }) => types.includes(type))?.data;
}
