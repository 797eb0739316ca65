import type { Hash } from 'node:crypto';
import { actionOn } from '../../domain/catalog/actions.js';
import { productOf, type Catalog, type Product } from '../../domain/catalog/catalog.js';
import { withAssumed } from '../../domain/catalog/fold.js';
import {
  classAwaited,
  familiesOn,
  familyDay,
  FULL_RATIO,
  type DayToFix,
  type FundDay,
} from '../../domain/catalog/dealing-day.js';
import type { CatalogEvent } from '../../domain/catalog/events.js';
import type { IsoDate } from '../../domain/dates.js';
import { cut2, decimal, type Decimal } from '../../domain/decimal.js';
import { LedgerError } from '../../domain/errors.js';
import { navNotReady } from '../../domain/kinds/trade/deal.js';
import { tradeIn } from '../../domain/kinds/trade/group.js';
import { changeBefore } from '../../domain/kinds/split/days.js';
import type { Nav, Rate } from '../../domain/units.js';
import type { Caller } from '../../ledger/caller.js';
import type { LedgerServices } from '../../ledger/services.js';
import type { Abortable } from '../../process/abortable.js';
import { givenIn } from './action-report.js';
import type { OnAction } from './actions.js';
import { Flows } from './flows.js';
import { navOn, type Obstacles } from './navs-of-day.js';
import type { Attempt, PendingWork } from './pending-orders.js';
import { tryDays, type DayToTry, type TriedOrder } from './try-days.js';
import { say } from './wording.js';

export interface RunRequest extends Abortable {
  readonly date: IsoDate;
  readonly ratios: ReadonlyMap<string, Rate>;
  readonly force: boolean;
  readonly caller: Caller;
  /** Called for each order of the run's last pass. */
  readonly onOrder?: () => void;
}

/** A plan that is being made. */
export interface Planning {
  readonly services: LedgerServices;
  readonly work: PendingWork;
  readonly request: RunRequest;
  /** The days that are planned so far. */
  readonly days: readonly DayToTry[];
  readonly obstacles: Obstacles;
  /** It takes in what becomes of every order. */
  readonly digest: Hash;
}

/** The run's last day fixes every fund that has its NAV. An earlier one fixes only the families that have orders. */
export async function termsOfDay(
  planning: Planning,
  day: DayToTry,
  navsOfActions: ReadonlyMap<string, Nav>,
): Promise<DayToFix['funds']> {
  const { services, work, request, obstacles } = planning;
  const { date, catalog } = day;
  const isLast = date === request.date;
  const ratioOf = (productId: string): Rate | undefined =>
    isLast ? request.ratios.get(productId) : undefined;
  const ordered = work.orders.firstDates;
  const all = [...catalog.products.keys()].sort().map((productId) => ({ productId }));
  const families = familiesOn(catalog, date, all)
    .map((classes) => classes.map(({ productId }) => productId))
    .filter((ids) => isLast || ids.some((id) => ordered.has(id)));
  const navs = new Map<string, Nav | undefined>();
  for (const id of families.flat())
    navs.set(id, await navOn(services.core, catalog, date, id, ordered.has(id), obstacles));
  // A correction that is under way must not fix the day at one NAV and record its action at another.
  for (const [id, nav] of navsOfActions) navs.set(id, nav);
  const { earlier, own } = await priceInFull(planning, day, navs);
  const wanted = families
    .filter((ids) => ids.some((id) => navs.get(id) !== undefined || ratioOf(id) !== undefined))
    .filter((ids) => isLast || ids.some((id) => own.has(id)));
  if (wanted.length === 0) return [];

  const stored = await services.tables.outstandingShares(wanted.flat(), date);
  const fundDay = (productId: string): FundDay => {
    const { sharesIn, sharesOut } = earlier.of(productId);
    const outstanding = decimal(stored.get(productId) ?? '0')
      .plus(sharesIn)
      .minus(sharesOut);
    return {
      productId,
      nav: navs.get(productId),
      outstanding: inSharesOf(date, productOf(catalog, productId), outstanding),
      ...own.of(productId),
      hasOrders: own.has(productId),
      ratio: ratioOf(productId),
    };
  };
  return wanted
    .map((ids) => ids.map(fundDay))
    .flatMap((family) =>
      isAwaited(date, family, obstacles) ? [] : familyDay(catalog, date, family, request.force),
    );
}

/** What the run's earlier days move, and what this day's own orders would if every one were confirmed in full. */
async function priceInFull(
  { services, work, request, days, digest }: Planning,
  day: DayToTry,
  navs: ReadonlyMap<string, Nav | undefined>,
): Promise<{ earlier: Flows; own: Flows }> {
  const { date } = day;
  const catalog = withAssumed(day.catalog, fixingsInFull(day.catalog, date, navs));
  const [earlier, own] = [new Flows(), new Flows()];
  const onOrder = (tried: TriedOrder): void => {
    if (date === request.date) request.onOrder?.();
    if (tried.order.trade_date < date) return earlier.addPriced(tried);
    digest.update(outcomeOf(tried));
    if ('waits' in tried) own.addEstimate(tried.asked, date, catalog);
    else own.addPriced(tried);
  };
  const onAction: OnAction = ({ productId, ex_date }, tried) => {
    if (ex_date >= date || !('events' in tried)) return;
    const [event] = tried.events;
    // A part of a late split counts only from the day of the trade that it is for.
    const added =
      event?.type === 'SharesSplit' ? changeBefore(event.data, date) : givenIn(tried.events)?.added;
    if (added) earlier.addShares(productId, added);
  };
  const followsActions = days.some(({ actions }) => actions.length > 0);
  await tryDays(services, work, [...days, { ...day, catalog }], {
    ...request,
    onOrder,
    onAction: followsActions ? onAction : undefined,
  });
  return { earlier, own };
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
  const cause = obstacles.trueCause(date, navNotReady(awaited.productId, date));
  if (family.some(({ ratio }) => ratio !== undefined)) throw cause;
  for (const { productId, nav } of family) {
    const message = say.waitsForFamily({
      product_id: productId,
      other_id: awaited.productId,
      cause: cause.reason,
    });
    if (nav !== undefined)
      obstacles.add(date, productId, new LedgerError(cause.code, message, cause.details));
  }
  return true;
}

function outcomeOf(tried: Attempt): string {
  if ('waits' in tried) return `${tried.order.group_id} ${tried.waits.code}\n`;
  const { status, debits = [], credit } = tradeIn(tried.events) ?? {};
  const legs = [...debits, credit].map((leg) => `${leg?.qty} ${leg?.net_amount}`);
  return `${tried.order.group_id} ${status} ${legs.join()}\n`;
}
