import { positionAt, type Account } from '../../../domain/account/account.js';
import { placeOf, type Place } from '../../../domain/account/place.js';
import { unpaidIncome, type IncomeLine } from '../../../domain/account/unpaid-income.js';
import type { CatalogView } from '../../../domain/catalog/catalog.js';
import type { IsoDate } from '../../../domain/dates.js';
import { figureOf, moneyText, sum } from '../../../domain/decimal.js';
import type { AccountEvent } from '../../../domain/kinds/registry.js';
import type { IncomeWorking } from '../schemas.js';

const figure = (cents: bigint): string => figureOf(cents, 2);

/** The holding whose income some events carry or settle, and the last day of that income. */
export function incomeSettledBy(events: readonly AccountEvent[]): (Place & { through: IsoDate }) | undefined {
  return events.flatMap(({ type, data }) => {
    if (type === 'IncomeCarried') return [{ ...placeOf(data), through: data.through }];
    return type === 'LotsDebited' && data.income ? [{ ...placeOf(data), through: data.income.through }] : [];
  })[0];
}

/** The days behind that income, on the account and the catalog that the events met. */
export function incomeBehind(
  events: readonly AccountEvent[],
  account: Account,
  catalog: CatalogView,
): IncomeWorking | undefined {
  const settled = incomeSettledBy(events);
  const position = settled && positionAt(account, settled);
  const product = settled && catalog.products.get(settled.productId);
  if (!position || !product) return undefined;
  const days: IncomeWorking['days'] = [];
  const unpaid = unpaidIncome(position, product, catalog, settled.through, (line) => days.push(dayOf(line)));
  const unpaid_before = figure(position.carried.unpaid);
  return {
    product_id: product.id,
    unpaid_before,
    days,
    paid_by_trades: moneyText(sum([unpaid_before, ...days.map(({ income }) => income)]).minus(unpaid)),
    unpaid_income: moneyText(unpaid),
  };
}

function dayOf({ row, earning, base, income }: IncomeLine): IncomeWorking['days'][number] {
  const { from, date, income_per_10000 } = row;
  return {
    from: from ?? date,
    date,
    income_per_10000,
    earning_qty: figure(earning),
    base: figure(base),
    income: figure(income),
  };
}
