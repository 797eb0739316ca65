import type { AnyEvent } from '../../domain/decision.js';
import type { AccountEvent } from '../../domain/kinds/registry.js';
import { anyResult } from '../../domain/kinds/results.js';
import { streamKind } from '../../domain/streams.js';
import type { LedgerCore } from '../../ledger/core.js';
import { decisionIn } from '../../ledger/decisions.js';
import { groupDecisions } from '../../ledger/groups.js';
import type { Frame } from '../../stores/log/framing.js';

export interface Notification {
  readonly id: string;
  readonly body: string;
}

/** The events that end a group, and whether its result is in their decision or needs the earlier ones too. */
const ENDINGS: Partial<Record<AccountEvent['type'], 'decision' | 'group'>> = {
  ConvertCompleted: 'decision',
  SubscribeCompleted: 'decision',
  RedeemCompleted: 'decision',
  OrderFailed: 'decision',
  OrderCancelled: 'decision',
  OrderExpired: 'decision',
  TradeReversed: 'group',
  DividendPaid: 'decision',
  SharesSplit: 'decision',
  IncomeCarried: 'decision',
  SharesTransferredIn: 'decision',
  TransferArrived: 'group',
};

/**
 * The message for a decision that ends a group. It holds the group's result, which the customer may see too, and no
 * revision or position, whose gaps would show where an alert lies. A damaged decision of an account is refused.
 */
export async function messageIn(
  core: LedgerCore,
  frame: Frame,
  since = '',
): Promise<Notification | undefined> {
  const decision = streamKind(frame.stream) === 'account' ? decisionIn(frame) : undefined;
  if (decision?.kind !== 'account' || decision.at < since) return undefined;
  const source = decision.events.map(({ type }) => ENDINGS[type]).find((each) => each !== undefined);
  if (source === undefined) return undefined;
  const decisions = source === 'group' ? await groupDecisions(core, decision.groupId) : [decision];
  const events = decisions.flatMap((each): readonly AnyEvent[] =>
    each.revision <= decision.revision ? each.events : [],
  );
  const result = anyResult(decision.groupId, events);
  const type = `${result.trade_type ?? result.kind}.${result.status}`;
  // A group can have 250,000 lots, and a message too large for its receiver would hold up all the others.
  const data = { ...result, lot_breakdown: undefined, lots: undefined };
  return {
    id: `msg_${(frame.stored[0] ?? frame.last).id}`,
    body: JSON.stringify({ type, timestamp: decision.at, data }),
  };
}
