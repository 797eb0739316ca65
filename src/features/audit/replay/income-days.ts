import { placeOf, positionAt, type Account } from '../../../domain/account/account.js';
import { unpaidIncome, type IncomeLine } from '../../../domain/account/unpaid-income.js';
import type { CatalogView } from '../../../domain/catalog/catalog.js';
import { decimal, fromCents, moneyText, sum } from '../../../domain/decimal.js';
import { step, type SheetLine } from '../../../domain/kinds/kind.js';
import type { AccountEvent } from '../../../domain/kinds/registry.js';
import type { IncomeWorking } from '../schemas.js';

const figure = (cents: bigint): string => moneyText(fromCents(cents));

/** The days behind the income that some events carry or settle, on the account and the catalog that they met. */
export function incomeBehind(
  events: readonly AccountEvent[],
  account: Account,
  catalog: CatalogView,
): IncomeWorking | undefined {
  const [settled] = events.flatMap(({ type, data }) => {
    if (type === 'IncomeCarried') return [{ ...placeOf(data), through: data.through }];
    return type === 'LotsDebited' && data.income ? [{ ...placeOf(data), through: data.income.through }] : [];
  });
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

export function incomeSheet({
  product_id,
  unpaid_before,
  days,
  paid_by_trades,
  unpaid_income,
}: IncomeWorking): SheetLine[] {
  const earned = moneyText(sum(days.map(({ income }) => income)));
  return [
    `Income of ${product_id}, day by day. Each is cut to 2 places, and unpaid income earns too if the fund compounds`,
    ...days.map(({ from, date, income_per_10000, earning_qty, base, income }) => {
      const earns =
        base === earning_qty
          ? base
          : `(${earning_qty} + ${signed(moneyText(decimal(base).minus(earning_qty)))})`;
      const line = step(date, `${earns} × ${signed(income_per_10000)} / 10000`, income);
      return from === date ? line : `${line}, for the days from ${from}`;
    }),
    step('earned', 'the sum of the days', earned),
    step(
      'unpaid',
      `${unpaid_before} left by the last carry + ${signed(earned)} - ${signed(paid_by_trades)} paid by earlier trades`,
      unpaid_income,
    ),
  ];
}

function signed(amount: string): string {
  return amount.startsWith('-') ? `(${amount})` : amount;
}
