import type { AccountEvent } from '../../../domain/account/events.js';
import { groupParts } from '../../../domain/account/group.js';
import { EarlyLots, movementOf, type LotMovement } from '../../../domain/account/movements.js';
import type { IsoDate } from '../../../domain/dates.js';
import { decimal, printed, ZERO, type Decimal } from '../../../domain/decimal.js';
import type { AccountDecision } from '../../../domain/decision.js';
import { parse } from '../../../domain/fields.js';
import { compareText } from '../../../domain/sorted.js';
import type { EventLog } from '../../../stores/log/event-log.js';
import type { Progress } from '../progress.js';
import { periodSchema, type Period } from '../schemas.js';
import { eachAccountDecision } from './account-decisions.js';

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
  const earlyLots = new EarlyLots();
  await eachAccountDecision(log, progress, (decision) => {
    for (const event of decision.events) {
      const movement = movementOf(event);
      if (!movement) continue;
      for (const moved of earlyLots.sift(decision, movement))
        countShares(event.type, movement.productId, moved, period, add);
    }
    countTrade(decision, (date) => date >= period.from && date <= period.to, add);
  });
  for (const lot of earlyLots.release()) countShares('OpeningLotsLoaded', lot.productId, lot, period, add);
  const sorted = [...funds].sort(([a], [b]) => compareText(a, b));
  return { ...period, funds: sorted.map(([productId, totals]) => fundReport(productId, totals)) };
}

function countShares(
  type: AccountEvent['type'],
  productId: string,
  { qty, date }: LotMovement,
  { from, to }: Period,
  add: Add,
): void {
  if (date < from) add(productId, 'opening_qty', qty);
  if (date < from || date > to) return;
  const side = qty.startsWith('-') ? 'out' : 'in';
  const moved = decimal(qty).abs();
  add(productId, `${side}_qty`, moved);
  if (type === 'OpeningLotsLoaded') add(productId, 'loaded_qty', moved);
  if (type === 'SharesAdjusted') add(productId, `adjusted_${side}_qty`, moved);
}

function countTrade({ events }: AccountDecision, counts: (date: IsoDate) => boolean, add: Add): void {
  const { debits, credit, completion } = groupParts(events);
  const first = debits[0] ?? credit;
  if (!first || !counts(first.trade_date)) return;
  for (const debit of debits) {
    const converted = credit !== undefined && !debit.forced;
    add(debit.product_id, converted ? 'converted_out_qty' : 'redeemed_qty', debit.qty);
    add(debit.product_id, converted ? 'convert_out_amount' : 'redeem_amount', debit.amount);
    add(debit.product_id, 'redeem_fee', debit.redeem_fee);
    for (const lot of debit.lots) add(debit.product_id, 'fee_to_fund', lot.fee_to_fund);
  }
  if (!credit) return;
  const converted = debits.length > 0;
  add(credit.product_id, converted ? 'converted_in_qty' : 'subscribed_qty', credit.qty);
  add(credit.product_id, converted ? 'convert_in_amount' : 'subscribe_amount', credit.amount);
  add(credit.product_id, 'diff_fee', completion?.diff_fee ?? ZERO);
  add(credit.product_id, 'subscribe_fee', completion?.subscribe_fee ?? ZERO);
  add(credit.product_id, 'rounding_diff', credit.rounding_diff);
}

function fundReport(product_id: string, totals: Map<Figure, Decimal>): FundReport {
  const total = (figure: Figure): Decimal => totals.get(figure) ?? ZERO;
  const cashIn = total('subscribe_amount').minus(total('subscribe_fee')).plus(total('convert_in_amount'));
  const cashOut = total('redeem_amount').plus(total('convert_out_amount')).minus(total('fee_to_fund'));
  totals.set('closing_qty', total('opening_qty').plus(total('in_qty')).minus(total('out_qty')));
  totals.set('net_cash', cashIn.minus(cashOut));
  const figures = REPORT_FIGURES.map((name) => [
    name,
    printed(total(name), name === 'rounding_diff' ? 4 : 2),
  ]);
  return { product_id, ...Object.fromEntries(figures) } as FundReport;
}
