import type { IsoDate } from '../../dates.js';
import { decimal, moneyText, sharesText, sum } from '../../decimal.js';
import {
  added,
  CUT,
  detail,
  formula,
  given,
  listed,
  outcome,
  remark,
  ROUNDED,
  step,
  term,
  type Line,
  type Listing,
  type Optional,
  type Section,
} from '../../sheet/lines.js';
import { say as common } from '../../sheet/wording.js';
import type { Money } from '../../units.js';
import type { Debit, LotDebit } from './events.js';
import type { Trade } from './group.js';
import { paidOut } from './result.js';
import { say } from './sheet-wording.js';

/** What a trade pays in cash: for a redemption's shares, and for a forced redemption's. */
export function paymentsOf({ tradeType, debits: [out, forced] }: Trade): Money[] {
  return given([tradeType === 'redeem' && out && paidOut(out), forced?.net_amount]);
}

/** The shares that were asked to be sold, down to what they give. */
export function saleSections(trade: Trade): Section[] {
  const [out, forced] = trade.debits;
  if (!out) return [];
  const { amount, redeem_fee, net_amount, income } = out;
  const lessFee = formula`${amount} − ${redeem_fee}`;
  const paid = (working: string): Line =>
    forced
      ? step(say.paidForShares(), working, paidOut(out))
      : outcome(step(say.paidOut(), working, paidOut(out)));
  function proceeds(): Line[] {
    if (trade.tradeType === 'convert') return [step(say.converted(), lessFee, net_amount)];
    if (!income) return [paid(lessFee)];
    return [
      step(say.afterFee(), lessFee, net_amount),
      term(say.incomePaid({ date: income.through }), income.paid),
      paid(added([net_amount, income.paid])),
    ];
  }
  return listed({
    ...lotsOf(out, trade),
    title: say.sharesOut(),
    before: [
      trade.completed?.data.nav_stale && remark(say.stale()),
      term(common.navOf({ date: out.nav_date }), out.nav),
      ...quantity(out, trade),
      term(trade.order ? say.untilConfirmation() : say.untilTradeDate(), heldUntil(trade)),
    ],
    after: proceeds,
  });
}

/** The redemption of a rest that is below the minimum holding. */
export function forcedSections(trade: Trade): Section[] {
  const forced = trade.debits[1];
  if (!forced) return [];
  const payments = paymentsOf(trade);
  const paid = step(say.paidForRest(), formula`${forced.amount} − ${forced.redeem_fee}`, forced.net_amount);
  return listed({
    ...lotsOf(forced, trade),
    title: say.forced(),
    before: [term(say.rest(), forced.qty)],
    after: () =>
      payments.length > 1
        ? [paid, outcome(step(say.paidInAll(), added(payments), moneyText(sum(payments))))]
        : [outcome(paid)],
  });
}

/** As it was when the trade was priced. A closure that moves the confirmation later leaves the fees alone. */
function heldUntil({ order, completed, placement }: Trade): IsoDate {
  return order && completed ? completed.data.confirmed_at : placement.trade_date;
}

function quantity(out: Debit, { placement: { request }, completed, deferral }: Trade): Optional<Line>[] {
  if (!completed || completed.type === 'SubscribeCompleted') return [];
  const { requested_qty: asked, ratio, forced_full_transfer } = completed.data;
  const amount = request.trade_type === 'redeem' ? request.amount : undefined;
  const rest = sharesText(decimal(asked).minus(out.qty));
  return [
    amount && term(say.amountAsked(), amount),
    amount
      ? step(say.sharesAsked(), formula`${amount} ÷ ${out.nav}`, asked, ROUNDED)
      : term(say.sharesAsked(), asked),
    ratio && term(say.ratio(), ratio),
    ratio && step(say.confirmed(), formula`${asked} × ${ratio}`, out.qty, CUT),
    ratio && step(deferral ? say.deferred() : say.lapsed(), formula`${asked} − ${out.qty}`, rest),
    deferral && remark(say.deferredTo({ group_id: deferral.deferred_to, date: deferral.order.trade_date })),
    forced_full_transfer && term(say.allGo(), out.qty),
  ];
}

function lotsOf(debit: Debit, trade: Trade): Omit<Listing<LotDebit>, 'title'> {
  const until = heldUntil(trade);
  return {
    product_id: debit.product_id,
    items: debit.lots,
    linesOf({ lot: { lot_id, confirmed_at: since }, hold_days, qty, amount, fee_rate, fee }) {
      const days = formula`${until} − ${since}`;
      return [
        term(say.fromLot({ lot_id, date: since }), qty),
        detail(step(say.days(), since > until ? `max(0, ${days})` : days, String(hold_days))),
        detail(term(say.rateForDays(), fee_rate)),
        detail(step(say.amount(), formula`${qty} × ${debit.nav}`, amount, ROUNDED)),
        detail(step(say.fee(), formula`${amount} × ${fee_rate}`, fee, ROUNDED)),
      ];
    },
    totals: [
      { label: say.amountOut(), of: ({ amount }) => amount, recorded: debit.amount },
      { label: say.redemptionFee(), of: ({ fee }) => fee, recorded: debit.redeem_fee },
    ],
  };
}
