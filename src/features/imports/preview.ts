import { namedProduct } from './fund-rows.js';
import type { Checking } from './kind.js';
import { fundNameOf, FundTally } from './named-funds.js';
import type { Numbered } from './rows.js';
import type { ImportReport } from './schemas.js';

const PREVIEW_ROWS = 10;

type Row = Numbered & { readonly product_id?: string; readonly name?: string };

/** The funds of a checked file and its first rows, with what its options put into them. */
export function previewOf(rows: readonly Row[], checking: Checking): Pick<ImportReport, 'funds' | 'preview'> {
  const { catalog, options, services } = checking;
  const named = namedProduct(checking);
  const newNames = new Map(options.kind === 'products' ? rows.map((row) => [row.product_id, row.name]) : []);
  // The option may stand for a code in the file that is no fund's id.
  const fund = named === undefined ? {} : { product_id: named };
  const given = {
    ...fund,
    ...(options.distributor && { distributor_id: options.distributor }),
    ...(options.heldSince && { confirmed_at: options.heldSince }),
  };
  const funds = new FundTally();
  for (const row of rows) funds.add(named ?? row.product_id);
  const now = services.core.now();
  return {
    funds: funds.named((id) => fundNameOf(catalog, id, now) ?? newNames.get(id) ?? null),
    preview: rows.slice(0, PREVIEW_ROWS).map(({ row, ...cells }) => ({ row, ...given, ...cells, ...fund })),
  };
}
