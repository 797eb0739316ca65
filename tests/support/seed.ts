import type { AssembledLedger } from '../../src/create-ledger.js';
import { declarationEvents } from '../../src/domain/catalog/actions.js';
import {
  calendarEvents,
  changedLatestNavs,
  redemptionFeeEvents,
  termsEvents,
} from '../../src/domain/catalog/changes.js';
import { changedDistributors } from '../../src/domain/catalog/distributors.js';
import type { Declaration } from '../../src/domain/catalog/events.js';
import { navChanges } from '../../src/domain/catalog/nav-history.js';
import { addDays, dateOf } from '../../src/domain/dates.js';
import { decimal, padded } from '../../src/domain/decimal.js';
import type { CustomerChange } from '../../src/domain/kinds/customer/events.js';
import { yearsClosedOn } from './calendar.js';
import {
  BOND,
  CUSTOMER,
  EXAMPLE_FUNDS,
  fundOf,
  incomeEvents,
  openingsOf,
  STOCK,
  type FundSeed,
  type LotSeed,
} from './example.js';
import { CALLER } from './ledger.js';

// Fills a ledger without files. Dates are relative to the ledger's own clock.

export { BOND, CUSTOMER, STANDARD_FEES, STOCK, type LotSeed } from './example.js';

/** On `seedExample`, this gives 53456.95 shares. */
export const EXAMPLE = {
  customer_id: CUSTOMER,
  trade_type: 'convert',
  from_product_id: BOND,
  to_product_id: STOCK,
  qty: '50000.00',
} as const;

export function daysAgo(ledger: AssembledLedger, days: number) {
  return addDays(dateOf(ledger.services.core.now()), -days);
}

/** Adds a fund, or changes its terms. */
export async function seedFund(ledger: AssembledLedger, id: string, seed: FundSeed = {}) {
  const { core } = ledger.services;
  const { change, nav, fees, effectiveFrom } = fundOf(id, seed);
  await core.changeCatalog(CALLER, (catalog, now) =>
    termsEvents(catalog, id, [{ change, effectiveFrom }], now),
  );
  if (fees) {
    await core.changeCatalog(CALLER, (catalog, now) =>
      redemptionFeeEvents(catalog, id, [{ change: fees, effectiveFrom }], now),
    );
  }
  if (nav) await seedNav(ledger, id, daysAgo(ledger, 1), nav);
}

/** Records a NAV, or corrects it. */
export async function seedNav(ledger: AssembledLedger, product_id: string, nav_date: string, value: string) {
  const { core } = ledger.services;
  const nav = padded(decimal(value), 4);
  await core.changeNavs(product_id, CALLER, (history) => {
    const { added, corrected } = navChanges(history, [{ nav_date, nav }]);
    if (added.length > 0) return [{ type: 'NavsRecorded', data: { navs: added } }];
    return corrected.map((data) => ({ type: 'NavCorrected', data }));
  });
  await core.changeCatalog(CALLER, (catalog) => {
    const navs = changedLatestNavs(catalog, [{ product_id, nav_date, nav }]);
    return navs.length > 0 ? [{ type: 'LatestNavsPublished', data: { navs } }] : [];
  });
}

/** Takes `dividendOf(…)` or `splitOf(…)`. */
export async function seedAction(
  ledger: AssembledLedger,
  productId: string,
  action: Declaration,
  force = false,
) {
  await ledger.services.core.changeCatalog(CALLER, (catalog) =>
    declarationEvents(catalog, productId, action, force),
  );
}

/** Publishes or corrects income for 10,000 shares, by date. It records no NAV. */
export async function seedIncome(ledger: AssembledLedger, productId: string, rows: Record<string, string>) {
  await ledger.services.core.changeCatalog(CALLER, (catalog, now) =>
    incomeEvents(catalog, productId, rows, true, now),
  );
}

/** By default, last year, this year and the next, closed only at weekends and on 1 January. */
export async function seedCalendar(ledger: AssembledLedger, closures?: string[]) {
  const year = Number(daysAgo(ledger, 0).slice(0, 4));
  const dates = closures ?? [year - 1, year, year + 1].map((each) => `${each}-01-01`);
  await ledger.services.core.changeCatalog(CALLER, (catalog) =>
    calendarEvents(catalog, yearsClosedOn(dates)),
  );
}

export async function seedDistributors(ledger: AssembledLedger, ...ids: string[]) {
  const changes = ids.map((distributor_id) => ({ distributor_id, name: `Distributor ${distributor_id}` }));
  await ledger.services.core.changeCatalog(CALLER, (catalog) => [
    { type: 'DistributorsSet', data: { distributors: changedDistributors(catalog.distributors, changes) } },
  ]);
}

/** By default rated C5. Lots are named L1, L2… in the order given. */
export async function seedCustomer(
  ledger: AssembledLedger,
  id: string,
  lots: LotSeed[] = [],
  change: CustomerChange = {},
) {
  await ledger.putCustomer(
    id,
    { name: `Customer ${id}`, risk_level: 'C5', risk_expires_at: '2999-12-31', ...change },
    CALLER,
  );
  await Promise.all(
    openingsOf(lots, daysAgo(ledger, 0)).map((opening) =>
      ledger.services.core.execute(id, { type: 'LoadOpeningLots', opening }, CALLER),
    ),
  );
}

/** BOND at 1.0300, STOCK (R4, 0.8%) at 0.9500, and a calendar. */
export async function seedFunds(ledger: AssembledLedger) {
  for (const [id, seed] of EXAMPLE_FUNDS) await seedFund(ledger, id, seed);
  await seedCalendar(ledger);
}

/** The two funds, and CUSTOMER with 30,000 shares of BOND held 100 days and 20,000 held 3. */
export async function seedExample(ledger: AssembledLedger) {
  await seedFunds(ledger);
  await seedCustomer(ledger, CUSTOMER, [
    [BOND, '30000', 100],
    [BOND, '20000', 3],
  ]);
}
