import type { Catalog } from '../../domain/catalog/catalog.js';
import { distributorOf } from '../../domain/catalog/distributors.js';
import type { Numbered } from './rows.js';
import { distributorFinder, fundFinder, type IdFinders, type Problems } from './sheet/index.js';
import { option, say } from './wording.js';

/** Recognises the ledger's funds and distributors by codes that have lost their zeros. */
export function idFindersOf({ products, distributors }: Catalog): IdFinders {
  return { fundId: fundFinder(products.keys()), distributorId: distributorFinder(distributors.keys()) };
}

/** The option `distributor` names the distributor of the rows that name none. */
export function atDistributor<Row extends Numbered & { readonly distributor_id?: string }>(
  rows: Row[],
  named: string | undefined,
  { catalog, problems }: { readonly catalog: Catalog; readonly problems: Problems },
): Row[] {
  if (named === undefined) return rows;
  distributorOf(catalog, named);
  return rows.map((row) => {
    const { distributor_id = named } = row;
    if (distributor_id !== named)
      problems.add(
        row.row,
        'distributor_id',
        say.contradictsOption({ id: distributor_id, option: option.distributor(), named }),
      );
    return { ...row, distributor_id };
  });
}
