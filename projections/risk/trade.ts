import type { Completion, Credit, Debit, Order } from '../../src/domain/account/events.js';
import type { Dealing, TradeRequest } from '../../src/domain/account/requests.js';
import type { GroupResult } from '../../src/domain/account/result.js';
import type { AccountDecision } from '../../src/domain/decision.js';

/** Where one decision leaves a trade. */
export interface Trade {
  status: GroupResult['status'];
  placement: Order | { request: TradeRequest; dealing: Dealing; trade_date: string } | undefined;
  /** The leg that was asked for, never a forced redemption. */
  debit: Debit | undefined;
  /** The redemption of a remainder below the minimum holding. */
  forced: Debit | undefined;
  credit: Credit | undefined;
  completion: (Completion & { readonly diff_fee?: string }) | undefined;
  errorCode: string | null;
}

export type PlacedTrade = Readonly<Trade & { placement: NonNullable<Trade['placement']> }>;

/** Nothing for a decision that is not a step of a trade. */
export function tradeIn(decision: AccountDecision): PlacedTrade | undefined {
  const trade: Trade = {
    status: 'pending',
    placement: undefined,
    debit: undefined,
    forced: undefined,
    credit: undefined,
    completion: undefined,
    errorCode: null,
  };
  for (const { type, data } of decision.events) {
    switch (type) {
      case 'ConvertRequested':
      case 'SubscribeRequested':
      case 'RedeemRequested':
        trade.placement = data;
        break;
      case 'TradeBlocked':
        trade.placement = data;
        trade.status = 'blocked';
        break;
      case 'LotsDebited':
        trade[data.forced ? 'forced' : 'debit'] = data;
        break;
      case 'LotCredited':
        trade.credit = data;
        break;
      case 'ConvertCompleted':
      case 'SubscribeCompleted':
      case 'RedeemCompleted':
        trade.placement ??= data.order;
        trade.completion = data;
        trade.status = 'completed';
        break;
      case 'OrderCancelled':
      case 'OrderExpired':
      case 'OrderFailed':
        trade.placement = data.order;
        trade.status = ENDINGS[type];
        if (type === 'OrderFailed') trade.errorCode = data.error_code;
        break;
      default:
    }
  }
  return trade.placement && (trade as PlacedTrade);
}

const ENDINGS = { OrderCancelled: 'cancelled', OrderExpired: 'expired', OrderFailed: 'failed' } as const;

interface Asked {
  readonly from_product_id: string | null;
  readonly to_product_id: string | null;
  readonly requested_qty: string | null;
  readonly requested_amount: string | null;
}

/** The three kinds of request in one shape: shares leave `from_product_id` and enter `to_product_id`. */
export function askedBy(request: TradeRequest): Asked {
  switch (request.trade_type) {
    case 'convert':
      return asked(request.from_product_id, request.to_product_id, request.qty, null);
    case 'subscribe':
      return asked(null, request.product_id, null, request.amount);
    case 'redeem':
      return asked(request.product_id, null, request.qty ?? null, request.amount ?? null);
  }
}

function asked(from: string | null, to: string | null, qty: string | null, amount: string | null): Asked {
  return { from_product_id: from, to_product_id: to, requested_qty: qty, requested_amount: amount };
}
