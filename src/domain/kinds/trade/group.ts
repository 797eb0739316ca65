import type { TradeToScreen } from '../../account/context.js';
import type { IsoDate } from '../../dates.js';
import type { AnyEvent, DataOf, Decision } from '../../decision.js';
import type { GroupId } from '../../units.js';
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

export const GROUP_STATUSES = ['pending', 'completed', 'failed', 'cancelled', 'expired', 'blocked'] as const;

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
  readonly order: Order | undefined;
  readonly completed: CompletedEvent | undefined;
  /** The confirmation day of a completed trade, after any move. */
  readonly confirmedAt: IsoDate | undefined;
  readonly unlocksOn: IsoDate | undefined;
  readonly deferral: Deferral | undefined;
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
  for (const event of events as Iterable<TradeEvent>) {
    switch (event.type) {
      case 'ConvertRequested':
      case 'SubscribeRequested':
      case 'RedeemRequested':
        placed = event.data;
        break;
      case 'RedemptionDeferred':
        if (completed) deferral = event.data;
        else placed = event.data.order;
        break;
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
    }
  }
  placed ??= (completed ?? ending)?.data.order;
  const placement = placed ?? blocked;
  if (!placement) return undefined;
  const unfinished = placed ? 'pending' : 'blocked';
  return {
    tradeType: placement.request.trade_type,
    status: completed ? 'completed' : ending ? ENDINGS[ending.type] : unfinished,
    placement,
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
  if (!trade?.completed) return undefined;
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

/** The part of a decision that opens the group of a deferred order, if it has one. */
export function deferredPartOf<Whole extends Pick<Decision<AnyEvent>, 'groupId' | 'events'>>(
  decision: Whole,
): Whole | undefined {
  const event = (decision.events as TradeEvent[]).find((each) => each.type === 'RedemptionDeferred');
  return event && { ...decision, groupId: event.data.deferred_to, events: [event] };
}

/** What a decision holds of one group's history. */
export function partOfGroup<Whole extends Pick<Decision<AnyEvent>, 'groupId' | 'events'>>(
  decision: Whole,
  groupId: GroupId,
): Whole | undefined {
  const part = decision.groupId === groupId ? decision : deferredPartOf(decision);
  return part?.groupId === groupId ? part : undefined;
}
