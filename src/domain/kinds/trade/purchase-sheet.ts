import type { Message } from '../../../messages/message.js';
import type { SubscriptionFee } from '../../catalog/events.js';
import { centsOf, centsText, decimal, moneyText, rateText } from '../../decimal.js';
import { feeOn } from '../../pricing/subscription.js';
import {
  detail,
  formula,
  given,
  outcome,
  remark,
  ROUNDED,
  roundingOfShares,
  section,
  step,
  term,
  type Line,
  type Optional,
  type Section,
} from '../../sheet/lines.js';
import { say as common } from '../../sheet/wording.js';
import type { Money, Rate } from '../../units.js';
import type { ConvertCompletion, Credit, Debit, SubscribeCompletion } from './events.js';
import type { Trade } from './group.js';
import { say } from './sheet-wording.js';

/** What buying costs, and the shares that the rest buys. */
export function purchaseSections(trade: Trade): Section[] {
  const { credit, completed, placement, debits } = trade;
  if (!credit || placement.request.trade_type === 'redeem') return [];
  const discount = placement.request.fee_discount;
  return given([
    completed?.type === 'ConvertCompleted' && debits[0] && topUp(debits[0], credit, completed.data, discount),
    completed?.type === 'SubscribeCompleted' && subscription(credit, completed.data, discount),
    newShares(credit, trade),
  ]);
}

/** Events hold the rate after the discount. That product is never rounded, so dividing gives the fund's own rate. */
function charge({ rate, flat_fee }: SubscriptionFee, fund: Message, discount: Rate | undefined): Line[] {
  if (rate === null) return [term(say.flatFee({ fund }), flat_fee)];
  if (discount === undefined) return [term(say.rate({ fund }), rate)];
  if (decimal(discount).isZero()) return [term(say.waived({ fund }), rate)];
  const own = rateText(decimal(rate).div(discount));
  return [term(say.rate({ fund }), own), detail(step(say.discounted(), formula`${own} × ${discount}`, rate))];
}

function subscription(
  { amount, net_amount }: Credit,
  { subscription: fee, subscribe_fee, nav_stale }: SubscribeCompletion,
  discount: Rate | undefined,
): Section {
  return section(say.subscription(), [
    nav_stale && remark(say.stale()),
    term(say.paidIn(), amount),
    discount && term(say.discount(), discount),
    ...charge(fee, say.thisFund(), discount),
    fee.rate === null
      ? step(say.netAmount(), formula`${amount} − ${fee.flat_fee}`, net_amount)
      : step(say.netAmount(), formula`${amount} ÷ (1 + ${fee.rate})`, net_amount, ROUNDED),
    step(say.subscription(), formula`${amount} − ${net_amount}`, subscribe_fee),
  ]);
}

function topUp(
  out: Debit,
  credit: Credit,
  completion: ConvertCompletion,
  discount: Rate | undefined,
): Section {
  const { net_amount: amount, income } = out;
  const { diff_fee, diff_fee_mode, in_subscription: into, out_subscription: from } = completion;
  const fund = (fee: SubscriptionFee, name: Message): Line[] => [
    ...charge(fee, name, discount),
    ...(diff_fee_mode === 'fee_diff' ? asIfSubscribed(amount, fee) : []),
  ];
  const rest = formula`${amount} − ${diff_fee}`;
  const withIncome = income && `${rest} + ${formula`${income.paid}`}`;
  const amountIn = income?.paid.startsWith('-') ? `max(0, ${withIncome})` : (withIncome ?? rest);
  return section(say.topUp(), [
    discount && term(say.discount(), discount),
    ...fund(into, say.entered()),
    ...fund(from, say.left()),
    topUpFee(amount, completion),
    income && term(say.incomePaid({ date: income.through }), income.paid),
    step(say.amountIn(), amountIn, credit.net_amount),
  ]);
}

function feeFor(amount: Money, fee: SubscriptionFee): Money {
  return centsText(feeOn(centsOf(amount), fee));
}

function asIfSubscribed(amount: Money, fee: SubscriptionFee): Line[] {
  if (fee.rate === null) return [];
  const net = moneyText(decimal(amount).minus(feeFor(amount, fee)));
  return [
    detail(step(say.wouldInvest(), formula`${amount} ÷ (1 + ${fee.rate})`, net, ROUNDED)),
    detail(step(say.wouldPay(), formula`${amount} − ${net}`, feeFor(amount, fee))),
  ];
}

function topUpFee(amount: Money, completion: ConvertCompletion): Line {
  const { diff_fee, diff_fee_mode, in_subscription, out_subscription } = completion;
  const [into, from] = [in_subscription.rate, out_subscription.rate];
  if (diff_fee_mode === 'fee_diff' || into === null || from === null) {
    const fees = formula`max(0, ${feeFor(amount, in_subscription)} − ${feeFor(amount, out_subscription)})`;
    return step(say.byFees(), fees, diff_fee);
  }
  const [label, gap] =
    diff_fee_mode === 'amount_diff'
      ? [say.byAmounts(), formula`${into} ÷ (1 + ${into}) − ${from} ÷ (1 + ${from})`]
      : [say.byRates(), formula`(${into} − ${from}) ÷ (1 + ${into} − ${from})`];
  return step(label, `${amount} × max(0, ${gap})`, diff_fee, ROUNDED);
}

function newShares(credit: Credit, { confirmedAt, unlocksOn }: Trade): Section {
  const { nav, nav_date, net_amount, qty, lot, share_rounding, rounding_diff } = credit;
  const exact = formula`${net_amount} ÷ ${nav}`;
  const lines: Optional<Line>[] = [
    term(common.navOf({ date: nav_date }), nav),
    outcome(step(common.sharesIn(), exact, qty, roundingOfShares(share_rounding))),
    step(say.roundingDiff(), `${exact} − ${qty}`, rounding_diff, common.rounded({ places: 4 })),
    remark(common.newLot({ lot_id: lot.lot_id, date: confirmedAt ?? lot.confirmed_at })),
    unlocksOn && remark(common.lockedUntil({ date: unlocksOn })),
  ];
  return section(say.purchase(), lines, credit.product_id);
}
