import { cutOffOf, isOpenOn } from '../../domain/catalog/calendar.js';
import { FULL_RATIO } from '../../domain/catalog/dealing-day.js';
import { addDays, dateOf, laterOf, type IsoDate } from '../../domain/dates.js';
import { overdueThrough } from '../../domain/kinds/trade/orders.js';
import { groupBy } from '../../domain/slices.js';
import { compareText } from '../../domain/sorted.js';
import { DIRECT } from '../../domain/units.js';
import { actionView } from '../../ledger/actions.js';
import type { LedgerServices } from '../../ledger/services.js';
import type { OrderCount } from '../../stores/tables/queries/evening.js';
import { settlement } from '../books/settlement.js';
import { FileDays } from '../exchange/outgoing/days.js';
import { carriesOn } from './carries.js';
import { pricesOn, type Day, type Prices } from './prices.js';
import { EVENING_STEPS, type Evening, type SignOff, type StepState } from './schemas.js';
import { hasBeenRun, signOffsOn, type SignOffOf } from './sign-offs.js';
import { stands } from './stands.js';

/** It reads the catalog, the pending orders and one day's rows, so its cost does not grow with the ledger's age. */
export async function standingOf(services: LedgerServices, asked: IsoDate | undefined): Promise<Evening> {
  const { core, tables, settings } = services;
  await Promise.all([tables.catchUpOn('risk'), tables.catchUpOn('core')]);
  const [catalog, now] = [await core.catalog(), core.now()];
  const [days, today] = [new FileDays(catalog), dateOf(now)];
  const date = asked ?? days.before(now < cutOffOf(today) ? today : addDays(today, 1));
  const is_trading_day = isOpenOn(catalog, date) ?? null;
  const takes_orders = now < cutOffOf(date);
  const { pending, ofDay, stuckTransfers } = await tables.orderCounts(date, now);
  const day: Day = {
    date,
    catalog,
    products: [...catalog.products.values()].sort((a, b) => compareText(a.id, b.id)),
    days,
    isClosed: is_trading_day === false,
    pending: pending.filter(({ trade_date }) => trade_date <= date),
  };
  const signOffOf = await signOffsOn(services, catalog, date);
  const { unfixed, ...prices } = await pricesOn(services, day);
  const actions = actionsOn(day);
  const isRun = hasBeenRun(catalog, date);

  // What a fund that confirms later lacks is not owed until its own evening.
  const tonight = laterOf(date, days.before(addDays(today, 1)));
  const lacksPrices =
    prices.missing_income.length > 0 || prices.missing.some(({ due_on }) => due_on <= tonight);
  const hasOrdersDue = day.pending.some(({ confirm_date }) => confirm_date <= days.after(tonight));
  const isUnfinished = actions.some(({ status }) => status !== 'finished');
  const hasWork = hasOrdersDue || isUnfinished || unfixed.length > 0;
  const waitsForLater = day.pending.length > 0 || (!isRun && !day.isClosed && prices.expected > 0);
  const owed = takes_orders ? 'waiting' : 'owed';

  const [filesIn, filesOut] = [
    filesOn(day, ofDay, signOffOf, 'files_in'),
    filesOn(day, ofDay, signOffOf, 'files_out'),
  ];
  const settled = signOffOf('settlement');
  const runState = hasWork ? owed : waitsForLater ? 'waiting' : isRun && !day.isClosed ? 'done' : 'none';
  const hasNoRun = runState === 'none' && !isRun;
  const afterRun = (signOffs: SignOff[]): StepState =>
    day.isClosed || hasNoRun ? 'none' : signedState(signOffs, isRun ? 'owed' : 'waiting');
  // The last shares of a ledger are paid for some days after they have gone.
  const paysWithoutRun = hasNoRun && is_trading_day && (await hasPayments(services, day));
  const overdue = overdueThrough(catalog, now);
  const steps = {
    files_in: {
      state: signedState(
        filesIn.map(({ signed_off }) => signed_off),
        owed,
      ),
      distributors: filesIn,
    },
    navs: { state: lacksPrices ? owed : pricesState(prices), ...prices },
    actions: { state: isUnfinished ? owed : actions.length > 0 ? 'done' : 'none', items: actions },
    run: {
      state: runState,
      ...runOn(day, ofDay),
      overdue_orders: total(pending.filter(({ confirm_date }) => confirm_date <= overdue)),
      unfixed_funds: unfixed,
    },
    carry: carriesOn(day.products, date),
    settlement: {
      state: paysWithoutRun ? signedState([settled], owed) : afterRun([settled]),
      signed_off: settled,
    },
    files_out: {
      state: afterRun(filesOut.map(({ signed_off }) => signed_off)),
      distributors: filesOut,
      has_registrar_code: settings.EXCHANGE_TA_CODE !== undefined,
    },
  } satisfies Partial<Evening>;
  const alsoOwed = {
    corrections: (await tables.openCorrections()).map(({ product_id, actor, at }) => ({
      product_id,
      actor,
      at,
    })),
    stuck_transfers: stuckTransfers,
    stopped_accounts: await tables.stoppedAccounts('risk'),
  };
  const previous_date = days.before(date);
  return {
    date,
    is_trading_day,
    takes_orders,
    previous_date,
    previous_is_unsigned: await isUnsigned(services, { ...day, date: previous_date, isClosed: false }),
    next_date: days.after(date),
    is_done:
      is_trading_day !== null &&
      EVENING_STEPS.every((step) => ['done', 'none'].includes(steps[step].state)) &&
      Object.values(alsoOwed).every((listed) => listed.length === 0),
    ...steps,
    ...alsoOwed,
  };
}

