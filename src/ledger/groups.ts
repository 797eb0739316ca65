import type { z } from 'zod';
import { revisionsOfKey } from '../domain/account/account.js';
import { groupNotFound, LedgerError } from '../domain/errors.js';
import { parse } from '../domain/fields.js';
import { customerOfGroup } from '../domain/ids.js';
import type { AccountEvent } from '../domain/kinds/registry.js';
import { anyResult, type AnyResult } from '../domain/kinds/results.js';
import { settledBy } from '../domain/kinds/reversal/decide.js';
import { reversalSchema, type SettledTrade } from '../domain/kinds/reversal/events.js';
import { settledTradeOf } from '../domain/kinds/trade/group.js';
import { groupResult, type GroupResult } from '../domain/kinds/trade/result.js';
import { term } from '../domain/wording.js';
import type { Envelope } from '../stores/log/envelope.js';
import type { StoredEvent } from '../stores/log/event-log.js';
import { callerOf, type Caller } from './caller.js';
import type { LedgerCore } from './core.js';
import { throwUnavailable } from './errors.js';
import { readGroup, type RecordedDecision } from './history.js';
import { say } from './wording.js';
import { Aggregate } from './write-path/aggregate.js';
import { accountModel } from './write-path/models.js';

/** A stored event, as the API shows it. */
export interface EventView {
  readonly id: string;
  readonly stream: string;
  readonly revision: number;
  readonly position: number;
  readonly type: string;
  readonly data: unknown;
  readonly metadata: Envelope;
}

export interface Groups {
  /** The group's current result: a trade's, or that of a dividend, a split, a carry or a transfer. */
  group(groupId: string): Promise<AnyResult>;
  /** The group's stream, alerts included. */
  groupEvents(groupId: string): Promise<EventView[]>;
  /** Cancelling a cancelled order gives the same answer again. */
  cancel(groupId: string, caller?: Partial<Caller>): Promise<GroupResult>;
  /** Undoes a completed trade, once. Doing it again gives the same answer. */
  reverse(
    groupId: string,
    request: z.input<typeof reversalSchema>,
    caller?: Partial<Caller>,
  ): Promise<GroupResult>;
}

export function createGroups(core: LedgerCore): Groups {
  const group = async (groupId: string): Promise<AnyResult> =>
    anyResult(
      groupId,
      (await groupDecisions(core, groupId)).flatMap(({ events }) => events),
    );
  return {
    group,
    groupEvents: async (groupId) =>
      (await groupDecisions(core, groupId)).flatMap((decision) => storedOf(decision).map(eventView)),
    async cancel(groupId, caller) {
      const { events } = await core.execute(
        ownerOf(groupId),
        { type: 'CancelOrder' },
        callerOf(caller),
        groupId,
      );
      // No read follows a write: its failure would report as lost what was stored.
      const result = events.length > 0 ? groupResult(groupId, events) : await group(groupId);
      if (result.trade_type && result.status === 'cancelled') return result;
      throw new LedgerError('STATE_CONFLICT', say.notPending({ status: term[result.status]() }));
    },
    async reverse(groupId, request, caller) {
      const { reason } = parse(reversalSchema, request);
      const decisions = await groupDecisions(core, groupId);
      const history = decisions.flatMap(({ events }) => events);
      const { status, kind } = anyResult(groupId, history);
      if (status === 'reversed') return groupResult(groupId, history);
      const completing = decisions.find((decision) => settledTradeOf(decision));
      if (!completing) {
        const message = kind ? say.noTrade() : say.notCompleted({ status: term[status]() });
        throw new LedgerError('STATE_CONFLICT', message);
      }
      // Only the account as the trade met it can say what the shares took of its cost.
      const before = new Aggregate(accountModel, completing.subject);
      await before.catchUp(core.log, completing.revision).catch(throwUnavailable);
      const settled = settledBy(before.state, completing) as SettledTrade;
      const { events } = await core.execute(
        completing.subject,
        { type: 'ReverseTrade', settled, reason },
        callerOf(caller),
        groupId,
      );
      return events.length > 0
        ? groupResult(groupId, [...history, ...events])
        : resultOf(groupId, await groupDecisions(core, groupId));
    },
  };
}

/** A group's decisions, found from its id alone. */
export async function groupDecisions(core: LedgerCore, groupId: string): Promise<RecordedDecision[]> {
  const customerId = ownerOf(groupId);
  const revisions = await core.inspect(customerId, (account) => revisionsOfKey(account, groupId));
  const decisions = await readGroup(core.log, customerId, groupId, revisions);
  if (decisions.length === 0) throw groupNotFound(groupId);
  return decisions;
}

export function resultOf(
  groupId: string,
  decisions: readonly { events: readonly AccountEvent[] }[],
): GroupResult {
  return groupResult(
    groupId,
    decisions.flatMap(({ events }) => events),
  );
}

/** A deferred order begins, and a split scales one, in the decision of another group. It has only its own event of that. */
export function storedOf({
  events: [first],
  stored,
}: Pick<RecordedDecision, 'events' | 'stored'>): readonly StoredEvent[] {
  if (first?.type === 'OrderScaled')
    return stored.filter(
      ({ type, data }) => type === first.type && data.startsWith(`{"group_id":"${first.data.group_id}"`),
    );
  return first?.type === 'RedemptionDeferred' ? stored.filter(({ type }) => type === first.type) : stored;
}

export function ownerOf(groupId: string): string {
  const customerId = customerOfGroup(groupId);
  if (customerId === undefined) throw groupNotFound(groupId.slice(0, 100));
  return customerId;
}

export function eventView({ id, stream, revision, position, type, data, metadata }: StoredEvent): EventView {
  return {
    id,
    stream,
    revision,
    position,
    type,
    data: JSON.parse(data),
    metadata: JSON.parse(metadata) as Envelope,
  };
}
