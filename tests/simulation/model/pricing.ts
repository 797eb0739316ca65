import { dateOf, halfUp, least, ONE, spell, sum, units } from './arithmetic.js';
import { held, type Account, type Trade } from './state.js';
import { FEES, type Fund } from './terms.js';

export interface Deal {
  readonly size: bigint;
  readonly navOf: (fund: Fund) => bigint;
  readonly navDayOf: (fund: Fund) => number;
  /** The subscription fee. */
  readonly rateOf: (fund: Fund) => string;
  /** How many of the oldest shares to leave alone. */
  readonly passOver: bigint;
  readonly heldUntil: number;
  readonly confirmedOn: number;
}

/** The figures of a trade whose shares are there, and the account that it leaves. Nothing if it comes to 0 shares. */
export function price(account: Account, { from, into }: Trade, deal: Deal) {
  if (deal.size === 0n) return undefined;
  const out = from && sell(account, from, deal);
  if (!into) return out && { account: out.account, figures: { ...out.figures, net_amount: spell(out.net) } };

  const gross = out ? out.net : deal.size;
  const inRate = units(deal.rateOf(into));
  const fee = from
    ? topUp(gross, units(deal.rateOf(from)), inRate)
    : gross - halfUp(gross * ONE, ONE + inRate);
  const bought = buy(out ? out.account : account, into, gross - fee, deal);
  const fees = { [from ? 'diff_fee' : 'subscribe_fee']: spell(fee) };
  return bought && { account: bought.account, figures: { ...out?.figures, ...fees, ...bought.figures } };
}

/** c·i/(1+i) − c·o/(1+o), over one denominator. */
function topUp(amount: bigint, outRate: bigint, inRate: bigint) {
  const dividend = amount * inRate * (ONE + outRate) - amount * outRate * (ONE + inRate);
  return dividend > 0n ? halfUp(dividend, (ONE + inRate) * (ONE + outRate)) : 0n;
}

function sell(account: Account, fund: Fund, { size, navOf, navDayOf, passOver, heldUntil }: Deal) {
  const oldestFirst = account.lots
    .filter((lot) => lot.fund === fund)
    .sort((a, b) => a.day - b.day || (a.id < b.id ? -1 : 1));
  let before = 0n;
  const takes = oldestFirst.flatMap((lot) => {
    // The part of this lot that lies between `passOver` and `passOver + size`, with the lots laid end to end.
    const start = before > passOver ? before : passOver;
    const qty = least((before += lot.left), passOver + size) - start;
    if (qty <= 0n) return [];
    const amount = halfUp(qty * navOf(fund), ONE);
    const { rate } = FEES.findLast(({ days }) => Math.max(0, heldUntil - lot.day) >= days)!;
    return [{ lot, qty, amount, fee: halfUp(amount * units(rate), ONE) }];
  });
  const amount = sum(takes.map((take) => take.amount));
  const fee = sum(takes.map((take) => take.fee));
  const lots = account.lots.map((lot) => {
    const take = takes.find((each) => each.lot === lot);
    return take ? { ...lot, left: lot.left - take.qty } : lot;
  });
  const cost = halfUp(account.costs[fund]! * held({ lots }, fund), held(account, fund));
  return {
    account: { ...account, lots, costs: { ...account.costs, [fund]: cost } },
    net: amount - fee,
    figures: {
      actual_qty: spell(size),
      out_nav: spell(navOf(fund), 4),
      out_nav_date: dateOf(navDayOf(fund)),
      lot_breakdown: takes.map(({ lot, qty, fee }) => ({ lot_id: lot.id, qty: spell(qty), fee: spell(fee) })),
      out_amount: spell(amount),
      redeem_fee: spell(fee),
    },
  };
}

function buy(account: Account, fund: Fund, amount: bigint, { navOf, navDayOf, confirmedOn }: Deal) {
  const qty = halfUp(amount * ONE, navOf(fund));
  if (qty === 0n) return undefined;
  const number = account.lots.filter(({ id }) => id.startsWith('LOT-')).length + 1;
  const lot = { id: `LOT-${String(number).padStart(12, '0')}`, fund, day: confirmedOn, left: qty };
  const costs = { ...account.costs, [fund]: (account.costs[fund] ?? 0n) + amount };
  return {
    account: { ...account, lots: [...account.lots, lot], costs },
    figures: {
      in_nav: spell(navOf(fund), 4),
      in_nav_date: dateOf(navDayOf(fund)),
      in_amount: spell(amount),
      in_qty: spell(qty),
      confirmed_at: dateOf(confirmedOn),
    },
  };
}
