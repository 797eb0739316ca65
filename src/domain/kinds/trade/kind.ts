import { Failure } from '../../../messages/failure.js';
import type { Decision } from '../../decision.js';
import { defaultsFiller, parse } from '../../fields.js';
import { keyOf } from '../../ids.js';
import { blockReasonOf, explain } from '../../risk/suitability.js';
import { explanationOf } from '../../explanation.js';
import { say as forgery } from '../../forgery-wording.js';
import { happened } from '../../sheet/wording.js';
import type { AuditEntry, EventType, Kind } from '../kind.js';
import { decideAsQuoted } from './as-quoted.js';
import { followCalendar } from './closures.js';
import type { Completion, Debit, Order, Placement, TradeEvent, TradeLeg } from './events.js';
import {
  recordCompletion,
  recordConfirmationMove,
  recordDeferral,
  recordEnding,
  recordMove,
  recordRequest,
  reservationClaims,
} from './evolve.js';
import { tradeIn } from './group.js';
import { cancelOrder, confirmOrder, expireOrder } from './orders.js';
import { creditPostings, debitPostings, redatingPostings } from './postings.js';
import {
  convertSchema,
  DEALINGS,
  redeemSchema,
  subscribeSchema,
  tradeSchema,
  type Dealing,
  type TradeRequest,
} from './requests.js';
import { forcedRedeemOf, groupResult, type GroupResult } from './result.js';
import { tradeSheet } from './sheet.js';

/** The commands about an order find it by the context's group id. `late` lets an order in after its cut-off. */
type TradeCommand =
  | {
      readonly type: 'Trade';
      readonly request: TradeRequest;
      readonly dealing: Dealing;
      readonly late?: boolean;
      readonly quoteHash?: string;
    }
  | { readonly type: 'ConfirmOrder' | 'CancelOrder' | 'ExpireOrder' | 'FollowCalendar' };

type TradeEventType<Data> = EventType<Data, TradeCommand, TradeEvent>;

const CONFIRM = { type: 'ConfirmOrder' } as const;
const FOLLOW_CALENDAR = { type: 'FollowCalendar' } as const;

const DEFAULTS = {
  convert: defaultsFiller(convertSchema),
  subscribe: defaultsFiller(subscribeSchema),
  redeem: defaultsFiller(redeemSchema),
};

const requested: TradeEventType<Placement> = {
  postings: null,
  evolve: recordRequest,
  claims: (placement, { groupId }) => reservationClaims(groupId, placement),
  command: tradeBehind,
  audit: ({ dealing, request, trade_date }) =>
    dealing === 'order' ? ['order_placed', { ...request, trade_date }] : undefined,
  upcast: upcastRequest,
};

const completed = {
  postings: null,
  evolve: recordCompletion,
  command: null,
  audit(_data, events) {
    const trade = tradeIn(events);
    if (!trade) return undefined;
    const {
      tradeType,
      debits: [out],
      credit,
    } = trade;
    const funds = { from_product_id: out?.product_id, to_product_id: credit?.product_id };
    return [
      `${tradeType}_completed`,
      { ...funds, out_qty: out?.qty, in_qty: credit?.qty, rounding_diff: credit?.rounding_diff },
    ];
  },
  upcast: upcastOrder,
} satisfies TradeEventType<Completion>;

const ended = {
  postings: null,
  evolve: recordEnding,
  claims: ({ order }: { order: Order }, { groupId }: Decision<TradeEvent>) =>
    reservationClaims(groupId, order, true),
  upcast: upcastOrder,
};

