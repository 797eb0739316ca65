import { z } from 'zod';
import { productOf } from '../../domain/catalog/catalog.js';
import { moneyText, sum } from '../../domain/decimal.js';
import { LedgerError } from '../../domain/errors.js';
import { idField, parse } from '../../domain/fields.js';
import { compareText } from '../../domain/sorted.js';
import type { Caller } from '../../ledger/caller.js';
import { readNavCorrections } from '../../ledger/history.js';
import type { LedgerServices } from '../../ledger/services.js';
import type { OpenCorrectionItem } from '../../stores/tables/queries/evening.js';
import { planOf } from '../day-end/plan-digest.js';
import { impactOf } from '../imports/nav-corrections.js';
import type { closingSchema, OpenCorrection } from './schemas.js';
import { say } from './wording.js';

const fundSchema = z.object({ product_id: idField });

export async function correctionOf(
  services: LedgerServices,
  productId: string,
  caller: Caller,
  signal?: AbortSignal,
): Promise<OpenCorrection> {
  return workOut(services, productId, await findOpen(services, productId), caller, signal);
}

export async function closeCorrection(
  services: LedgerServices,
  product_id: string,
  { plan, note }: z.output<typeof closingSchema>,
  caller: Caller,
): Promise<boolean> {
  const open = await findOpen(services, product_id);
  if (!open) return false;
  const correction = await workOut(services, product_id, open, caller);
  if (correction.plan !== plan)
    throw new LedgerError('STATE_CONFLICT', say.correctionChanged({ product_id }), { plan: correction.plan });
  const { adjustments, waiting_trades, pending_orders, stopped_accounts, cash_to_pay, cash_to_collect } =
    correction;
  const left = adjustments.length + waiting_trades + pending_orders + stopped_accounts.length;
  if (left > 0 && note === undefined)
    throw new LedgerError('STATE_CONFLICT', say.correctionUnadjusted({ product_id }), { product_id });
  const { next_revision } = open;
  const data = {
    product_id,
    next_revision,
    cash_to_pay,
    cash_to_collect,
    unadjusted: left,
    note: note ?? null,
  };
  await services.core.changeCatalog(caller, () => [{ type: 'CorrectionClosed', data }]);
  return true;
}

async function findOpen(
  { core, tables }: LedgerServices,
  id: string,
): Promise<OpenCorrectionItem | undefined> {
  productOf(await core.catalog(), parse(fundSchema, { product_id: id }).product_id);
  await tables.catchUpOn('risk');
  return (await tables.openCorrections()).find(({ product_id }) => product_id === id);
}

async function workOut(
  services: LedgerServices,
  productId: string,
  open: OpenCorrectionItem | undefined,
  caller: Caller,
  signal?: AbortSignal,
): Promise<OpenCorrection> {
  const navs = open ? await correctedNavs(services, open) : [];
  const impact = await impactOf({ services, caller, signal }, [{ productId, rows: navs }]);
  const cash = impact.affected_trades.map(({ cash_difference }) => cash_difference);
  const shown = {
    product_id: productId,
    navs,
    cash_to_pay: moneyText(sum(cash.filter((amount) => !amount.startsWith('-')))),
    cash_to_collect: moneyText(sum(cash.filter((amount) => amount.startsWith('-'))).abs()),
    waiting_trades: impact.affected_trades.filter(({ shares_waiting }) => shares_waiting !== '0.00').length,
    pending_orders: await ordersAtWrongNavs(services, productId, navs),
  };
  const { affected_trades, adjustments } = impact;
  const plan = planOf([shown, affected_trades, adjustments.map(({ adjustment_id }) => adjustment_id)]);
  return { ...shown, plan, ...impact };
}

async function correctedNavs(
  { log }: LedgerServices,
  { product_id, from_revision }: OpenCorrectionItem,
): Promise<OpenCorrection['navs']> {
  const navs = new Map<string, OpenCorrection['navs'][number]>();
  for (const { nav_date, previous_nav, nav } of await readNavCorrections(log, product_id, from_revision))
    navs.set(nav_date, { nav_date, previous_nav: navs.get(nav_date)?.previous_nav ?? previous_nav, nav });
  return [...navs.values()].sort((a, b) => compareText(a.nav_date, b.nav_date));
}

async function ordersAtWrongNavs(
  { core, tables }: LedgerServices,
  productId: string,
  navs: OpenCorrection['navs'],
): Promise<number> {
  const { fixedDays } = await core.catalog();
  const wrong = navs.filter(
    ({ nav_date, nav }) => (fixedDays.get(nav_date)?.get(productId)?.nav ?? nav) !== nav,
  );
  const dates = new Set(wrong.map(({ nav_date }) => nav_date));
  if (dates.size === 0) return 0;
  return (await tables.pendingOrders()).filter(
    (order) =>
      dates.has(order.trade_date) && [order.from_product_id, order.to_product_id].includes(productId),
  ).count;
}
