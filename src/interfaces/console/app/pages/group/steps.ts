import type { SubscriptionFee } from '../../../../../domain/catalog/events.js';
import type { ConvertCompletion, SubscribeCompletion } from '../../../../../domain/kinds/trade/events.js';
import type { Quote } from '../../../../../domain/kinds/trade/quote.js';
import type { GroupResult } from '../../../../../domain/kinds/trade/result.js';
import { figure, percent } from '../../lib/format.js';
import { t } from '../../lib/language.js';

/** A result or a quote. */
export type Figures = GroupResult | Quote;

/** The subscription fees that a trade was priced on. Only its events hold them. */
export type Rates = Partial<ConvertCompletion & SubscribeCompletion> | undefined;

type FigureName =
  | 'out_amount'
  | 'redeem_fee'
  | 'income_paid'
  | 'convert_amount'
  | 'diff_fee'
  | 'subscribe_fee'
  | 'net_amount'
  | 'in_amount'
  | 'in_qty'
  | 'rounding_diff';

export type Step<Name = FigureName> = readonly [name: Name, label: string, working: string];

/** Each figure with the sum that gives it. Nothing is computed here: the figures are the ledger's. */
export function stepsOf(it: Figures, rates: Rates): Step[] {
  if (it.trade_type === 'subscribe') return [...subscription(it, rates?.subscription), ...purchase(it)];
  const lots = it.lot_breakdown ?? [];
  const total = (name: 'amount' | 'fee'): string =>
    lots.length > 1 && lots.length <= 5
      ? lots.map((lot) => figure(lot[name])).join(' + ')
      : t('Sum of the lots', '各批次合计');
  const lessFee = `${figure(it.out_amount)} − ${figure(it.redeem_fee)}`;
  const sale: Step[] = [
    [
      'out_amount',
      t('Amount out', '转出金额'),
      `${total('amount')} (${t('NAV of', '净值日')} ${it.out_nav_date})`,
    ],
    ['redeem_fee', t('Redemption fee', '赎回费'), total('fee')],
  ];
  const income: Step[] = it.income_paid
    ? [['income_paid', t('Income paid', '结付收益'), t('The holding’s unpaid income', '该持仓的未付收益')]]
    : [];
  const plusIncome = it.income_paid ? ` + ${figure(it.income_paid)}`.replace('+ -', '− ') : '';
  if (it.trade_type === 'redeem')
    return [...sale, ...income, ['net_amount', t('Paid out', '到账金额'), lessFee + plusIncome]];
  return [
    ...sale,
    ['convert_amount', t('Amount converted', '转换金额'), lessFee],
    ['diff_fee', t('Top-up fee', '补差费'), topUp(it, rates)],
    ...income,
    [
      'in_amount',
      t('Amount in', '转入金额'),
      `${figure(it.convert_amount)} − ${figure(it.diff_fee)}${plusIncome}`,
    ],
    ...purchase(it),
  ];
}

function subscription(it: Figures, fee: SubscriptionFee | undefined): Step[] {
  const [amount, net] = [figure(it.amount), figure(it.net_amount)];
  return [
    [
      'net_amount',
      t('Net amount', '净申购金额'),
      fee?.rate ? `${amount} ÷ (1 + ${percent(fee.rate)})` : `${amount} − ${figure(it.subscribe_fee)}`,
    ],
    ['subscribe_fee', t('Subscription fee', '申购费'), `${amount} − ${net}`],
  ];
}

function purchase(it: Figures): Step[] {
  const quotient = `${figure(it.in_amount)} ÷ ${it.in_nav}`;
  return [
    ['in_qty', t('Shares in', '确认份额'), `${quotient} (${t('NAV of', '净值日')} ${it.in_nav_date})`],
    ['rounding_diff', t('Rounding', '尾差'), `${quotient} − ${figure(it.in_qty)}`],
  ];
}

function topUp({ convert_amount, diff_fee_mode }: Figures, rates: Rates): string {
  const { in_subscription: into, out_subscription: from } = rates ?? {};
  if (!into || !from || !diff_fee_mode)
    return t('What the new fund charges above the old one', '转入与转出基金的申购费之差');
  const amount = figure(convert_amount);
  const [inRate, outRate] = [percent(into.rate), percent(from.rate)];
  const fee = ({ rate, flat_fee }: SubscriptionFee): string =>
    rate === null ? figure(flat_fee) : `(${amount} − round(${amount} ÷ (1 + ${percent(rate)})))`;
  const formula = {
    amount_diff: `${amount} × (${inRate} ÷ (1 + ${inRate}) − ${outRate} ÷ (1 + ${outRate}))`,
    rate_diff: `${amount} × (${inRate} − ${outRate}) ÷ (1 + ${inRate} − ${outRate})`,
    fee_diff: `${fee(into)} − ${fee(from)}`,
  }[diff_fee_mode];
  return `${formula}${t(', at least 0', '，不低于 0')}`;
}
