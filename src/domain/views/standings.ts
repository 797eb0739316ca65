import type { Account } from '../account/account.js';
import { actionDue } from '../account/actions-due.js';
import { withFreezesOf } from '../account/freezes.js';
import { unpaidIncome } from '../account/unpaid-income.js';
import { productOf, type CatalogView } from '../catalog/catalog.js';
import { addDays, dateOf, type IsoDate } from '../dates.js';
import { chosenMethod } from '../kinds/dividend/decide.js';
import type { Standing } from './holdings.js';

/** With `pricedThrough`, the latest NAV will not do, and the price is the last one dated on or before that day. */
export type LatestStanding = Standing & { readonly pricedThrough: IsoDate | undefined };

/** Every holding of an account as it stands, by `positionKey`. */
export function standingsOf(
  account: Account,
  catalog: CatalogView,
  now: number,
): Map<string, LatestStanding> {
  const standings = Array.from(account.portfolio.positions, ([key, position]) => {
    const product = productOf(catalog, position.productId);
    const due = actionDue(account, product, position, product.latestNav?.nav_date ?? '');
    const standing = {
      position: withFreezesOf(dateOf(now), position),
      price: product.latestNav,
      pricedThrough: due && addDays(due.ex_date, -1),
      unpaidIncome: unpaidIncome(position, product, catalog),
      chosenMethod: chosenMethod(account, position),
    };
    return [key, standing] as const;
  });
  return new Map(standings);
}
