import type { TradeToScreen } from '../../account/context.js';
import type { IsoDate } from '../../dates.js';
import type { AnyEvent, DataOf, Decision } from '../../decision.js';
import type { GroupId } from '../../units.js';
import type { Reversal, ReversalEvent } from '../reversal/events.js';
import type { SplitEvent } from '../split/events.js';
import type {
  CompletedEvent,
  Credit,
  Debit,
  Deferral,
  EndingEvent,
  Legs,
  Order,
  Placement,
  TradeEvent,
} from './events.js';
import type { TradeRequest } from './requests.js';

export const GROUP_STATUSES = [
  'pending',
  'completed',
  'failed',
  'cancelled',
  'expired',
  'blocked',
  'reversed',
] as const;

export const TRADE_COMPLETED = {
  ConvertCompleted: 'convert',
  SubscribeCompleted: 'subscribe',
  RedeemCompleted: 'redeem',
} as const;
const ENDINGS = { OrderCancelled: 'cancelled', OrderFailed: 'failed', OrderExpired: 'expired' } as const;

/** Where some events of a group leave its trade. */
export interface Trade extends Legs {
  readonly status: (typeof GROUP_STATUSES)[number];
  /** The request as it was accepted, or else as it was blocked. */
  readonly placement: Placement | DataOf<TradeEvent, 'TradeBlocked'>;
  /** What was first asked for, which a split does not change. Undefined if these events do not go back so far. */
  readonly asked: TradeRequest | undefined;
  readonly order: Order | undefined;
  readonly completed: CompletedEvent | undefined;
  /** The confirmation day of a completed trade, after any move. */
  readonly confirmedAt: IsoDate | undefined;
  readonly unlocksOn: IsoDate | undefined;
  readonly deferral: Deferral | undefined;
  readonly reversal: Reversal | undefined;
  readonly failure: DataOf<TradeEvent, 'OrderFailed'> | undefined;
}

/** Undefined if the events are no step of a trade. Those of other kinds, such as an alert, are passed over. */
export function tradeIn(events: Iterable<AnyEvent>): Trade | undefined {
  const debits: Debit[] = [];
  let placed: Placement | undefined;
  let blocked: DataOf<TradeEvent, 'TradeBlocked'> | undefined;
  let credit: Credit | undefined;
  let completed: CompletedEvent | undefined;
  let ending: EndingEvent | undefined;
  let deferral: Deferral | undefined;
  let move: DataOf<TradeEvent, 'ConfirmationMoved'> | undefined;
  let asked: TradeRequest | undefined;
  let reversal: Reversal | undefined;
  for (const event of events as Iterable<TradeEvent | SplitEvent | ReversalEvent>) {
    switch (event.type) {
      case 'ConvertRequested':
      case 'SubscribeRequested':
      case 'RedeemRequested':
        placed = event.data;
        asked = placed.request;
        break;
      case 'RedemptionDeferred':
        if (completed) deferral = event.data;
        else placed = event.data.order;
        break;
      case 'SharesSplit':
        // The orders that it scales are other groups.
        return undefined;
      case 'TradeReversed':
        reversal = event.data;
        break;
      case 'OrderScaled':
      case 'OrderMoved':
        placed = event.data.order;
        break;
      case 'ConfirmationMoved':
        move = event.data;
        break;
      case 'TradeBlocked':
        blocked = event.data;
        break;
      case 'LotsDebited':
        debits.push(event.data);
        break;
      case 'LotCredited':
        credit = event.data;
        break;
      case 'ConvertCompleted':
      case 'SubscribeCompleted':
      case 'RedeemCompleted':
        completed = event;
        break;
      case 'OrderCancelled':
      case 'OrderFailed':
      case 'OrderExpired':
        ending = event;
        break;
      default:
    }
  }
  if (reversal && !completed) {
    const trade = tradeIn(reversal.trade.events);
    return trade && { ...trade, status: 'reversed', reversal };
  }
  placed ??= (completed ?? ending)?.data.order;
  const placement = placed ?? blocked;
  if (!placement) return undefined;
  const unfinished = placed ? 'pending' : 'blocked';
  return {
    tradeType: placement.request.trade_type,
    status: completed ? (reversal ? 'reversed' : 'completed') : ending ? ENDINGS[ending.type] : unfinished,
    placement,
    asked,
    reversal,
    order: placed?.dealing === 'order' ? placed : undefined,
    debits,
    credit,
    completed,
    confirmedAt: (move ?? completed?.data)?.confirmed_at,
    unlocksOn: (move?.redated?.after ?? credit?.lot)?.unlocks_on,
    deferral,
    failure: ending?.type === 'OrderFailed' ? ending.data : undefined,
  };
}

/** The trade that a decision settled, if it settled one. */
export function settledTradeOf({
  events,
  at,
}: Pick<Decision<AnyEvent>, 'events' | 'at'>): TradeToScreen | undefined {
  const trade = tradeIn(events);
  if (!trade?.completed || trade.reversal) return undefined;
  const { tradeType, debits, credit, order, completed } = trade;
  return {
    tradeType,
    debits,
    credit,
    activity: completed.data.activity,
    time: order ? appliedAt(order) : Date.parse(at),
  };
}

export function appliedAt({ request, placed_at }: Order): number {
  return Date.parse(request.applied_at ?? placed_at);
}

type Whole = Pick<Decision<AnyEvent>, 'groupId' | 'events'>;

/** The parts of a decision that belong to other groups too: a deferred order's request, or a split's scaling of orders. */
export function partsOfOtherGroups<Each extends Whole>(decision: Each): Each[] {
  const parts: Each[] = [];
  for (const event of decision.events as (TradeEvent | SplitEvent)[]) {
    if (event.type === 'RedemptionDeferred')
      parts.push({ ...decision, groupId: event.data.deferred_to, events: [event] });
    else if (event.type === 'OrderScaled')
      parts.push({ ...decision, groupId: event.data.group_id, events: [event] });
  }
  return parts;
}

/** What a decision holds of one group's history. */
export function partOfGroup<Each extends Whole>(decision: Each, groupId: GroupId): Each | undefined {
  return decision.groupId === groupId
    ? decision
    : partsOfOtherGroups(decision).find((part) => part.groupId === groupId);
}
