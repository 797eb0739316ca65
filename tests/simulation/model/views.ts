import { spell, sum } from './arithmetic.js';
import { dateOf } from './calendar.js';
import { holdingsOf } from './entitlement.js';
import { unpaidIncome } from './income.js';
import { costOf } from './lots.js';
import { firstOpenDay, type Market } from './market.js';
import { unlockDateOf } from './pricing.js';
import { free, frozen, held, reserved, sellable } from './shares.js';
import type { Account, Holding } from './state.js';
import { FUND_IDS, type Fund } from './terms.js';

export function holdingsView(account: Account, market: Market, now: number) {
  return FUND_IDS.flatMap((fund) => {
    const own = holdingsOf(fund).filter(
      (holding) => held(account, holding) > 0n || unpaidIncome(account, market, holding) !== 0n,
    );
    if (own.length === 0) return [];
    const day = firstOpenDay(market, [fund], now);
    const by_distributor = own.map((holding) => ({
      distributor_id: holding.distributor,
      ...figuresOf(account, market, [holding], day),
    }));
    return [{ product_id: fund, ...figuresOf(account, market, own, day), by_distributor }];
  });
}

function figuresOf(account: Account, market: Market, holdings: readonly Holding[], day: number) {
  const total = (of: typeof held) => spell(sum(holdings.map((holding) => of(account, holding))));
  return {
    qty: total(held),
    free_qty: total(free),
    sellable_qty: total((_, holding) => sellable(account, holding, 'order', day)),
    reserved_qty: total(reserved),
    frozen_qty: total(frozen),
    cost_amount: total(costOf),
    unpaid_income: total((_, holding) => unpaidIncome(account, market, holding)),
  };
}

/** The open lots, by id. */
export function lotsView({ lots }: Account) {
  return lots
    .filter(({ left }) => left > 0n)
    .sort((a, b) => (a.id < b.id ? -1 : 1))
    .map((lot) => ({
      lot_id: lot.id,
      product_id: lot.fund,
      distributor_id: lot.distributor,
      confirmed_at: dateOf(lot.day),
      remain_qty: spell(lot.left),
      unlocks_on: unlockDateOf(lot) ?? null,
    }));
}

/** At the end of that day, over all distributors. */
export function sharesAsOf({ movements }: Account, fund: Fund, day: number) {
  return sum(movements.filter((each) => each.fund === fund && each.day <= day).map(({ qty }) => qty));
}
