import { isTransfer, type Posting, type PostingKind } from '../../../domain/account/postings.js';
import { decimal, padded, sharesText, ZERO, type Decimal } from '../../../domain/decimal.js';
import { parse } from '../../../domain/fields.js';
import { compareText } from '../../../domain/sorted.js';
import { DatedPostings } from '../../../domain/views/early-lots.js';
import type { EventLog } from '../../../stores/log/event-log.js';
import type { Progress } from '../progress.js';
import { periodSchema, type Period } from '../schemas.js';
import { eachDecision } from './each-posting.js';
import { PendingOrders } from './pending-orders.js';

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
  'reinvested_qty',
  'carried_in_qty',
  'carried_out_qty',
  'split_in_qty',
  'split_out_qty',
  'reversed_in_qty',
  'reversed_out_qty',
  'transferred_in_qty',
  'transferred_out_qty',
  'in_transit_qty',
  'dividend_cash',
  'dividend_reinvested',
  'income_paid',
] as const;

export const REPORT_COLUMNS = ['product_id', ...REPORT_FIGURES] as const;

type Figure = (typeof REPORT_FIGURES)[number];
type Add = (productId: string, figure: Figure, value: Decimal | string) => void;

/**
 * Where each kind of posting adds its shares, the cash that the fund paid or received, and its fee. A subscription's
 * amount includes the fee. A reversal's cash and fee go where its trade's did.
 */
const COLUMNS: Record<
  PostingKind,
  { in?: Figure; out?: Figure; paid?: Figure; received?: Figure; fee?: Figure[] }
> = {
  subscribe: {
    in: 'subscribed_qty',
    received: 'subscribe_amount',
    fee: ['subscribe_fee', 'subscribe_amount'],
  },
  convert_in: { in: 'converted_in_qty', received: 'convert_in_amount', fee: ['diff_fee'] },
  convert_out: { out: 'converted_out_qty', paid: 'convert_out_amount', fee: ['redeem_fee'] },
  redeem: { out: 'redeemed_qty', paid: 'redeem_amount', fee: ['redeem_fee'] },
  forced_redeem: { out: 'redeemed_qty', paid: 'redeem_amount', fee: ['redeem_fee'] },
  opening: { in: 'loaded_qty' },
  adjustment: { in: 'adjusted_in_qty', out: 'adjusted_out_qty' },
  dividend: { in: 'reinvested_qty', paid: 'dividend_cash' },
  income: { in: 'carried_in_qty', out: 'carried_out_qty', paid: 'income_paid' },
  split: { in: 'split_in_qty', out: 'split_out_qty' },
  transfer_in: { in: 'transferred_in_qty' },
  transfer_out: { out: 'transferred_out_qty' },
  reversal: { in: 'reversed_in_qty', out: 'reversed_out_qty' },
  redating: {},
};

export type FundReport = { readonly product_id: string } & Readonly<Record<Figure, string>>;

export interface Report extends Period {
  /** Orders of these trade dates that are still pending, and so in no figure. */
  readonly pending_orders: number;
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
  // A reverse split adds what is left over to the oldest lot, so only its whole change says which way it went.
  let split = ZERO;
  const postings = new DatedPostings((posting) => {
    if (posting.kind !== 'split') return count(posting, period, add);
    split = split.plus(posting.qty);
    if (!posting.isLast) return;
    count({ ...posting, qty: sharesText(split) }, period, add);
    split = ZERO;
  });
  const pending = new PendingOrders();
  await eachDecision(log, progress, (decision) => {
    postings.add(decision);
    pending.add(decision);
  });
  postings.finish();
  const sorted = [...funds].sort(([a], [b]) => compareText(a, b));
  return {
    ...period,
    pending_orders: pending.countBetween(period.from, period.to),
    funds: sorted.map(([productId, totals]) => fundReport(productId, totals)),
  };
}

function count(posting: Posting, { from, to }: Period, add: Add): void {
  const { productId, kind, date, qty, cost, payment } = posting;
  if (date > to || kind === 'redating') return;
  // Shares in transit stay in the fund's total.
  const changesTotal = !isTransfer(posting);
  if (!changesTotal) add(productId, 'in_transit_qty', decimal(qty).neg());
  if (date < from) return changesTotal ? add(productId, 'opening_qty', qty) : undefined;
  const side = qty.startsWith('-') ? 'out' : 'in';
  const column = COLUMNS[kind][side];
  if (column) add(productId, column, decimal(qty).abs());
  if (changesTotal) add(productId, `${side}_qty`, decimal(qty).abs());
  if (kind === 'dividend') add(productId, 'dividend_reinvested', cost ?? ZERO);
  if (!payment) return;
  const { cash, fee, redemption, roundingDiff = '0', reverses } = payment;
  const { paid, received, fee: fees = [] } = COLUMNS[reverses ?? kind];
  if (paid) add(productId, paid, cash);
  if (received) add(productId, received, decimal(cash).neg());
  for (const figure of fees) add(productId, figure, fee);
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
