import { Option } from 'commander';
import type { AssembledLedger } from '../../create-ledger.js';
import { LedgerError } from '../../domain/errors.js';
import type { Dealing, TradeRequest } from '../../domain/kinds/trade/requests.js';
import { say } from './wording.js';

export interface DealingFlags {
  readonly order?: boolean;
  readonly immediate?: boolean;
}

type NamesFunds = Partial<Record<'product_id' | 'from_product_id' | 'to_product_id', string>> &
  Pick<TradeRequest, 'trade_type'>;

export function immediateOption(): Option {
  return new Option('--immediate', 'trade at the latest NAVs, even in a fund that deals by orders').conflicts(
    'order',
  );
}

export function dealingOf({ order }: DealingFlags): Dealing {
  return order ? 'order' : 'immediate';
}

/** In a fund that deals by orders, a forgotten `--order` would deal at a price that is already known. */
export async function checkDealingIsChosen(
  ledger: AssembledLedger,
  { order, immediate }: DealingFlags,
  trades: readonly NamesFunds[],
): Promise<void> {
  if (order || immediate) return;
  const { products } = await ledger.services.core.catalog();
  for (const trade of trades) {
    const product_id = [trade.product_id, trade.from_product_id, trade.to_product_id].find(
      (id) => id !== undefined && products.get(id)?.dealsByOrders,
    );
    if (product_id === undefined) continue;
    throw new LedgerError('VALIDATION_FAILED', say.dealsByOrders({ product_id }), { product_id });
  }
}
