import type { IsoDate } from '../../../domain/dates.js';
import { centsOf, centsText } from '../../../domain/decimal.js';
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
import type { Control } from '../../../ledger/background/job.js';
import type { WarningsReport } from '../../imports/sheet/warnings.js';
import { reconciling } from '../../imports/wording.js';
import { reconcileOptionsSchema, type ReconcileOptions } from '../schemas.js';
import { holdingKey, logHoldings } from './log-holdings.js';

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

/** What the file says of each holding, in hundredths, and on which row it first does. */
type Listed = Map<string, { readonly qty: bigint; readonly row: number }>;

/**
 * Compares every holding with another system's file: at each distributor if the file names any, and otherwise in
 * total. Rows of one holding are added up.
 */
export async function reconcile(
  services: LedgerServices,
  content: SheetContent,
  { onProgress, signal, ...options }: ReconcileOptions & Control,
): Promise<Reconciliation> {
  const { as_of, ...given } = parse(reconcileOptionsSchema, options);
  const reading = { ...given, signal, unused: LABEL_COLUMNS, ...idFindersOf(await services.core.catalog()) };
  const { rows, warnings } = await readSheet(content, COLUMNS, reading);
  const isByDistributor = rows.some((row) => row.distributor_id !== undefined);
  const listed: Listed = new Map();
  for (const { customer_id, product_id, distributor_id = DIRECT, qty, row } of rows) {
    const key = holdingKey(customer_id, product_id, isByDistributor ? distributor_id : undefined);
    const earlier = listed.get(key);
    listed.set(key, { qty: (earlier?.qty ?? 0n) + centsOf(qty), row: earlier?.row ?? row });
  }
  if (listed.size < rows.length) warnings.ofFile(reconciling.rowsAdded({ count: rows.length - listed.size }));
  const query = { asOf: as_of, isByDistributor };
  const { holdings, inTransit } = await services.background.run(logHoldings, services, query, {
    onProgress,
    signal,
  });
  for (const [product_id, qty] of inTransit)
    if (qty !== 0n) warnings.ofFile(reconciling.inTransit({ qty: centsText(qty), product_id }));
  const differences = differencesBetween(holdings, listed);
  const matched = listed.size - differences.filter(({ row }) => row !== null).length;
  return { ok: differences.length === 0, as_of: as_of ?? null, matched, differences, ...warnings.report() };
}

function differencesBetween(holdings: ReadonlyMap<string, bigint>, listed: Listed): HoldingDifference[] {
  return [...holdings.keys(), ...[...listed.keys()].filter((key) => !holdings.has(key))]
    .filter((key) => (holdings.get(key) ?? 0n) !== (listed.get(key)?.qty ?? 0n))
    .sort(compareText)
    .map((key) => {
      const [customer_id = '', product_id = '', distributor_id] = key.split(' ');
      const [held, file] = [holdings.get(key) ?? 0n, listed.get(key)];
      return {
        customer_id,
        product_id,
        ...(distributor_id && { distributor_id }),
        ledger_qty: centsText(held),
        file_qty: file ? centsText(file.qty) : null,
        difference: centsText(held - (file?.qty ?? 0n)),
        row: file?.row ?? null,
      };
    });
}
