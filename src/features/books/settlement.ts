import type { Posting } from '../../domain/account/postings.js';
import { isTradingDay } from '../../domain/catalog/calendar.js';
import type { CatalogView } from '../../domain/catalog/catalog.js';
import type { IsoDate } from '../../domain/dates.js';
import { unitsOf } from '../../domain/decimal.js';
import { parse } from '../../domain/fields.js';
import { postingsOf } from '../../domain/kinds/registry.js';
import { memoize } from '../../domain/memoize.js';
import { groupBy } from '../../domain/slices.js';
import { compareText } from '../../domain/sorted.js';
import type { LedgerCore } from '../../ledger/core.js';
import type { Progress } from '../audit/progress.js';
import { eachDecision, endOf } from '../audit/questions/each-posting.js';
import { PendingOrders } from '../audit/questions/pending-orders.js';
import { centsText } from './cents.js';
import {
  PAYMENT_KINDS,
  settlementQuerySchema,
  type Settlement,
  type SettlementLine,
  type SettlementQuery,
} from './schemas.js';
import { endsOn, isConversion, originalKindOf, waitsOf, type Wait } from './value-dates.js';

/** In cents. */
interface Line extends Pick<SettlementLine, 'distributor_id' | 'kind'> {
  readonly product_id: string;
  receivable: bigint;
  payable: bigint;
}

export async function settlement(
  core: LedgerCore,
  query: SettlementQuery,
  progress: Progress,
): Promise<Settlement> {
  const { date } = parse(settlementQuerySchema, query);
  // The catalog is read second, so it knows every fund and dividend of the decisions that are read.
  const end = await endOf(core.log);
  const catalog = await core.catalog();
  const isDue = isTradingDay(catalog, date) ? dueOn(date, catalog) : () => false;
  const lines = new Map<string, Line>();
  const pending = new PendingOrders();
  await eachDecision(
    core.log,
    progress,
    (decision) => {
      pending.add(decision);
      const payments = postingsOf(decision).filter(isPayment);
      const converted = [...new Set(payments.filter(isConversion).map(({ productId }) => productId))];
      for (const payment of payments) if (isDue(waitsOf(payment, converted, catalog))) count(payment, lines);
    },
    end,
  );
  return { date, pending_orders: pending.countBetween('', date), items: byFund([...lines.values()]) };
}

/** A day's trades all wait alike, so the calendar is walked once for them. */
function dueOn(date: IsoDate, catalog: CatalogView): (waits: Wait[]) => boolean {
  const isDue = memoize((waits: string) => endsOn(date, JSON.parse(waits) as Wait[], catalog));
  return (waits) => isDue(JSON.stringify(waits));
}

type Payment = Posting & { readonly kind: Line['kind']; readonly payment: NonNullable<Posting['payment']> };

function isPayment(posting: Posting): posting is Payment {
  return posting.payment !== undefined && posting.payment.cash !== '0.00';
}

function count(posting: Payment, lines: Map<string, Line>): void {
  const { productId: product_id, distributorId: distributor_id, kind, payment } = posting;
  const key = `${product_id} ${distributor_id} ${kind}`;
  const line = lines.get(key) ?? { product_id, distributor_id, kind, receivable: 0n, payable: 0n };
  lines.set(key, line);
  const gain = unitsOf(payment.redemption?.fee_to_fund ?? '0.00') - unitsOf(payment.cash);
  // The side follows from the kind and not the sign: a negative income is kept back from what is paid.
  const isPurchase = ['subscribe', 'convert_in'].includes(originalKindOf(posting));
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
