import type { SubscriptionFee } from '../../catalog/events.js';
import { decimal, Decimal, sharesText } from '../../decimal.js';
import type { AnyEvent } from '../../decision.js';
import { DIRECT, type Money } from '../../units.js';
import { step, type SheetLine, type WorkedSheet } from '../kind.js';
import type { Reversal } from '../reversal/events.js';
import type { ConvertCompletion, Credit, Debit, SubscribeCompletion } from './events.js';
import { tradeIn, type Trade } from './group.js';
import type { TradeRequest } from './requests.js';
import { paidOut } from './result.js';

const QUOTIENT_PLACES = 6;

export function tradeSheet(events: readonly AnyEvent[]): WorkedSheet {
  const trade = tradeIn(events);
  if (!trade) return { heading: [], workings: [] };
  const {
    placement,
    order,
    debits: [out, forced],
    credit,
    completed,
  } = trade;
  const until = order ? completed?.data.confirmed_at : placement.trade_date;
  return {
    heading: [
      asked(placement.request),
      trade.status !== 'blocked' && dealt(trade),
      order?.request.applied_at &&
        `The distributor took it at ${order.request.applied_at}, and the ledger at ${order.placed_at}.`,
      order?.deferred_from && `It is the deferred rest of ${order.deferred_from}.`,
    ],
    workings: [
      out && ['Shares out', ...quantity(out, trade), ...redemption(out, until)],
      out && credit && completed?.type === 'ConvertCompleted'
        ? topUp(out, credit, completed.data)
        : undefined,
      credit && completed?.type === 'SubscribeCompleted' ? subscription(credit, completed.data) : undefined,
      out?.income && [
        'Unpaid income',
        `The trade settles the holding's income through ${out.income.through}, which is ${out.income.paid}`,
        !credit && step('net_amount', `${out.net_amount} + ${out.income.paid}`, paidOut(out)),
      ],
      credit && purchase(credit),
      forced && ['The rest is below the minimum holding, and is redeemed', ...redemption(forced, until)],
      trade.reversal && undone(trade.reversal, credit),
    ],
  };
}

function undone({ date, trade, lots, taken_back }: Reversal, credit: Credit | undefined): SheetLine[] {
  return [
    `Reversed on ${date}, with its cash and fees negated`,
    ...lots.map(
      ({ lot, qty }) =>
        `Lot ${lot.lot_id}, held since ${lot.confirmed_at}, gets ${qty} shares back, and has ${lot.remain_qty}`,
    ),
    lots.length > 0 && `${trade.cost_removed} of cost comes back with them`,
    taken_back
      ? `Lot ${taken_back.lot.lot_id} goes, with ${credit?.qty} shares and ${taken_back.cost_amount} of cost`
      : undefined,
  ];
}

function asked(request: TradeRequest): string {
  const at = request.distributor_id === DIRECT ? '' : ` at ${request.distributor_id}`;
  const who = `${request.customer_id}${at}, key ${request.client_request_id}`;
  if (request.trade_type === 'subscribe')
    return `${who}: subscribe ${request.amount} to ${request.product_id}`;
  if (request.trade_type === 'convert')
    return `${who}: convert ${request.qty} shares of ${request.from_product_id} to ${request.to_product_id}`;
  return `${who}: redeem ${request.qty ? `${request.qty} shares` : `${request.amount} worth`} of ${request.product_id}`;
}

function dealt({ placement: { dealing, trade_date, request }, completed }: Trade): string {
  const discount =
    'fee_discount' in request ? ` Subscription rates are after a discount of × ${request.fee_discount}.` : '';
  const rounding = completed ? ' Each line rounds half up to 2 places, unless it says otherwise.' : '';
  return `${dealing === 'order' ? 'An order' : 'An immediate trade'}, dated ${trade_date}.${rounding}${discount}`;
}

function quantity(out: Debit, { placement: { request }, completed, deferral }: Trade): SheetLine[] {
  if (!completed || completed.type === 'SubscribeCompleted') return [];
  const { requested_qty, ratio, forced_full_transfer } = completed.data;
  const amount = request.trade_type === 'redeem' ? request.amount : undefined;
  return [
    amount && step('shares', `${amount} / ${out.nav}`, requested_qty),
    ratio ? step('large redemption', `${requested_qty} × ${ratio}, cut to 2 places`, out.qty) : undefined,
    ratio
      ? step(
          deferral ? 'deferred_qty' : 'lapsed_qty',
          `${requested_qty} - ${out.qty}`,
          sharesText(decimal(requested_qty).minus(out.qty)),
        )
      : undefined,
    deferral && `They go on as ${deferral.deferred_to}, dated ${deferral.order.trade_date}.`,
    forced_full_transfer && `The rest would be below the minimum holding, so all ${out.qty} shares go.`,
  ];
}

