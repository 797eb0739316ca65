import { z } from 'zod';
import {
  amountField,
  amountOrZeroField,
  dateField,
  idField,
  keyField,
  nameField,
  noteField,
  proportionField,
  signedQtyField,
} from '../fields.js';

export const TRADE_TYPES = ['convert', 'subscribe', 'redeem'] as const;
export const DEALINGS = ['immediate', 'order'] as const;
export const CUSTOMER_RISK_LEVELS = ['C1', 'C2', 'C3', 'C4', 'C5'] as const;

export type TradeType = (typeof TRADE_TYPES)[number];
export type Dealing = (typeof DEALINGS)[number];
export type CustomerRiskLevel = (typeof CUSTOMER_RISK_LEVELS)[number];

const parties = { customer_id: idField, client_request_id: keyField.optional() };

export const convertSchema = z.strictObject({
  ...parties,
  trade_type: z.literal('convert'),
  from_product_id: idField,
  to_product_id: idField,
  qty: amountField,
  fee_discount: proportionField.optional(),
});

export const subscribeSchema = z.strictObject({
  ...parties,
  trade_type: z.literal('subscribe'),
  product_id: idField,
  amount: amountField,
  fee_discount: proportionField.optional(),
});

export const redeemSchema = z
  .strictObject({
    ...parties,
    trade_type: z.literal('redeem'),
    product_id: idField,
    qty: amountField.optional(),
    amount: amountField.optional(),
  })
  .refine(({ qty, amount }) => (qty === undefined) !== (amount === undefined), {
    path: ['qty'],
    message: 'give either qty or amount',
  });

export const tradeSchema = z.discriminatedUnion(
  'trade_type',
  [convertSchema, subscribeSchema, redeemSchema],
  {
    error: 'must be an object whose trade_type is convert, subscribe or redeem',
  },
);

export type TradeInput = z.input<typeof tradeSchema>;

/** A trade as validated: decimals in their canonical spelling, and always a key. */
export type TradeRequest = z.output<typeof tradeSchema> & { readonly client_request_id: string };

/** A field that is left out keeps its stored value. */
export const customerSchema = z
  .strictObject({
    name: nameField.optional(),
    risk_level: z.enum(CUSTOMER_RISK_LEVELS).optional(),
    risk_expires_at: dateField.optional(),
    assessed_at: dateField.optional(),
  })
  .refine((input) => (input.risk_level === undefined) === (input.risk_expires_at === undefined), {
    path: ['risk_expires_at'],
    message: 'risk_level and risk_expires_at go together',
  })
  .refine((input) => input.assessed_at === undefined || input.risk_level !== undefined, {
    path: ['assessed_at'],
    message: 'needs risk_level and risk_expires_at',
  });

/** With a key, sending it again freezes nothing more. */
export const freezeSchema = z.strictObject({
  product_id: idField,
  qty: amountField,
  reason: noteField,
  client_request_id: keyField.optional(),
});

export const adjustmentSchema = z.strictObject({
  adjustment_id: idField,
  product_id: idField,
  qty: signedQtyField,
  date: dateField,
  reason: noteField,
  lot_id: idField.optional(),
  cost_amount: amountOrZeroField.optional(),
  group_id: keyField.optional(),
});

export const ALERT_DECISIONS = ['confirmed', 'dismissed'] as const;

export const handlingSchema = z.strictObject({ decision: z.enum(ALERT_DECISIONS), note: noteField });

export type CustomerChange = z.output<typeof customerSchema>;
export type FreezeRequest = z.output<typeof freezeSchema>;
export type Adjustment = z.output<typeof adjustmentSchema>;
export type AlertHandling = z.output<typeof handlingSchema>;

/** The fund that a trade takes shares out of, if any. */
export function outProductOf(request: TradeRequest): string | undefined {
  if (request.trade_type === 'convert') return request.from_product_id;
  return request.trade_type === 'redeem' ? request.product_id : undefined;
}

/** The fund that a trade buys, if any. */
export function inProductOf(request: TradeRequest): string | undefined {
  if (request.trade_type === 'convert') return request.to_product_id;
  return request.trade_type === 'subscribe' ? request.product_id : undefined;
}

export function productsOf(request: TradeRequest): string[] {
  return request.trade_type === 'convert'
    ? [request.from_product_id, request.to_product_id]
    : [request.product_id];
}

/** The shares that an order holds back until it ends. */
export function reservedBy(request: TradeRequest): { productId: string; qty: string } | undefined {
  const productId = outProductOf(request);
  const qty = request.trade_type === 'subscribe' ? undefined : request.qty;
  return productId === undefined || qty === undefined ? undefined : { productId, qty };
}
