import { searchForm } from '../../../../domain/search-terms.js';
import { codeIn } from '../../../../features/imports/sheet/fund-codes.js';
import type { ProductView } from '../../../../ledger/products.js';
import { halfWidth } from './numbers.js';

/** The funds whose code this is, spelt in any way that a file may spell it: 3095, 003095.OF or PROD-003095. */
export function fundsWithCode(funds: readonly ProductView[], typed: string): ProductView[] {
  const text = halfWidth(typed);
  const exact = funds.filter(({ product_id }) => product_id === text);
  if (exact.length > 0) return exact;
  const code = codeIn(text);
  return funds.filter(
    ({ product_id: id }) => id.toLowerCase() === text.toLowerCase() || (code && codeIn(id) === code),
  );
}

/** Those with that code, and then those whose id, name or company holds the text. */
export function findFunds(funds: readonly ProductView[], typed: string): ProductView[] {
  const sought = searchForm(typed);
  const mentioned = funds.filter(({ product_id, name, fund_company }) =>
    [product_id, name, fund_company].some((text) => searchForm(text).includes(sought)),
  );
  return [...new Set([...fundsWithCode(funds, typed), ...mentioned])];
}
