import { createHash } from 'node:crypto';
import { actionOn, recordingEvents } from '../../domain/catalog/actions.js';
import { firstOpenDay } from '../../domain/catalog/calendar.js';
import { productOf, withAssumed, type Catalog, type Product } from '../../domain/catalog/catalog.js';
import {
  classAwaited,
  dealingDayEvents,
  familiesOn,
  familyDay,
  FULL_RATIO,
  type DayToFix,
  type FundDay,
} from '../../domain/catalog/dealing-day.js';
import type { CatalogEvent } from '../../domain/catalog/events.js';
import type { IsoDate } from '../../domain/dates.js';
import { cut2, decimal, type Decimal } from '../../domain/decimal.js';
import { isLedgerError, LedgerError } from '../../domain/errors.js';
import { isLateClosure } from '../../domain/kinds/trade/closures.js';
import { navNotReady } from '../../domain/kinds/trade/deal.js';
import { tradeIn } from '../../domain/kinds/trade/group.js';
import type { Nav, Rate } from '../../domain/units.js';
import type { Caller } from '../../ledger/caller.js';
import type { LedgerServices } from '../../ledger/services.js';
import type { Abortable } from '../../process/abortable.js';
import { givenIn } from './action-report.js';
import { openActions, type OnAction, type PlannedAction } from './actions.js';
import { Flows } from './flows.js';
import { navOn, Obstacles } from './navs-of-day.js';
import type { Attempt, PendingWork } from './pending-orders.js';
import { tryDays, type DayToTry, type TriedOrder } from './try-days.js';

export interface RunRequest extends Abortable {
  readonly date: IsoDate;
  readonly ratios: ReadonlyMap<string, Rate>;
  readonly force: boolean;
  readonly caller: Caller;
  /** Called for each order of the run's last pass. */
  readonly onOrder?: () => void;
}

export type PlannedDay = DayToFix & DayToTry;

/** What a run would do, worked out without storing anything. */
export interface Plan {
  /** In date order. Each is fixed and run before the next. */
  readonly days: readonly PlannedDay[];
  readonly obstacles: Obstacles;
  /** Of the days' terms and of what becomes of every order. */
  readonly digest: string;
}

const DIGEST_DIGITS = 20;

