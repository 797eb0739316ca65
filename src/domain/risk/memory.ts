import { customerOf, type Account } from '../account/account.js';
import type { TradeToScreen } from '../account/context.js';
import type { AccountState, TradingDay } from '../account/state.js';
import { currentPolicy, type CatalogView } from '../catalog/catalog.js';
import { addDays, MINUTE_MS, type IsoDate } from '../dates.js';
import { centsText, unitsOf } from '../decimal.js';
import type { Alert, RuleHit } from '../kinds/alert/events.js';
import type { Activity, Credit, Legs } from '../kinds/trade/events.js';
import { appliedAt } from '../kinds/trade/group.js';
import { MAX_PROBE_WINDOW_MINUTES } from '../policy.js';
import { follows } from '../rules-version.js';
import { partitionPoint } from '../sorted.js';
import type { UndoLog } from '../undo-log.js';
import { amountView, legsOf, reaches } from './legs.js';

// What the risk rules remember of earlier trades: a few totals, so that no rule scans history.

const ONCE_A_DAY = new Set<RuleHit['rule']>(['RISK-002', 'RISK-003', 'RISK-006']);

/** A late order joins the totals of its day if that is no more than this many days before the account's latest. */
const DAYS_KEPT = 14;

/** The totals that a trade leaves. Its legs count as small or as probing by the policy of this moment. */
export function activityAfter(
  account: Account,
  catalog: CatalogView,
  tradeDate: IsoDate,
  trade: Legs,
): Activity {
  const policy = currentPolicy(catalog);
  const day = account.surveillance.days.get(tradeDate);
  const counted = amountView(trade);
  let total = day ? unitsOf(day.total) : 0n;
  let smallEntries = day?.smallEntries ?? 0;
  let probingLegs = 0;
  for (const leg of legsOf(trade)) {
    const { amount } = leg;
    if (reaches(amount, policy.RISK_PROBE_AMOUNT) && !reaches(amount, policy.RISK_LARGE_AMOUNT))
      probingLegs++;
    if (!counted.includes(leg)) continue;
    total += unitsOf(amount);
    if (reaches(policy.RISK_SMALL_AMOUNT, amount)) smallEntries++;
  }
  return { day_total: centsText(total), small_entries: smallEntries, probing_legs: probingLegs };
}

export function recordTrade(
  account: AccountState,
  trade: TradeToScreen,
  rulesVersion: number,
  undo: UndoLog,
): void {
  const { activity, credit, time } = trade;
  let day: TradingDay | undefined;
  for (const { trade_date, product_id } of legsOf(trade)) {
    day ??= account.surveillance.days.get(trade_date) ?? openDay(account, trade_date, rulesVersion, undo);
    undo.set(day.legsByProduct, product_id, (day.legsByProduct.get(product_id) ?? 0) + 1);
  }
  if (!day) return;
  if (credit) {
    const before = day.boughtByProduct.get(credit.product_id) ?? 0n;
    undo.set(day.boughtByProduct, credit.product_id, before + unitsOf(credit.amount));
  }
  undo.assign(day, 'total', activity.day_total);
  undo.assign(day, 'smallEntries', activity.small_entries);
  const { probeTimes } = account.surveillance;
  for (let leg = 0; leg < activity.probing_legs; leg++) {
    undo.insert(
      probeTimes,
      partitionPoint(probeTimes, (other) => other <= time),
      time,
    );
  }
}

export function recordAlert(account: AccountState, alert: Alert, undo: UndoLog): void {
  account.records.alerts.set(alert.alert_id, { alert, status: 'open' }, undo);
  const day = account.surveillance.days.get(alert.date);
  for (const hit of alert.rules) {
    const { entry_id, matched_name } = hit;
    if (entry_id !== undefined) {
      const reported = {
        alertId: alert.alert_id,
        entry_id,
        matched_name,
        customerName: customerOf(account).name,
      };
      undo.insert(
        account.surveillance.reportedMatches,
        account.surveillance.reportedMatches.length,
        reported,
      );
    }
    if (day && ONCE_A_DAY.has(hit.rule)) undo.assign(day, 'fired', [...day.fired, onceKey(hit)]);
  }
}

/** Whether a rule that fires only once a day already has. */
export function hasFired(
  account: Account,
  date: IsoDate,
  hit: Pick<RuleHit, 'rule' | 'product_id'>,
): boolean {
  return account.surveillance.days.get(date)?.fired.includes(onceKey(hit)) ?? false;
}

function onceKey({ rule, product_id }: Pick<RuleHit, 'rule' | 'product_id'>): string {
  return product_id === undefined ? rule : `${rule} ${product_id}`;
}

/** Lets go of the days and legs that no later trade, no pending order and no repair of a failed check can reach. */
function openDay(
  { surveillance, portfolio, decidedAt }: AccountState,
  date: IsoDate,
  rulesVersion: number,
  undo: UndoLog,
): TradingDay {
  const { days, probeTimes, unscreened } = surveillance;
  const pending = [...portfolio.pendingOrders.values()];
  const awaited = new Set(pending.map((order) => order.trade_date));
  const keptFrom = follows(rulesVersion, 'pastDaysAreKept') ? addDays(date, -DAYS_KEPT) : date;
  for (const earlier of unscreened.size === 0 ? [...days.keys()] : []) {
    if (earlier < keptFrom && !awaited.has(earlier)) undo.delete(days, earlier);
  }
  const earliest = pending.reduce((time, order) => Math.min(time, appliedAt(order)), decidedAt);
  const reachable = partitionPoint(
    probeTimes,
    (time) => time < earliest - MAX_PROBE_WINDOW_MINUTES * MINUTE_MS,
  );
  if (reachable > 0) undo.assign(surveillance, 'probeTimes', probeTimes.slice(reachable));
  const day: TradingDay = {
    total: '0.00',
    smallEntries: 0,
    legsByProduct: new Map(),
    boughtByProduct: new Map(),
    fired: [],
  };
  undo.set(days, date, day);
  return day;
}

/** A purchase that is reversed no longer uses up its day's limit. The risk rules still remember it. */
export function forgetPurchase({ surveillance }: AccountState, credit: Credit, undo: UndoLog): void {
  const bought = surveillance.days.get(credit.trade_date)?.boughtByProduct;
  const left = (bought?.get(credit.product_id) ?? 0n) - unitsOf(credit.amount);
  if (bought?.has(credit.product_id)) undo.set(bought, credit.product_id, left > 0n ? left : 0n);
}
