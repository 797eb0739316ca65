import type { Dealing } from '../../../../../domain/kinds/trade/requests.js';
import type { HoldingView } from '../../../../../domain/views/holdings.js';
import type { ProductView } from '../../../../../ledger/products.js';
import { readNumber, readRate } from '../../lib/numbers.js';
import type { TradeCall } from './submission.js';

/** The form as it stands. */
export interface Draft {
  readonly type: string;
  readonly dealing: Dealing;
  readonly distributor: string;
  readonly from: string;
  readonly to: string;
  /** Yuan for a subscription, and otherwise shares. */
  readonly size: string;
  readonly discount: string;
  readonly onLargeRedemption: string;
}

/** Undefined until the form is filled in. Whether it is right is for the quote to say. */
export function callOf(
  customer_id: string,
  { type, dealing, from, to, ...draft }: Draft,
): TradeCall | undefined {
  const size = readNumber(draft.size) ?? draft.size;
  const terms = {
    convert: { from_product_id: from, to_product_id: to, qty: size },
    subscribe: { product_id: to, amount: size },
    redeem: { product_id: from, qty: size },
  }[type];
  if (!terms || Object.values(terms).includes('')) return undefined;
  const fee_discount = (type !== 'redeem' && (readRate(draft.discount) ?? draft.discount)) || undefined;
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
export function dealsByOrders(
  funds: readonly ProductView[],
  { type, from, to }: Pick<Draft, 'type' | 'from' | 'to'>,
): boolean {
  const ids = [type !== 'subscribe' && from, type !== 'redeem' && to];
  return funds.some((fund) => fund.deals_by_orders && ids.includes(fund.product_id));
}

export function fundsToBuy(
  funds: readonly ProductView[],
  type: string,
  fromId: string | undefined,
): ProductView[] {
  const open = funds.filter(({ can_subscribe }) => can_subscribe);
  if (type !== 'convert') return open;
  const from = funds.find(({ product_id }) => product_id === fromId);
  return open.filter(
    (fund) => fund !== from && fund.fund_company === from?.fund_company && fund.ta_code === from.ta_code,
  );
}
