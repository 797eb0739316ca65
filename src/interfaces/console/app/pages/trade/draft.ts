import type { Dealing } from '../../../../../domain/kinds/trade/requests.js';
import { DIRECT } from '../../../../../domain/units.js';
import type { HoldingView } from '../../../../../domain/views/holdings.js';
import type { ProductView } from '../../../../../ledger/products.js';
import { readNumber, readRate } from '../../lib/numbers.js';
import type { Place } from '../../lib/router.js';
import type { KeyedCall } from '../../lib/unsettled.js';

/** The form as it stands. Only the user changes it: nothing that loads later may choose another fund. */
export interface Draft {
  readonly type: string;
  /** Until the trader chooses one, it follows the funds. */
  readonly dealing?: Dealing;
  readonly distributor: string;
  readonly from: string;
  readonly to: string;
  /** Yuan for a subscription, and otherwise shares. */
  readonly size: string;
  readonly discount: string;
  readonly onLargeRedemption: string;
}

export type Edit = (change: Partial<Draft>) => void;

export interface TradeCall {
  readonly dealing: Dealing;
  readonly body: KeyedCall['body'];
}

/** `link` is what the address names. A fund is chosen for the user only where there is no other. */
export function firstDraft(
  link: Place['query'],
  holdings: readonly HoldingView[],
  distributorIds: readonly string[],
): Draft {
  const distributor = distributorIds.find((id) => id === link.distributor) ?? DIRECT;
  const held = heldAt(holdings, distributor).map(({ product_id }) => product_id);
  const selling = link.type === 'redeem' ? 'redeem' : 'convert';
  return {
    type: held.length > 0 ? selling : 'subscribe',
    distributor,
    from: link.from ?? (held.length === 1 ? held[0] : undefined) ?? '',
    to: '',
    size: '',
    discount: '',
    onLargeRedemption: 'defer',
  };
}

export function hasUnreadableSize({ size }: Draft): boolean {
  return size.trim() !== '' && readNumber(size) === undefined;
}

export function hasUnreadableDiscount({ type, discount }: Draft): boolean {
  return type !== 'redeem' && discount.trim() !== '' && readRate(discount) === undefined;
}

/** Undefined until the form is filled in. Whether it is right is for the quote to say. */
export function callOf(customer_id: string, draft: Draft, dealing: Dealing): TradeCall | undefined {
  const { type, from, to } = draft;
  const size = readNumber(draft.size) ?? '';
  const terms = {
    convert: { from_product_id: from, to_product_id: to, qty: size },
    subscribe: { product_id: to, amount: size },
    redeem: { product_id: from, qty: size },
  }[type];
  if (!terms || Object.values(terms).includes('') || hasUnreadableDiscount(draft)) return undefined;
  const fee_discount = type === 'redeem' ? undefined : readRate(draft.discount);
  const on_large_redemption = type === 'redeem' && dealing === 'order' ? draft.onLargeRedemption : undefined;
  const parties = { customer_id, distributor_id: draft.distributor };
  return { dealing, body: { ...parties, trade_type: type, ...terms, fee_discount, on_large_redemption } };
}

/** The funds that are held at one distributor, with its own figures for their shares. */
export function heldAt(holdings: readonly HoldingView[], distributorId: string): HoldingView[] {
  return holdings.flatMap((holding) =>
    holding.by_distributor
      .filter((part) => part.distributor_id === distributorId)
      .map((part) => ({ ...holding, ...part })),
  );
}

/** Whether a fund of this trade has taken orders, so that dealing at its known price would be a slip. */
export function dealsByOrders(funds: readonly ProductView[], { type, from, to }: Draft): boolean {
  const ids = [type !== 'subscribe' && from, type !== 'redeem' && to];
  return funds.some((fund) => fund.deals_by_orders && ids.includes(fund.product_id));
}
