import { validationFailed } from '../../domain/errors.js';
import type { Some } from '../../domain/slices.js';
import { compareText } from '../../domain/sorted.js';
import { FUND_ALIASES } from './common-columns.js';
import { isKnownProduct, type Checking } from './kind.js';
import { groupFile, oneRowEach, type Numbered } from './rows.js';
import { codeIn } from './sheet/fund-codes.js';
import { CellProblem, fundCell, fundFinder, optional, type Problems } from './sheet/index.js';
import { say as ofSheet } from './sheet/wording.js';
import { option, say } from './wording.js';

// What the files share that vendors publish for one fund at a time, and that therefore may name none.

export const optionalProductColumn = optional(fundCell, ...FUND_ALIASES);

export interface FundRows<Row> {
  readonly productId: string;
  rows: Some<Row>;
}

/** The option `product` names the fund of rows that name none, or whose only code cannot be compared with its id. */
export async function fundsIn<Row extends Numbered & { readonly product_id?: string }>(
  rows: Row[],
  checking: Checking,
): Promise<FundRows<Row>[]> {
  const { services, catalog, problems } = checking;
  const named = namedProduct(checking);
  const groups = [...(await groupFile(services.core.pace, rows, (row) => row.product_id ?? named))];
  const isRenamed = named !== undefined && codeIn(named) === undefined && groups.length === 1;
  return groups.flatMap(([code, own]) => {
    const { row } = own[0];
    const productId = isRenamed && !catalog.products.has(code ?? '') ? named : code;
    if (productId === undefined)
      problems.add(row, 'product_id', say.fundUnnamed({ option: option.product() }));
    else if (productId !== (named ?? productId))
      problems.add(
        row,
        'product_id',
        say.contradictsOption({ id: productId, option: option.product(), named: named ?? null }),
      );
    else if (isKnownProduct({ row, product_id: productId }, checking)) return [{ productId, rows: own }];
    return [];
  });
}

export function namedProduct({ options: { product }, catalog }: Checking): string | undefined {
  try {
    return product && fundFinder(catalog.products.keys())(product);
  } catch (error) {
    if (!(error instanceof CellProblem)) throw error;
    throw validationFailed({
      field: 'product',
      message: ofSheet.badValue({ value: product ?? null, problem: error.reason }),
    });
  }
}

/** One fund's rows, one for each date, in order. */
export function inDateOrder<Column extends string, Row extends Numbered & Record<Column, string>>(
  rows: Some<Row>,
  column: Column,
  problems: Problems,
): Some<Row> {
  const distinct = oneRowEach(rows, (row) => row[column], { problems, column, copies: 'dropped' });
  return distinct.sort((a, b) => compareText(a[column], b[column])) as Some<Row>;
}
