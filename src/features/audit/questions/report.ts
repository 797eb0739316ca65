import type { PostingKind } from '../../../domain/account/postings.js';
import { figureOf } from '../../../domain/decimal.js';
import { parse } from '../../../domain/fields.js';
import { groupBy } from '../../../domain/slices.js';
import { pendingBetween } from '../../../domain/views/pending-orders.js';
import { sumIn } from '../../../domain/views/period-sums.js';
import { featuresOf, type Line, type Sum } from '../../../domain/views/posting-sums.js';
import type { Control } from '../../../ledger/background/job.js';
import type { LedgerServices } from '../../../ledger/services.js';
import { reportQuerySchema, type Period, type ReportQuery } from '../schemas.js';
import { sumsFor } from './sums.js';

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
type Add = (figure: Figure, units: bigint) => void;

/**
 * Where each kind of posting adds its shares, the cash that the fund paid or received, and its fee. A subscription's
 * amount includes the fee. A reversal's cash and fee go where its trade's did.
 */
const COLUMNS: Record<
  Exclude<PostingKind, 'redating'>,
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
};

export type FundReport = { readonly product_id: string } & Readonly<Record<Figure, string>>;

export interface Report extends Period {
  /** Orders of these trade dates that are still pending, and so in no figure. */
  readonly pending_orders: number;
  readonly funds: FundReport[];
}

/** Control totals for each fund. Both days are included. */
export async function report(
  services: LedgerServices,
  query: ReportQuery,
  control: Control,
): Promise<Report> {
  const { source, ...period } = parse(reportQuerySchema, query);
  const { before, within, lines, pending } = await sumsFor(services, period, source, control);
  const linesByFund = groupBy([...lines.values()], ({ productId }) => productId);
  return {
    ...period,
    pending_orders: pendingBetween(pending, period.from, period.to),
    funds: [...new Set([...before.keys(), ...within.keys()])]
      .sort()
      .map((id) => fundReport(id, sumIn(id, before), linesByFund.get(id) ?? [])),
  };
}

function fundReport(product_id: string, before: Sum, lines: readonly Line[]): FundReport {
  const totals = new Map<Figure, bigint>();
  const total = (figure: Figure): bigint => totals.get(figure) ?? 0n;
  const add: Add = (figure, units) => void totals.set(figure, total(figure) + units);
  // Shares in transit stay in the fund's total.
  add('opening_qty', before.qty - before.transferred_qty);
  add('in_transit_qty', -before.transferred_qty);
  for (const line of lines) count(line, add);
  add('closing_qty', total('opening_qty') + total('in_qty') - total('out_qty'));
  const figures = REPORT_FIGURES.map((name) => [
    name,
    figureOf(total(name), name === 'rounding_diff' ? 4 : 2),
  ]);
  return { product_id, ...Object.fromEntries(figures) } as FundReport;
}

function count(line: Line, add: Add): void {
  const { kind, side, reverses } = featuresOf(line);
  const { qty, transferred_qty, reinvested, cash, fee, fee_to_fund, rounding_diff } = line.sum;
  const sign = side === 'out' ? -1n : 1n;
  const column = COLUMNS[kind][side];
  if (column) add(column, sign * qty);
  add(`${side}_qty`, sign * (qty - transferred_qty));
  add('in_transit_qty', -transferred_qty);
  add('dividend_reinvested', reinvested);
  const { paid, received, fee: fees = [] } = COLUMNS[reverses ?? kind];
  if (paid) add(paid, cash);
  if (received) add(received, -cash);
  for (const figure of fees) add(figure, fee);
  add('fee_to_fund', fee_to_fund);
  add('net_cash', fee_to_fund - cash);
  add('rounding_diff', rounding_diff);
}
