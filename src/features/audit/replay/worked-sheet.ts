import type { AccountEvent, Credit, Debit, Placement } from '../../../domain/account/events.js';
import { groupParts, type GroupParts } from '../../../domain/account/group.js';
import type { TradeRequest } from '../../../domain/account/requests.js';
import type { SubscriptionFee } from '../../../domain/catalog/events.js';
import { Decimal, decimal } from '../../../domain/decimal.js';
import { explain } from '../../../domain/risk/suitability.js';
import type { Replay } from '../schemas.js';

type Completion = NonNullable<GroupParts['completion']>;
type Line = string | false | undefined;

const QUOTIENT_PLACES = 6;

/** A group's recorded figures, each beside the sum that gives it, as blocks of text. */
export function workedSheet({ group_id, events }: Replay): string[] {
  const { placement, block, debits, credit, completion } = groupParts(events as AccountEvent[]);
  const opening = placement ?? block;
  const [out, forced] = debits;
  const until = opening?.dealing === 'order' ? completion?.confirmed_at : opening?.trade_date;
  const blocks: (Line[] | undefined)[] = [
    [`Group ${group_id}`, opening && asked(opening.request), placement && dealt(placement, completion)],
    ['What happened', ...events.flatMap(happening)],
    out && ['Shares out', ...quantity(out, opening?.request, completion), ...redemption(out, until)],
    credit && completion && (out ? topUp(out, credit, completion) : subscription(credit, completion)),
    credit && purchase(credit),
    forced && ['The rest is below the minimum holding, and is redeemed', ...redemption(forced, until)],
  ];
  return blocks.flatMap((lines) => lines?.filter(Boolean).join('\n  ') ?? []);
}

function asked(request: TradeRequest): string {
  const who = `${request.customer_id}, key ${request.client_request_id}`;
  if (request.trade_type === 'subscribe')
    return `${who}: subscribe ${request.amount} to ${request.product_id}`;
  if (request.trade_type === 'convert')
    return `${who}: convert ${request.qty} shares of ${request.from_product_id} to ${request.to_product_id}`;
  return `${who}: redeem ${request.qty ? `${request.qty} shares` : `${request.amount} worth`} of ${request.product_id}`;
}

function dealt({ dealing, trade_date, request }: Placement, completion: Completion | undefined): string {
  const discount =
    'fee_discount' in request ? ` Subscription rates are after a discount of × ${request.fee_discount}.` : '';
  const rounding = completion ? ' Each line rounds half up to 2 places, unless it says otherwise.' : '';
  return `${dealing === 'order' ? 'An order' : 'An immediate trade'}, dated ${trade_date}.${rounding}${discount}`;
}

function happening({ metadata, ...event }: Replay['events'][number]): string[] {
  const { at, actor, trace_id, catalog_revision, index } = metadata;
  const who = `${at} by ${JSON.stringify(actor)} (trace ${trace_id}, catalog revision ${catalog_revision})`;
  return [...(index === 0 ? [who] : []), `  ${event.revision} ${event.type}${remark(event as AccountEvent)}`];
}

function remark({ type, data }: AccountEvent): string {
  if (type === 'TradeBlocked') return `: ${explain(data.unsuitability)}`;
  if (type === 'OrderFailed') return `: ${data.error_code}. ${data.message}`;
  if (type === 'RiskCheckFailed') return `: ${JSON.stringify(data.error)}`;
  return type === 'RiskAlertRaised' ? `: ${data.rules.map(({ rule }) => rule).join(', ')}` : '';
}

function quantity(out: Debit, request: TradeRequest | undefined, completion: Completion | undefined): Line[] {
  const { requested_qty, ratio, forced_full_transfer } = completion ?? {};
  const amount = request?.trade_type === 'redeem' ? request.amount : undefined;
  return [
    amount && step('shares', `${amount} / ${out.nav}`, requested_qty),
    ratio ? step('large redemption', `${requested_qty} × ${ratio}, cut to 2 places`, out.qty) : undefined,
    forced_full_transfer && `The rest would be below the minimum holding, so all ${out.qty} shares go.`,
  ];
}

function redemption(debit: Debit, until: string | undefined): Line[] {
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

function topUp({ net_amount: amount }: Debit, credit: Credit, completion: Completion): Line[] {
  const { diff_fee, diff_fee_mode, in_subscription: into, out_subscription: from } = completion;
  const [inRate, outRate] = [into?.rate, from?.rate];
  const formulas = {
    amount_diff: `${amount} × ${inRate} / (1 + ${inRate}) - ${amount} × ${outRate} / (1 + ${outRate})`,
    rate_diff: `${amount} × (${inRate} - ${outRate}) / (1 + ${inRate} - ${outRate})`,
    fee_diff: `${feeFormula(amount, into)} - ${feeFormula(amount, from)}`,
  };
  return [
    `Top-up, by ${diff_fee_mode}`,
    `Subscribing costs ${charge(into)} in the fund bought, and ${charge(from)} in the fund sold`,
    step('diff_fee', `max(0, ${diff_fee_mode && formulas[diff_fee_mode]})`, diff_fee),
    step('in_amount', `${amount} - ${diff_fee}`, credit.net_amount),
  ];
}

function feeFormula(amount: string, fee: SubscriptionFee | undefined): string {
  return fee?.flat_fee ?? `(${amount} - round(${amount} / (1 + ${fee?.rate})))`;
}

function charge(fee: SubscriptionFee | undefined): string {
  return fee?.rate ?? `a flat ${fee?.flat_fee}`;
}

function subscription(
  { amount, net_amount }: Credit,
  { subscription: fee, subscribe_fee }: Completion,
): Line[] {
  return [
    `Subscription fee, at ${charge(fee)}`,
    step(
      'net_amount',
      fee?.rate ? `${amount} / (1 + ${fee.rate})` : `${amount} - ${subscribe_fee}`,
      net_amount,
    ),
    step('subscribe_fee', `${amount} - ${net_amount}`, subscribe_fee),
  ];
}

function purchase({ product_id, nav, nav_date, net_amount, qty, lot, ...credit }: Credit): Line[] {
  const exact = decimal(net_amount).div(nav).toFixed(QUOTIENT_PLACES, Decimal.ROUND_DOWN);
  return [
    'Shares in',
    `${product_id} at ${nav}, the NAV of ${nav_date}`,
    step('exact shares', `${net_amount} / ${nav}, cut to ${QUOTIENT_PLACES} places`, exact),
    step('in_qty', `${exact}, ${credit.share_rounding === 'down' ? 'cut' : 'rounded'} to 2 places`, qty),
    step('rounding_diff', `${exact} - ${qty}, rounded to 4 places`, credit.rounding_diff),
    `They are lot ${lot.lot_id}, confirmed on ${lot.confirmed_at}`,
  ];
}

function step(name: string, formula: string, result: string | undefined): string {
  return `${name.padEnd(18)}${formula === result ? result : `${formula} = ${result}`}`;
}