export async function planRun(
  services: LedgerServices,
  work: PendingWork,
  request: RunRequest,
): Promise<Plan> {
  const obstacles = new Obstacles();
  const digest = createHash('sha256');
  const days: PlannedDay[] = [];
  let catalog = await services.core.catalog();
  const open = openActions(catalog, request.date, work.orders);
  const dates = new Set([
    request.date,
    ...work.orders.map(({ trade_date }) => trade_date),
    ...open.map(({ ex_date }) => ex_date),
  ]);
  const ordered = new Set(
    work.orders.flatMap((order) => [order.from_product_id ?? [], order.to_product_id ?? []].flat()),
  );
  const isDue = (date: IsoDate): boolean => date > (days.at(-1)?.date ?? '') && date <= request.date;
  for (let date; (date = [...dates].filter(isDue).sort()[0]);) {
    const actions = await actionsOfDay(date);
    const day = { date, actions, funds: await termsOfDay(date, actions) };
    digest.update(
      JSON.stringify([
        day,
        actions.map((each) => actionOn(productOf(catalog, each.productId), each.ex_date)),
      ]),
    );
    catalog = withAssumed(catalog, dealingDayEvents(catalog, day));
    days.push({ ...day, catalog });
    for (const later of datesFedBy(day, catalog)) dates.add(later);
  }
  return { days, obstacles, digest: digest.digest('hex').slice(0, DIGEST_DIGITS) };

  /** It also records them in the catalog that the plan assumes. */
  async function actionsOfDay(date: IsoDate): Promise<PlannedAction[]> {
    const planned: PlannedAction[] = [];
    for (const action of open.filter(({ ex_date }) => ex_date === date)) {
      const { productId } = action;
      const termsOf = (): Nav | undefined => actionOn(productOf(catalog, productId), date)?.terms?.nav;
      if (termsOf() === undefined) {
        const nav =
          catalog.fixedDays.get(date)?.get(productId)?.nav ??
          (await navOn(services.core, catalog, date, productId, true, obstacles));
        catalog = withAssumed(catalog, recordingEvents(catalog, productId, date, nav));
      }
      planned.push({ ...action, nav: termsOf() });
    }
    return planned;
  }

  /** The last day fixes every fund that has its NAV. An earlier one fixes only the families that have orders. */
  async function termsOfDay(date: IsoDate, actions: readonly PlannedAction[]): Promise<DayToFix['funds']> {
    const isLast = date === request.date;
    const all = Array.from(catalog.products.keys(), (productId) => ({ productId })).sort((a, b) =>
      a.productId < b.productId ? -1 : 1,
    );
    const families = familiesOn(catalog, date, all).filter(
      (family) => isLast || family.some(({ productId }) => ordered.has(productId)),
    );
    const navs = new Map<string, Nav | undefined>();
    for (const { productId } of families.flat())
      navs.set(
        productId,
        await navOn(services.core, catalog, date, productId, ordered.has(productId), obstacles),
      );
    const [earlier, flows] = await priceInFull(date, actions, navs);
    const priced = families.filter((family) =>
      family.some(
        ({ productId }) => navs.get(productId) !== undefined || (isLast && request.ratios.has(productId)),
      ),
    );
    const wanted = priced.filter((family) => isLast || family.some(({ productId }) => flows.has(productId)));
    const outstanding = await services.tables.outstandingShares(
      wanted.flat().map(({ productId }) => productId),
      date,
    );
    return wanted.flatMap((classes) => {
      const family = classes.map(({ productId }): FundDay => ({
        productId,
        nav: navs.get(productId),
        outstanding: inSharesOf(
          date,
          productOf(catalog, productId),
          decimal(outstanding.get(productId) ?? '0')
            .plus(earlier.of(productId).sharesIn)
            .minus(earlier.of(productId).sharesOut),
        ),
        ...flows.of(productId),
        hasOrders: flows.has(productId),
        ratio: isLast ? request.ratios.get(productId) : undefined,
      }));
      return isAwaited(date, family, obstacles) ? [] : familyDay(catalog, date, family, request.force);
    });
  }

  /** What the run's earlier days move, and what this day's orders would if every one were confirmed in full. */
  async function priceInFull(
    date: IsoDate,
    actions: readonly PlannedAction[],
    navs: ReadonlyMap<string, Nav | undefined>,
  ): Promise<[Flows, Flows]> {
    const inFull = { date, actions, catalog: withAssumed(catalog, fixingsInFull(catalog, date, navs)) };
    const [earlier, flows] = [new Flows(), new Flows()];
    const onOrder = (tried: TriedOrder): void => {
      if (date === request.date) request.onOrder?.();
      if (tried.order.trade_date < date) return earlier.addPriced(tried);
      digest.update(outcomeOf(tried));
      if ('waits' in tried) flows.addEstimate(tried.asked, date, inFull.catalog);
      else flows.addPriced(tried);
    };
    const onAction: OnAction = ({ productId, ex_date }, tried) => {
      const given = ex_date < date && 'events' in tried && givenIn(tried.events);
      if (given) earlier.addShares(productId, given.added);
    };
    const followsActions = days.some((day) => day.actions.length > 0);
    await tryDays(services, work, [...days, inFull], {
      ...request,
      onOrder,
      onAction: followsActions ? onAction : undefined,
    });
    return [earlier, flows];
  }
}

/** A split day's orders are in new shares, so what they are measured against has to be. */
function inSharesOf(date: IsoDate, product: Product, before: Decimal): Decimal {
  const action = actionOn(product, date);
  return action?.kind === 'split' ? cut2(before.times(action.ratio)) : before;
}

/** A ratio that is fixed already is set aside too. */
function fixingsInFull(
  { fixedDays }: Catalog,
  date: IsoDate,
  navs: ReadonlyMap<string, Nav | undefined>,
): CatalogEvent[] {
  const funds = [...navs].flatMap(([product_id, latest]) => {
    const fixed = fixedDays.get(date)?.get(product_id);
    const nav = fixed?.nav ?? latest;
    return nav === undefined || fixed?.ratio === FULL_RATIO ? [] : [{ product_id, nav, ratio: FULL_RATIO }];
  });
  return [{ type: 'DealingDayFixed', data: { date, funds, fixes_calendar: true } }];
}

/** A ratio is stored with its NAV. Dropping it in silence would let a later run confirm in full, so it is refused. */
function isAwaited(date: IsoDate, family: readonly FundDay[], obstacles: Obstacles): boolean {
  const awaited = classAwaited(family);
  if (!awaited) return false;
  const cause = obstacles.trueCause(date, navNotReady(awaited.productId, `dated ${date}`));
  if (family.some(({ ratio }) => ratio !== undefined)) throw cause;
  for (const { productId, nav } of family) {
    const message = `${productId} is fixed together with ${awaited.productId}, of the same family. ${cause.message}`;
    if (nav !== undefined)
      obstacles.add(date, productId, new LedgerError(cause.code, message, cause.details));
  }
  return true;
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

function outcomeOf(tried: Attempt): string {
  if ('waits' in tried) return `${tried.order.group_id} ${tried.waits.code}\n`;
  const { status, debits = [], credit } = tradeIn(tried.events) ?? {};
  const legs = [...debits, credit].map((leg) => `${leg?.qty} ${leg?.net_amount}`);
  return `${tried.order.group_id} ${status} ${legs.join()}\n`;
}
