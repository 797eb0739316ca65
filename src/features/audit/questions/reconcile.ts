import { isTransfer } from '../../../domain/account/postings.js';
import type { IsoDate } from '../../../domain/dates.js';
import { decimal, negated, sharesText } from '../../../domain/decimal.js';
import { parse } from '../../../domain/fields.js';
import { compareText } from '../../../domain/sorted.js';
import { DIRECT } from '../../../domain/units.js';
import type { LedgerServices } from '../../../ledger/services.js';
import {
  customerColumn,
  distributorColumn,
  LABEL_COLUMNS,
  productColumn,
  QTY_ALIASES,
} from '../../imports/common-columns.js';
import { idFindersOf } from '../../imports/known-ids.js';
import { amountOrZeroCell, readSheet, required } from '../../imports/sheet/index.js';
import type { SheetContent } from '../../imports/sheet/open-table.js';
import { abortably, type Control } from '../../../ledger/background/job.js';
import type { WarningsReport } from '../../imports/sheet/warnings.js';
import { reconciling } from '../../imports/wording.js';
import { reconcileOptionsSchema, type ReconcileOptions } from '../schemas.js';
import { eachPosting } from './each-posting.js';

const COLUMNS = {
  customer_id: customerColumn,
  product_id: productColumn,
  distributor_id: distributorColumn,
  qty: required(amountOrZeroCell, ...QTY_ALIASES),
};

interface HoldingDifference {
  readonly customer_id: string;
  readonly product_id: string;
  /** Only if the file names distributors. */
  readonly distributor_id?: string;
  readonly ledger_qty: string;
  /** Null, like `row`, for a holding that the file lacks. */
  readonly file_qty: string | null;
  /** The ledger's shares less the file's. */
  readonly difference: string;
  /** The file's first row for this holding. */
  readonly row: number | null;
}

export interface Reconciliation extends WarningsReport {
  readonly ok: boolean;
  readonly as_of: IsoDate | null;
  /** Holdings of the file that the ledger agrees with. */
  readonly matched: number;
  readonly differences: HoldingDifference[];
}

/** Quantities are kept as text, which takes a fifth of the memory of a Decimal. */
type Tallies = Map<string, { ledger: string; file: string | null; row: number | null }>;

/**
 * Compares every holding with another system's file: at each distributor if the file names any, and otherwise in
 * total. Rows of one holding are added up.
 */
export async function reconcile(
  { log, core }: LedgerServices,
  content: SheetContent,
  { onProgress, signal, ...options }: ReconcileOptions & Control,
): Promise<Reconciliation> {
  const { as_of, ...given } = parse(reconcileOptionsSchema, options);
  const reading = { ...given, signal, unused: LABEL_COLUMNS, ...idFindersOf(await core.catalog()) };
  const { rows, warnings } = await readSheet(content, COLUMNS, reading);
  const isByDistributor = rows.some((row) => row.distributor_id !== undefined);
  const keyOf = (customerId: string, productId: string, distributorId: string): string =>
    (isByDistributor ? [customerId, productId, distributorId] : [customerId, productId]).join(' ');
  const tallies: Tallies = new Map();
  for (const { customer_id, product_id, distributor_id = DIRECT, qty, row } of rows) {
    const tally = tallyOf(tallies, keyOf(customer_id, product_id, distributor_id));
    tally.file = plus(tally.file, qty);
    tally.row ??= row;
  }
  const listed = tallies.size;
  if (listed < rows.length) warnings.ofFile(reconciling.rowsAdded({ count: rows.length - listed }));
  const transferred = new Map<string, string>();
  await eachPosting(log, abortably({ onProgress, signal }), (posting) => {
    const { customerId, productId, distributorId, qty, date } = posting;
    if (date > (as_of ?? date)) return;
    const tally = tallyOf(tallies, keyOf(customerId, productId, distributorId));
    tally.ledger = plus(tally.ledger, qty);
    if (isTransfer(posting)) transferred.set(productId, plus(transferred.get(productId) ?? null, qty));
  });
  for (const [productId, qty] of transferred)
    if (qty !== '0.00') warnings.ofFile(reconciling.inTransit({ qty: negated(qty), product_id: productId }));
  const differences = differencesIn(tallies);
  const matched = listed - differences.filter(({ row }) => row !== null).length;
  return { ok: differences.length === 0, as_of: as_of ?? null, matched, differences, ...warnings.report() };
}

function tallyOf(tallies: Tallies, key: string): NonNullable<ReturnType<Tallies['get']>> {
  const tally = tallies.get(key) ?? { ledger: '0.00', file: null, row: null };
  tallies.set(key, tally);
  return tally;
}

function plus(total: string | null, qty: string): string {
  return sharesText(decimal(qty).plus(total ?? 0));
}

function differencesIn(tallies: Tallies): HoldingDifference[] {
  const differing = [...tallies].filter(([, { ledger, file }]) => ledger !== (file ?? '0.00'));
  return differing
    .sort(([a], [b]) => compareText(a, b))
    .map(([key, { ledger, file, row }]) => {
      const [customer_id = '', product_id = '', distributor_id] = key.split(' ');
      const difference = sharesText(decimal(ledger).minus(file ?? 0));
      return {
        customer_id,
        product_id,
        ...(distributor_id && { distributor_id }),
        ledger_qty: ledger,
        file_qty: file,
        difference,
        row,
      };
    });
}
