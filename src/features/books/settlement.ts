import { isTradingDay } from '../../domain/catalog/calendar.js';
import { parse } from '../../domain/fields.js';
import { memoize } from '../../domain/memoize.js';
import { groupBy } from '../../domain/slices.js';
import { compareText } from '../../domain/sorted.js';
import { pendingBetween } from '../../domain/views/pending-orders.js';
import { featuresOf, type Features, type Line as PostingLine } from '../../domain/views/posting-sums.js';
import type { Control } from '../../ledger/background/job.js';
import type { LedgerServices } from '../../ledger/services.js';
import { sumsFor } from '../audit/questions/sums.js';
import { centsText } from '../../domain/decimal.js';
import {
  PAYMENT_KINDS,
  settlementQuerySchema,
  type Settlement,
  type SettlementLine,
  type SettlementQuery,
} from './schemas.js';
import { earliestDueOn, endsOn, waitsOf, type Wait } from './value-dates.js';

/** In cents. */
interface Line extends Pick<SettlementLine, 'distributor_id' | 'kind'> {
  readonly product_id: string;
  receivable: bigint;
  payable: bigint;
}

export async function settlement(
  services: LedgerServices,
  query: SettlementQuery,
  control: Control,
): Promise<Settlement> {
  const { date, source } = parse(settlementQuerySchema, query);
  const earlier = await services.core.catalog();
  const isOpen = isTradingDay(earlier, date);
  const period = { from: isOpen ? earliestDueOn(date, earlier) : date, to: date, byDay: true };
  const sums = await sumsFor(services, period, source, control);
  // The catalog is read again, so it knows every fund and dividend of the postings that were added up.
  const catalog = await services.core.catalog();
  // A day's trades all wait alike, so the calendar is walked once for them.
  const isDue = memoize((waits: string) => endsOn(date, JSON.parse(waits) as Wait[], catalog));
  const lines = new Map<string, Line>();
  for (const line of isOpen ? sums.lines.values() : []) {
    const features = featuresOf(line);
    if (features.isPaid && isDue(JSON.stringify(waitsOf(line, features, catalog))))
      count(line, features, lines);
  }
  return { date, pending_orders: pendingBetween(sums.pending, '', date), items: byFund([...lines.values()]) };
}

function count(
  { productId: product_id, sum }: PostingLine,
  features: Features,
  lines: Map<string, Line>,
): void {
  const { distributorId: distributor_id, reverses } = features;
  const kind = features.kind as Line['kind'];
  const key = `${product_id} ${distributor_id} ${kind}`;
  const line = lines.get(key) ?? { product_id, distributor_id, kind, receivable: 0n, payable: 0n };
  lines.set(key, line);
  const gain = sum.fee_to_fund - sum.cash;
  // The side follows from the kind and not the sign: a negative income is kept back from what is paid.
  const isPurchase = ['subscribe', 'convert_in'].includes(reverses ?? kind);
  if (isPurchase !== (kind === 'reversal')) line.receivable += gain;
  else line.payable -= gain;
}

function byFund(lines: Line[]): Settlement['items'] {
  lines.sort(
    (a, b) =>
      compareText(a.product_id, b.product_id) ||
      compareText(a.distributor_id, b.distributor_id) ||
      PAYMENT_KINDS.indexOf(a.kind) - PAYMENT_KINDS.indexOf(b.kind),
  );
  return Array.from(
    groupBy(lines, ({ product_id }) => product_id),
    ([product_id, own]) => ({
      product_id,
      ...sumsOf(own),
      lines: own.map((line) => ({ distributor_id: line.distributor_id, kind: line.kind, ...sumsOf([line]) })),
    }),
  );
}

function sumsOf(lines: readonly Line[]): Pick<SettlementLine, 'receivable' | 'payable' | 'net'> {
  const receivable = lines.reduce((total, line) => total + line.receivable, 0n);
  const payable = lines.reduce((total, line) => total + line.payable, 0n);
  return {
    receivable: centsText(receivable),
    payable: centsText(payable),
    net: centsText(receivable - payable),
  };
}
