import { halfUp, ONE, spell, sum, units } from './arithmetic.js';
import { dateOf } from './calendar.js';
import { redemptionRate, subscriptionFee, subscriptionTier, topUp } from './fees.js';
import { settlementOf, withSettled } from './income.js';
import { costOf, credit, debit, takesFrom } from './lots.js';
import { unlockDayOf, type Market } from './market.js';
import { exceedsLimit } from './purchases.js';
import { held, isUsable, openLots, unreservedLots } from './shares.js';
import { thoseThatApply } from './state.js';
import type { Account, Group, Holding, Lot, Take, Timing, Trade } from './state.js';
import { MAX_LOTS, type Fund, type Terms } from './terms.js';

export interface Deal {
  readonly market: Market;
  readonly size: bigint;
  readonly day: number;
  readonly priceOf: (fund: Fund) => { readonly nav: bigint; readonly day: number };
  readonly termsOf: (fund: Fund) => Terms;
  /** Whether a remainder below the minimum holding goes too. It does only if all of it is free. */
  readonly takesRemainder: boolean;
  readonly heldUntil: number;
  readonly confirmedOn: number;
}

/** With `refusals`, the rest is of no use. */
interface Priced {
  readonly refusals: readonly string[];
  /** It settles income that is not published yet. */
  readonly waits: boolean;
  readonly account: Account;
  readonly figures: object;
  readonly priced: Group['priced'];
}

/** The figures of a trade whose shares are there, and the account that it leaves. */
export function price(account: Account, trade: Trade, deal: Deal): Priced {
  const { from, into, distributor } = trade;
  const out = from && sell(account, { fund: from, distributor }, trade.dealing, deal);
  const bought =
    into && buy(out?.account ?? account, trade, into, out?.net ?? deal.size, out?.income ?? 0n, deal);
  const { confirmedOn } = deal;
  return {
    refusals: thoseThatApply({
      BELOW_MIN_QTY: deal.size === 0n || (bought && bought.qty <= 0n),
      TOO_MANY_LOTS: trade.dealing === 'immediate' && out && out.figures.lot_breakdown.length > MAX_LOTS,
      PURCHASE_LIMIT_EXCEEDED:
        out && bought && exceedsLimit(account, into, deal.termsOf(into), deal.day, bought.amount),
    }),
    waits: out?.waits ?? false,
    account: (bought ?? out)!.account,
    figures: {
      ...out?.figures,
      ...(bought?.figures ?? { net_amount: spell(out!.net + out!.income) }),
      confirmed_at: dateOf(confirmedOn),
    },
    priced: {
      confirmedOn,
      sold: out?.sold,
      bought: bought && { lotId: bought.lot.id, terms: deal.termsOf(into) },
    },
  };
}

function timingOf(dealing: Trade['dealing'], fund: Fund, { day, priceOf }: Deal): Timing {
  return { countsOn: priceOf(fund).day, earnsAfter: day, orderedOn: dealing === 'order' ? day : undefined };
}

function sell(account: Account, holding: Holding, dealing: Trade['dealing'], deal: Deal) {
  const { min_hold_qty, min_hold_action } = deal.termsOf(holding.fund);
  const remainder = held(account, holding) - deal.size;
  const forced = deal.takesRemainder && remainder > 0n && remainder < units(min_hold_qty) && min_hold_action;
  const size = forced === 'force_transfer' ? deal.size + remainder : deal.size;
  // An order is priced only in its turn, when no other has a claim before it.
  const lots = (dealing === 'order' ? openLots : unreservedLots)(account, holding).filter(
    isUsable(dealing, deal.day),
  );
  const takes = takesFrom(lots, size);
  const extra = forced === 'force_redeem' ? takesFrom(lots, remainder, size) : [];
  const [sold, extraSold] = [proceeds(account, takes, deal), proceeds(account, extra, deal)];
  const timing = timingOf(dealing, holding.fund, deal);
  const after = debit(debit(account, holding, takes, deal.day, timing), holding, extra, deal.day, timing);
  const settled = settlementOf(account, deal.market, {
    holding,
    timing,
    sharesLeft: held(after, holding),
    proceeds: sold.net,
  });
  const { nav, day } = deal.priceOf(holding.fund);
  return {
    account: settled ? withSettled(after, holding, settled) : after,
    income: settled?.amount ?? 0n,
    waits: settled?.waits,
    sold: { takes: [...takes, ...extra], cost: costOf(account, holding) - costOf(after, holding) },
    net: sold.net,
    figures: {
      actual_qty: spell(size),
      out_nav: spell(nav, 4),
      out_nav_date: dateOf(day),
      lot_breakdown: sold.lines,
      ...sold.figures,
      income_paid: settled && spell(settled.amount),
      forced_full_transfer: forced === 'force_transfer',
      forced_redeem:
        extra.length > 0
          ? { qty: spell(remainder), ...extraSold.figures, net_amount: spell(extraSold.net) }
          : null,
    },
  };
}

function proceeds({ holderType }: Account, takes: readonly Take[], { priceOf, heldUntil }: Deal) {
  const lines = takes.map(({ lot, qty }) => {
    const amount = halfUp(qty * priceOf(lot.fund).nav, ONE);
    const fee = halfUp(amount * redemptionRate(lot.fund, holderType, heldUntil - lot.day), ONE);
    return { lot, qty, amount, fee };
  });
  const [amount, fee] = [sum(lines.map((line) => line.amount)), sum(lines.map((line) => line.fee))];
  return {
    net: amount - fee,
    lines: lines.map((line) => ({ lot_id: line.lot.id, qty: spell(line.qty), fee: spell(line.fee) })),
    figures: { out_amount: spell(amount), redeem_fee: spell(fee) },
  };
}

function buy(
  account: Account,
  { from, distributor, dealing }: Trade,
  fund: Fund,
  gross: bigint,
  income: bigint,
  deal: Deal,
) {
  const tierOf = (each: Fund) => subscriptionTier(each, deal.termsOf(each), gross);
  const fee = from ? topUp(tierOf(from), tierOf(fund), gross) : subscriptionFee(tierOf(fund), gross);
  const amount = gross - fee + income;
  const { nav, day: navDay } = deal.priceOf(fund);
  const qty = halfUp(amount * ONE, nav);
  const { day, confirmedOn } = deal;
  const unlocksOn = unlockDayOf(deal.termsOf(fund), confirmedOn);
  const arrival = { qty, cost: amount, day, confirmedOn, unlocksOn, timing: timingOf(dealing, fund, deal) };
  const after = credit(account, { fund, distributor }, arrival);
  const lot = after.lots.at(-1)!;
  return {
    account: after,
    amount,
    qty,
    lot,
    figures: {
      [from ? 'diff_fee' : 'subscribe_fee']: spell(fee),
      in_nav: spell(nav, 4),
      in_nav_date: dateOf(navDay),
      in_amount: spell(amount),
      in_qty: spell(qty),
      unlocks_on: unlockDateOf(lot),
    },
  };
}

export const unlockDateOf = ({ unlocksOn }: Lot) => (unlocksOn === undefined ? undefined : dateOf(unlocksOn));