async function hasPayments(services: LedgerServices, { catalog, days, date }: Day): Promise<boolean> {
  const next = days.after(date);
  return (
    isOpenOn(catalog, next) === true && (await settlement(services, { date: next }, {})).items.length > 0
  );
}

function total(counts: readonly { readonly orders: number }[]): number {
  return counts.reduce((sum, { orders }) => sum + orders, 0);
}

function signedState(signOffs: readonly SignOff[], otherwise: StepState): StepState {
  if (signOffs.length === 0) return 'none';
  return signOffs.every(stands) ? 'done' : otherwise;
}

function pricesState({ expected, missing }: Omit<Prices, 'unfixed'>): StepState {
  if (missing.length > 0) return 'waiting';
  return expected > 0 ? 'done' : 'none';
}

function filesOn(
  { catalog, isClosed }: Day,
  counts: readonly OrderCount[],
  signOffOf: SignOffOf,
  step: 'files_in' | 'files_out',
): Evening['files_in']['distributors'] {
  const byDistributor = groupBy(counts, ({ distributor_id }) => distributor_id);
  return [...catalog.distributors.values()]
    .filter(
      ({ distributor_id: id, active }) => id !== DIRECT && !isClosed && (active || byDistributor.has(id)),
    )
    .sort((a, b) => compareText(a.distributor_id, b.distributor_id))
    .map(({ distributor_id, name }) => ({
      distributor_id,
      name,
      orders: (byDistributor.get(distributor_id) ?? []).reduce((sum, it) => sum + it.orders - it.deferred, 0),
      signed_off: signOffOf(step, distributor_id),
    }));
}

function actionsOn({ date, catalog, products }: Day): Evening['actions']['items'] {
  return products
    .flatMap(({ id, actions }) =>
      actions
        .filter(({ ex_date, isFinished }) => ex_date === date || (ex_date < date && !isFinished))
        .map((action) => actionView(id, action, catalog)),
    )
    .sort((a, b) => compareText(a.ex_date, b.ex_date));
}

function runOn(
  { date, catalog, pending }: Day,
  counts: readonly OrderCount[],
): Pick<Evening['run'], 'orders' | 'earlier_days' | 'fixed_funds' | 'ratios'> {
  const fixed = [...(catalog.fixedDays.get(date)?.values() ?? [])];
  const byStatus = groupBy(counts, ({ status }) => status);
  const byDate = groupBy(pending, ({ trade_date }) => trade_date);
  return {
    orders: Object.fromEntries(Array.from(byStatus, ([status, own]) => [status, total(own)])),
    earlier_days: Array.from(byDate, ([day, own]) => ({ date: day, orders: total(own) }))
      .filter((each) => each.date < date)
      .sort((a, b) => compareText(a.date, b.date)),
    fixed_funds: fixed.length,
    ratios: fixed
      .filter(({ is_large, ratio }) => is_large || ratio !== FULL_RATIO)
      .map(({ product_id, ratio }) => ({ product_id, ratio })),
  };
}

async function isUnsigned(services: LedgerServices, day: Day): Promise<boolean> {
  if (!day.catalog.fixedDays.has(day.date)) return false;
  const signOffOf = await signOffsOn(services, day.catalog, day.date);
  const sent = filesOn(day, [], signOffOf, 'files_out').map(({ signed_off }) => signed_off);
  return ![signOffOf('settlement'), ...sent].every(stands);
}
