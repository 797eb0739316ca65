import type { Decision } from '../decision.js';
import type { TradeToScreen } from './context.js';
import type {
  AccountEvent,
  Completion,
  ConvertCompletion,
  Credit,
  Debit,
  Placement,
  SubscribeCompletion,
} from './events.js';

type EventOf<Type extends AccountEvent['type']> = Extract<AccountEvent, { type: Type }>;

/** A group's events, sorted by what they are. */
export interface GroupParts {
  placement?: Placement;
  block?: EventOf<'TradeBlocked'>['data'];
  readonly debits: Debit[];
  credit?: Credit;
  completion?: Completion & Partial<ConvertCompletion & SubscribeCompletion>;
  ending?: EventOf<'OrderCancelled' | 'OrderFailed' | 'OrderExpired'>;
}

export function groupParts(events: Iterable<AccountEvent>): GroupParts {
  const parts: GroupParts = { debits: [] };
  for (const event of events) {
    switch (event.type) {
      case 'ConvertRequested':
      case 'SubscribeRequested':
      case 'RedeemRequested':
        parts.placement = event.data;
        break;
      case 'TradeBlocked':
        parts.block = event.data;
        break;
      case 'LotsDebited':
        parts.debits.push(event.data);
        break;
      case 'LotCredited':
        parts.credit = event.data;
        break;
      case 'ConvertCompleted':
      case 'SubscribeCompleted':
      case 'RedeemCompleted':
        parts.completion = event.data;
        parts.placement ??= event.data.order;
        break;
      case 'OrderCancelled':
      case 'OrderFailed':
      case 'OrderExpired':
        parts.ending = event;
        parts.placement ??= event.data.order;
        break;
      default:
    }
  }
  return parts;
}

/** The trade that a decision settled, if it settled one. */
export function settledTradeOf(
  decision: Pick<Decision<AccountEvent>, 'events' | 'at'>,
): TradeToScreen | undefined {
  const { debits, credit, completion } = groupParts(decision.events);
  const time = Date.parse(completion?.order?.placed_at ?? decision.at);
  return completion && { debits, credit, activity: completion.activity, time };
}
