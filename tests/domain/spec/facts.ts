import type { RiskRules } from '../../../src/domain/account/context.js';
import { declarationEvents, recordingEvents } from '../../../src/domain/catalog/actions.js';
import {
  calendarEvents,
  changedLatestNavs,
  changedWatchlistEntries,
  policyEvents,
  redemptionFeeEvents,
  subscriptionFeeEvents,
  termsEvents,
  type WatchlistChange,
} from '../../../src/domain/catalog/changes.js';
import { dealingDayEvents } from '../../../src/domain/catalog/dealing-day.js';
import { changedDistributors } from '../../../src/domain/catalog/distributors.js';
import type { Declaration, HolderType, SubscriptionTier } from '../../../src/domain/catalog/events.js';
import { carryEvents } from '../../../src/domain/catalog/income.js';
import { addDays, MINUTE_MS } from '../../../src/domain/dates.js';
import { navField, ratioField } from '../../../src/domain/fields.js';
import { policySchema } from '../../../src/domain/policy.js';
import { yearsClosedOn } from '../../support/calendar.js';
import {
  BOND,
  CUSTOMER,
  fundOf,
  incomeEvents,
  MONEY,
  openingsOf,
  type FundSeed,
  type LotSeed,
} from '../../support/example.js';
import { loadLots, putCustomer } from './commands.js';
import type { World } from './world.js';

/** Something that holds before a command. */
export type Fact = (world: World) => void;

const inCatalog =
  (change: Parameters<World['changeCatalog']>[0]): Fact =>
  (world) =>
    world.changeCatalog(change);

/** Takes Shanghai time, such as `2026-03-02T14:59:59`. */
export const at =
  (time: string): Fact =>
  (world) =>
    (world.now = Date.parse(`${time}+08:00`));

export const minutesLater =
  (minutes: number): Fact =>
  (world) =>
    (world.now += minutes * MINUTE_MS);

/** An account that is rated C5 and has these opening lots. */
export const customer =
  (...lots: LotSeed[]): Fact =>
  (world) => {
    world.execute(
      putCustomer({ name: `Customer ${CUSTOMER}`, risk_level: 'C5', risk_expires_at: '2999-12-31' }),
    );
    for (const opening of openingsOf(lots, world.today)) world.execute(loadLots(opening));
  };

/** Adds a fund, or changes its terms. */
export const fund =
  (id: string, seed: FundSeed = {}): Fact =>
  (world) => {
    const { change, fees, nav: price, effectiveFrom } = fundOf(id, seed);
    world.changeCatalog((catalog, now) => termsEvents(catalog, id, [{ change, effectiveFrom }], now));
    if (fees)
      world.changeCatalog((catalog, now) =>
        redemptionFeeEvents(catalog, id, [{ change: fees, effectiveFrom }], now),
      );
    if (price) nav(id, addDays(world.today, -1), price)(world);
  };

/** A schedule of one rate that only that type of holder gets. */
export const holderFee = (id: string, holderType: HolderType, rate: string) =>
  inCatalog((catalog, now) => {
    const change = [{ min_hold_days: 0, max_hold_days: null, rate }];
    return redemptionFeeEvents(catalog, id, [{ change, effectiveFrom: null }], now, holderType);
  });

export const distributor = (distributor_id: string, rest: object = {}) =>
  inCatalog((catalog) => {
    const change = { distributor_id, name: `Distributor ${distributor_id}`, ...rest };
    return [
      {
        type: 'DistributorsSet',
        data: { distributors: changedDistributors(catalog.distributors, [change]) },
      },
    ];
  });

/** Decisions from here on follow that version of the rules, as an audit's do. */
export const rulesVersion =
  (version: number): Fact =>
  (world) =>
    (world.rulesVersion = version);

export const subscriptionFees = (id: string, change: readonly SubscriptionTier[]) =>
  inCatalog((catalog, now) => subscriptionFeeEvents(catalog, id, [{ change, effectiveFrom: null }], now));

export const nav = (product_id: string, nav_date: string, price: string) =>
  inCatalog((catalog) => {
    const navs = changedLatestNavs(catalog, [{ product_id, nav_date, nav: navField.parse(price) }]);
    return navs.length > 0 ? [{ type: 'LatestNavsPublished', data: { navs } }] : [];
  });

/** The evening of a trade date: these funds' NAVs are out, and fixed for the day's orders. */
export const dayClosed =
  (date: string, navs: Record<string, string>, ratios: Record<string, string> = {}): Fact =>
  (world) => {
    at(`${date}T20:00:00`)(world);
    const funds = Object.entries(navs).map(([product_id, price]) => ({
      product_id,
      nav: navField.parse(price),
      ratio: ratioField.optional().parse(ratios[product_id]),
    }));
    for (const each of funds) nav(each.product_id, date, each.nav)(world);
    world.changeCatalog((catalog) => dealingDayEvents(catalog, { date, funds }));
  };

/** Takes `dividendOf(…)` or `splitOf(…)`. */
export const declared = (action: Declaration, productId = BOND, force = false) =>
  inCatalog((catalog) => declarationEvents(catalog, productId, action, force));

/** The evening of an ex-date of BOND: its day is fixed, and its action recorded. */
export const wentEx =
  (action: Declaration, price: string): Fact =>
  (world) => {
    declared(action)(world);
    dayClosed(action.ex_date, { [BOND]: price })(world);
    world.changeCatalog((catalog) => recordingEvents(catalog, BOND, action.ex_date, navField.parse(price)));
  };

/** MONEY's income for 10,000 shares, by date. The clock moves on to the last evening if it is earlier. */
export const income =
  (rows: Record<string, string>, correct = false): Fact =>
  (world) => {
    world.now = Math.max(world.now, Date.parse(`${Object.keys(rows).at(-1)}T20:00:00+08:00`));
    world.changeCatalog((catalog, now) => incomeEvents(catalog, MONEY, rows, correct, now));
  };

export const carryRecorded = (date: string) => inCatalog((catalog) => carryEvents(catalog, MONEY, date));

/** The weekdays on which the market is closed. They replace the years that they name. */
export const calendar = (...closures: string[]) =>
  inCatalog((catalog) => calendarEvents(catalog, yearsClosedOn(closures)));

/** Settings that decisions read, written as in the environment. The others have their defaults. */
export const policy = (settings: Record<string, string>) =>
  inCatalog((catalog, now) => policyEvents(catalog, policySchema.parse(settings), now));

export const watchlist = (...changes: WatchlistChange[]) =>
  inCatalog((catalog) => [
    { type: 'WatchlistUpdated', data: { entries: changedWatchlistEntries(catalog, changes) } },
  ]);

export const riskRulesAre =
  (rules: RiskRules): Fact =>
  (world) =>
    (world.riskRules = rules);
