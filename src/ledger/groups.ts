import { revisionsOfKey } from '../domain/account/account.js';
import { groupNotFound, LedgerError } from '../domain/errors.js';
import { customerOfGroup } from '../domain/ids.js';
import type { AccountEvent } from '../domain/kinds/registry.js';
import { groupResult, type GroupResult } from '../domain/kinds/trade/result.js';
import type { Envelope } from '../stores/log/envelope.js';
import type { StoredEvent } from '../stores/log/event-log.js';
import { callerOf, type Caller } from './caller.js';
import type { LedgerCore } from './core.js';
import { readGroup, type RecordedDecision } from './history.js';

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
  /** The group's current result. */
  group(groupId: string): Promise<GroupResult>;
  /** The group's stream, alerts included. */
  groupEvents(groupId: string): Promise<EventView[]>;
  /** Cancelling a cancelled order gives the same answer again. */
  cancel(groupId: string, caller?: Partial<Caller>): Promise<GroupResult>;
}

export function createGroups(core: LedgerCore): Groups {
  const group = async (groupId: string): Promise<GroupResult> =>
    resultOf(groupId, await groupDecisions(core, groupId));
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
      if (result.status === 'cancelled') return result;
      throw new LedgerError(
        'STATE_CONFLICT',
        `Only a pending order can be cancelled, and this one is ${result.status}.`,
      );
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

/** A deferred order begins in the decision of another group, and has only its own event of that. */
export function storedOf({
  events: [first],
  stored,
}: Pick<RecordedDecision, 'events' | 'stored'>): readonly StoredEvent[] {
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
