import { z } from 'zod';
import {
  amountField,
  customerIdField,
  distributorIdField,
  instantField,
  keyField,
  productIdField,
  proportionField,
  sharesField,
} from '../../fields.js';
import { issueText } from '../../issues.js';
import type { DistributorId, Money, ProductId, Shares } from '../../units.js';
import { say } from './wording.js';

export const TRADE_TYPES = ['convert', 'subscribe', 'redeem'] as const;
export const DEALINGS = ['immediate', 'order'] as const;

export type TradeType = (typeof TRADE_TYPES)[number];
export type Dealing = (typeof DEALINGS)[number];

const parties = {
  customer_id: customerIdField,
  distributor_id: distributorIdField,
  client_request_id: keyField.optional(),
  /** Only for an order: when the distributor took it. Its trade date follows from that. */
  applied_at: instantField.optional(),
};

export const convertSchema = z.strictObject({
  ...parties,
  trade_type: z.literal('convert'),
  from_product_id: productIdField,
  to_product_id: productIdField,
  qty: sharesField,
  fee_discount: proportionField.optional(),
});

export const subscribeSchema = z.strictObject({
  ...parties,
  trade_type: z.literal('subscribe'),
  product_id: productIdField,
  amount: amountField,
  fee_discount: proportionField.optional(),
});

export const redeemSchema = z
  .strictObject({
    ...parties,
    trade_type: z.literal('redeem'),
    product_id: productIdField,
    qty: sharesField.optional(),
    amount: amountField.optional(),
    /** What becomes of the part that a day of large redemptions leaves. By default it is deferred. */
    on_large_redemption: z.enum(['defer', 'cancel']).optional(),
  })
  .refine(({ qty, amount }) => (qty === undefined) !== (amount === undefined), {
    path: ['qty'],
    message: issueText(say.sharesOrAmount()),
  });

export const tradeSchema = z.discriminatedUnion(
  'trade_type',
  [convertSchema, subscribeSchema, redeemSchema],
  {
    error: issueText(say.unknownType()),
  },
);

export type TradeInput = z.input<typeof tradeSchema>;

/** A trade as validated: decimals in their canonical spelling, and always a key. */
export type TradeRequest = z.output<typeof tradeSchema> & { readonly client_request_id: string };

/** The fund that a trade takes shares out of, if any. */
export function outProductOf(request: TradeRequest): ProductId | undefined {
  if (request.trade_type === 'convert') return request.from_product_id;
  return request.trade_type === 'redeem' ? request.product_id : undefined;
}

/** The fund that a trade buys, if any. */
export function inProductOf(request: TradeRequest): ProductId | undefined {
  if (request.trade_type === 'convert') return request.to_product_id;
  return request.trade_type === 'subscribe' ? request.product_id : undefined;
}

export function productsOf(request: TradeRequest): ProductId[] {
  return request.trade_type === 'convert'
    ? [request.from_product_id, request.to_product_id]
    : [request.product_id];
}

/** The shares that an order holds back until it ends. */
export function reservedBy(
  request: TradeRequest,
): { productId: ProductId; distributorId: DistributorId; qty: Shares } | undefined {
  const productId = outProductOf(request);
  const qty = request.trade_type === 'subscribe' ? undefined : request.qty;
  return productId === undefined || qty === undefined
    ? undefined
    : { productId, distributorId: request.distributor_id, qty };
}

export interface Asked {
  readonly from_product_id: ProductId | null;
  readonly to_product_id: ProductId | null;
  readonly requested_qty: Shares | null;
  readonly requested_amount: Money | null;
}

/** The three types of request in one shape: shares leave `from_product_id` and enter `to_product_id`. */
export function askedBy(request: TradeRequest): Asked {
  return {
    from_product_id: outProductOf(request) ?? null,
    to_product_id: inProductOf(request) ?? null,
    requested_qty: request.trade_type === 'subscribe' ? null : (request.qty ?? null),
    requested_amount: request.trade_type === 'convert' ? null : (request.amount ?? null),
  };
}
