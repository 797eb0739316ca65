import type { Posting, PostingKind } from '../../../domain/account/postings.js';
import { decimal, padded, ZERO, type Decimal } from '../../../domain/decimal.js';
import { parse } from '../../../domain/fields.js';
import { compareText } from '../../../domain/sorted.js';
import type { EventLog } from '../../../stores/log/event-log.js';
import type { Progress } from '../progress.js';
import { periodSchema, type Period } from '../schemas.js';
import { eachPosting } from './each-posting.js';

/** docs/auditing.md says what each one counts. */
export const REPORT_FIGURES = [
  'opening_qty',
  'in_qty',
  'out_qty',
  'closing_qty',
  'subscribed_qty',
  'converted_in_qty',
  'loaded_qty',
  'adjusted_in_qty',
  'redeemed_qty',
  'converted_out_qty',
  'adjusted_out_qty',
  'subscribe_amount',
  'convert_in_amount',
  'redeem_amount',
  'convert_out_amount',
  'net_cash',
  'subscribe_fee',
  'diff_fee',
  'redeem_fee',
  'fee_to_fund',
  'rounding_diff',
] as const;

type Figure = (typeof REPORT_FIGURES)[number];
type Add = (productId: string, figure: Figure, value: Decimal | string) => void;

/** Where each kind of posting adds its shares, its cash and its fee. A subscription's amount includes the fee. */
const COLUMNS: Record<PostingKind, { in?: Figure; out?: Figure; cash?: Figure; fee?: Figure[] }> = {
  subscribe: { in: 'subscribed_qty', cash: 'subscribe_amount', fee: ['subscribe_fee', 'subscribe_amount'] },
  convert_in: { in: 'converted_in_qty', cash: 'convert_in_amount', fee: ['diff_fee'] },
  convert_out: { out: 'converted_out_qty', cash: 'convert_out_amount', fee: ['redeem_fee'] },
  redeem: { out: 'redeemed_qty', cash: 'redeem_amount', fee: ['redeem_fee'] },
  forced_redeem: { out: 'redeemed_qty', cash: 'redeem_amount', fee: ['redeem_fee'] },
  opening: { in: 'loaded_qty' },
  adjustment: { in: 'adjusted_in_qty', out: 'adjusted_out_qty' },
  dividend: {},
  income: {},
  split: {},
  transfer_in: {},
  transfer_out: {},
  reversal: {},
  redating: {},
};

export type FundReport = { readonly product_id: string } & Readonly<Record<Figure, string>>;

export interface Report extends Period {
  readonly funds: FundReport[];
}

/** Control totals for each fund, from the log alone. Both days are included. */
export async function report(log: EventLog, input: Period, progress: Progress): Promise<Report> {
  const period = parse(periodSchema, input);
  const funds = new Map<string, Map<Figure, Decimal>>();
  const add: Add = (productId, figure, value) => {
    const totals = funds.get(productId) ?? new Map<Figure, Decimal>();
    funds.set(productId, totals.set(figure, (totals.get(figure) ?? ZERO).plus(value)));
  };
  await eachPosting(log, progress, (posting) => count(posting, period, add));
  const sorted = [...funds].sort(([a], [b]) => compareText(a, b));
  return { ...period, funds: sorted.map(([productId, totals]) => fundReport(productId, totals)) };
}

function count({ productId, kind, date, qty, payment }: Posting, { from, to }: Period, add: Add): void {
  if (date < from) add(productId, 'opening_qty', qty);
  if (date < from || date > to) return;
  const side = qty.startsWith('-') ? 'out' : 'in';
  const columns = COLUMNS[kind];
  if (!columns[side]) return;
  for (const figure of [`${side}_qty` as const, columns[side]])
    if (figure) add(productId, figure, decimal(qty).abs());
  if (!payment) return;
  const { cash, fee, redemption, roundingDiff = '0' } = payment;
  if (columns.cash) add(productId, columns.cash, decimal(cash).abs());
  for (const figure of columns.fee ?? []) add(productId, figure, fee);
  add(productId, 'fee_to_fund', redemption?.fee_to_fund ?? ZERO);
  add(productId, 'net_cash', decimal(redemption?.fee_to_fund ?? '0').minus(cash));
  add(productId, 'rounding_diff', roundingDiff);
}

function fundReport(product_id: string, totals: Map<Figure, Decimal>): FundReport {
  const total = (figure: Figure): Decimal => totals.get(figure) ?? ZERO;
  totals.set('closing_qty', total('opening_qty').plus(total('in_qty')).minus(total('out_qty')));
  const figures = REPORT_FIGURES.map((name) => [name, padded(total(name), name === 'rounding_diff' ? 4 : 2)]);
  return { product_id, ...Object.fromEntries(figures) } as FundReport;
}
