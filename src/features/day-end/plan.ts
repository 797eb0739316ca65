import { createHash } from 'node:crypto';
import { actionOn, recordingEvents } from '../../domain/catalog/actions.js';
import { firstOpenDay } from '../../domain/catalog/calendar.js';
import { productOf, type Catalog } from '../../domain/catalog/catalog.js';
import { withAssumed } from '../../domain/catalog/fold.js';
import { dealingDayEvents, familiesOn, FULL_RATIO, type DayToFix } from '../../domain/catalog/dealing-day.js';
import type { IsoDate } from '../../domain/dates.js';
import { isLedgerError } from '../../domain/errors.js';
import { isLateClosure } from '../../domain/kinds/trade/closures.js';
import type { Nav } from '../../domain/units.js';
import type { LedgerServices } from '../../ledger/services.js';
import { openActions, type OpenAction, type PlannedAction } from './actions.js';
import { termsOfDay, type Planning, type RunRequest } from './day-terms.js';
import { navOn, Obstacles } from './navs-of-day.js';
import type { PendingWork } from './pending-orders.js';
import { PLAN_DIGITS } from './plan-digest.js';
import type { DayToTry } from './try-days.js';

export interface PlannedDay extends DayToFix, DayToTry {
  /** The funds whose ratio an earlier run has settled, by fixing them or another class of their family. */
  readonly settled: ReadonlySet<string>;
}

/** What a run would do, worked out without storing anything. */
export interface Plan {
  /** In date order. Each is fixed and run before the next. */
  readonly days: readonly PlannedDay[];
  /** As it will be once they all are. */
  readonly catalog: Catalog;
  readonly obstacles: Obstacles;
  /** Of the days' terms and of what becomes of every order. */
  readonly digest: string;
}

export async function planRun(
  services: LedgerServices,
  work: PendingWork,
  request: RunRequest,
): Promise<Plan> {
  const [obstacles, digest] = [new Obstacles(), createHash('sha256')];
  const days: PlannedDay[] = [];
  const planning = { services, work, request, days, obstacles, digest };
  let catalog = await services.core.catalog();
  const open = openActions(catalog, request.date, work.orders);
  const dates = new Set([request.date, ...work.orders.dates, ...open.map(({ ex_date }) => ex_date)]);
  const nextDate = (after: IsoDate): IsoDate | undefined =>
    [...dates].filter((date) => after < date && date <= request.date).sort()[0];
  for (let date = nextDate(''); date; date = nextDate(date)) {
    const { navsRead, ...day } = await withActions(planning, catalog, date, open);
    const toFix = { date, funds: await termsOfDay(planning, day, navsRead) };
    const declared = day.actions.map((each) =>
      actionOn(productOf(day.catalog, each.productId), each.ex_date),
    );
    digest.update(JSON.stringify([toFix, day.actions, declared]));
    catalog = withAssumed(day.catalog, dealingDayEvents(day.catalog, toFix));
    days.push({ ...day, ...toFix, catalog, settled: settledIn(day.catalog, toFix) });
    for (const later of datesFedBy(toFix, catalog)) dates.add(later);
  }
  return { days, catalog, obstacles, digest: digest.digest('hex').slice(0, PLAN_DIGITS) };
}

/** A day with what goes ex on it, and a catalog in which those that have their NAV are recorded. */
async function withActions(
  { services, obstacles }: Planning,
  before: Catalog,
  date: IsoDate,
  open: readonly OpenAction[],
): Promise<DayToTry & { navsRead: Map<string, Nav> }> {
  let catalog = before;
  const recordedNav = (productId: string): Nav | undefined =>
    actionOn(productOf(catalog, productId), date)?.terms?.nav;
  const actions: PlannedAction[] = [];
  const navsRead = new Map<string, Nav>();
  for (const action of open.filter(({ ex_date }) => ex_date === date)) {
    const { productId } = action;
    if (recordedNav(productId) === undefined) {
      const nav =
        catalog.fixedDays.get(date)?.get(productId)?.nav ??
        (await navOn(services.core, catalog, date, productId, true, obstacles));
      if (nav !== undefined) navsRead.set(productId, nav);
      catalog = withAssumed(catalog, recordingEvents(catalog, productId, date, nav));
    }
    actions.push({ ...action, nav: recordedNav(productId) });
  }
  return { date, actions, catalog, navsRead };
}

function settledIn(catalog: Catalog, { date, funds }: DayToFix): Set<string> {
  const fixed = catalog.fixedDays.get(date);
  const families = fixed
    ? familiesOn(
        catalog,
        date,
        funds.map(({ product_id: productId }) => ({ productId })),
      )
    : [];
  const settled = families.filter((classes) => classes.some(({ productId }) => fixed?.has(productId)));
  return new Set(settled.flat().map(({ productId }) => productId));
}

/** The later days that get orders from this one: because the market was closed, or by deferral. */
function datesFedBy({ date, funds }: DayToFix, catalog: Catalog): IsoDate[] {
  const sources = funds
    .filter(({ ratio = FULL_RATIO }) => ratio !== FULL_RATIO)
    .map(({ product_id }) => [productOf(catalog, product_id)]);
  if (isLateClosure(catalog, date)) sources.push([]);
  try {
    return sources.map((products) => firstOpenDay(catalog, products, date));
  } catch (error) {
    if (isLedgerError(error, 'CALENDAR_NOT_COVERED')) return [];
    throw error;
  }
}