export const tradeKind: Kind<TradeCommand, TradeEvent, GroupResult> = {
  commands: {
    Trade: decideAsQuoted,
    ConfirmOrder: (account, _command, context) => confirmOrder(account, context),
    CancelOrder: (account, _command, context) => cancelOrder(account, context),
    ExpireOrder: (account, _command, context) => expireOrder(account, context),
    FollowCalendar: (account, _command, context) => followCalendar(account, context),
  },
  events: {
    ConvertRequested: requested,
    SubscribeRequested: requested,
    RedeemRequested: requested,
    TradeBlocked: {
      postings: null,
      evolve: ({ keys }, { unsuitability }, undo, { groupId }) =>
        keys.blocked.set(keyOf(groupId), blockReasonOf(groupId, unsuitability), undo),
      command: tradeBehind,
      audit: ({ unsuitability }) => ['trade_blocked', { rule: 'R-02', ...unsuitability }],
      upcast: upcastRequest,
      remark: ({ unsuitability }) => explain(unsuitability),
    },
    LotsDebited: {
      postings: debitPostings,
      evolve: null,
      command: () => CONFIRM,
      audit: (debit, events) => (debit.forced ? forcedEntry(debit) : staleEntry(debit, events)),
    },
    LotCredited: { postings: creditPostings, evolve: null, command: () => CONFIRM, audit: staleEntry },
    ConvertCompleted: completed,
    SubscribeCompleted: completed,
    RedeemCompleted: completed,
    RedemptionDeferred: {
      postings: null,
      evolve: recordDeferral,
      claims: ({ deferred_to, order }) => reservationClaims(deferred_to, order),
      command: null,
      audit: ({ order, deferred_to }) => [
        'order_deferred',
        { ...order.request, trade_date: order.trade_date, deferred_to },
      ],
      upcast: upcastOrder,
      remark: ({ order, deferred_to }) =>
        happened.deferred({ group_id: deferred_to, date: order.trade_date }),
    },
    OrderMoved: {
      postings: null,
      evolve: recordMove,
      command: ({ reason }) => (reason === 'closure' ? FOLLOW_CALENDAR : CONFIRM),
      audit: ({ order: { trade_date, confirm_date }, ...move }) => [
        'order_moved',
        { ...move, trade_date, confirm_date },
      ],
      upcast: upcastOrder,
      remark: ({ order }) =>
        happened.orderMoved({ date: order.trade_date, confirm_date: order.confirm_date }),
    },
    ConfirmationMoved: {
      postings: redatingPostings,
      evolve: recordConfirmationMove,
      command: () => FOLLOW_CALENDAR,
      audit: ({ redated, ...move }) => ['confirmation_moved', { ...move, lot_id: redated?.after.lot_id }],
      remark: (move) =>
        happened.confirmationMoved({ from: move.previous_confirmed_at, to: move.confirmed_at }),
    },
    OrderCancelled: {
      ...ended,
      command: () => ({ type: 'CancelOrder' }),
      audit: ({ order }) => ['order_cancelled', { trade_date: order.trade_date }],
    },
    OrderExpired: {
      ...ended,
      command: () => ({ type: 'ExpireOrder' }),
      audit: ({ order }) => ['order_expired', { trade_date: order.trade_date }],
    },
    OrderFailed: {
      ...ended,
      command: () => CONFIRM,
      audit: ({ error_code, message, explanation }) => ['order_failed', { error_code, message, explanation }],
      prose: ['message', 'explanation'],
      remark: (failure) => happened.failed({ code: failure.error_code, reason: explanationOf(failure) }),
    },
  },
  result: ({ groupId, events }) => groupResult(groupId, events),
  sheet: tradeSheet,
};

function tradeBehind({ request, dealing }: { request: TradeRequest; dealing: Dealing }): TradeCommand {
  if (!DEALINGS.includes(dealing)) throw new Failure(forgery.unknownDealing());
  return { type: 'Trade', request: parse(tradeSchema, request) as TradeRequest, dealing, late: true };
}

function upcastRequest<Data extends { readonly request: TradeRequest }>(data: Data): Data {
  const request = DEFAULTS[data.request.trade_type](data.request);
  return request === data.request ? data : { ...data, request };
}

function upcastOrder<Data extends { readonly order?: Order }>(data: Data): Data {
  return data.order ? { ...data, order: upcastRequest(data.order) } : data;
}

/** A trade has one such entry, on its first leg. */
function staleEntry(leg: TradeLeg, events: readonly TradeEvent[]): AuditEntry | undefined {
  if (!events.some(({ data }) => 'nav_stale' in data && data.nav_stale)) return undefined;
  const { debits: [out] = [], credit } = tradeIn(events) ?? {};
  if (leg !== (out ?? credit)) return undefined;
  return ['nav_stale', { out_nav_date: out?.nav_date, in_nav_date: credit?.nav_date }];
}

function forcedEntry(forced: Debit): AuditEntry {
  return ['forced_redemption', { product_id: forced.product_id, ...forcedRedeemOf(forced) }];
}