function redemption(debit: Debit, until: string | undefined): SheetLine[] {
  const total = (figure: 'amount' | 'fee'): string => debit.lots.map((lot) => lot[figure]).join(' + ');
  return [
    `${debit.qty} shares of ${debit.product_id} at ${debit.nav}, the NAV of ${debit.nav_date}, oldest lot first`,
    ...debit.lots.flatMap(({ lot, hold_days, qty, amount, fee_rate, fee }) => [
      `Lot ${lot.lot_id}: held ${hold_days} days (${lot.confirmed_at} to ${until}), so the rate is ${fee_rate}`,
      step('  amount', `${qty} × ${debit.nav}`, amount),
      step('  fee', `${amount} × ${fee_rate}`, fee),
    ]),
    step('out_amount', total('amount'), debit.amount),
    step('redeem_fee', total('fee'), debit.redeem_fee),
    step('after the fee', `${debit.amount} - ${debit.redeem_fee}`, debit.net_amount),
  ];
}

function topUp(
  { net_amount: amount, income }: Debit,
  credit: Credit,
  completion: ConvertCompletion,
): SheetLine[] {
  const { diff_fee, diff_fee_mode, in_subscription: into, out_subscription: from } = completion;
  const [inRate, outRate] = [into.rate, from.rate];
  const formulas = {
    amount_diff: `${amount} × ${inRate} / (1 + ${inRate}) - ${amount} × ${outRate} / (1 + ${outRate})`,
    rate_diff: `${amount} × (${inRate} - ${outRate}) / (1 + ${inRate} - ${outRate})`,
    fee_diff: `${feeFormula(amount, into)} - ${feeFormula(amount, from)}`,
  };
  return [
    `Top-up, by ${diff_fee_mode}`,
    `Subscribing costs ${charge(into)} in the fund bought, and ${charge(from)} in the fund sold`,
    step('diff_fee', `max(0, ${formulas[diff_fee_mode]})`, diff_fee),
    step(
      'in_amount',
      `${amount} - ${diff_fee}${income ? ` + ${income.paid} of income` : ''}`,
      credit.net_amount,
    ),
  ];
}

function feeFormula(amount: Money, fee: SubscriptionFee): string {
  return fee.flat_fee ?? `(${amount} - round(${amount} / (1 + ${fee.rate})))`;
}

function charge(fee: SubscriptionFee): string {
  return fee.rate ?? `a flat ${fee.flat_fee}`;
}

function subscription(
  { amount, net_amount }: Credit,
  { subscription: fee, subscribe_fee }: SubscribeCompletion,
): SheetLine[] {
  return [
    `Subscription fee, at ${charge(fee)}`,
    step(
      'net_amount',
      fee.rate ? `${amount} / (1 + ${fee.rate})` : `${amount} - ${subscribe_fee}`,
      net_amount,
    ),
    step('subscribe_fee', `${amount} - ${net_amount}`, subscribe_fee),
  ];
}

function purchase({ product_id, nav, nav_date, net_amount, qty, lot, ...credit }: Credit): SheetLine[] {
  const exact = decimal(net_amount).div(nav).toFixed(QUOTIENT_PLACES, Decimal.ROUND_DOWN);
  return [
    'Shares in',
    `${product_id} at ${nav}, the NAV of ${nav_date}`,
    step('exact shares', `${net_amount} / ${nav}, cut to ${QUOTIENT_PLACES} places`, exact),
    step('in_qty', `${exact}, ${credit.share_rounding === 'down' ? 'cut' : 'rounded'} to 2 places`, qty),
    step('rounding_diff', `${exact} - ${qty}, rounded to 4 places`, credit.rounding_diff),
    `They are lot ${lot.lot_id}, confirmed on ${lot.confirmed_at}`,
    lot.unlocks_on && `It is locked until ${lot.unlocks_on}`,
  ];
}
