import { customerOf, type Account, type TradingDay } from '../account/account.js';
import type { Activity, Alert, Completion, Credit, Debit, RuleHit } from '../account/events.js';
import { currentPolicy, type Catalog } from '../catalog/catalog.js';
import type { IsoDate } from '../dates.js';
import { decimal, padded2, memoizedDecimal } from '../decimal.js';
import type { AccountDecision } from '../decision.js';
import { partitionPoint } from '../sorted.js';
import type { UndoLog } from '../undo-log.js';
import { amountView, legsOf } from './legs.js';

// What the risk rules remember of earlier trades: a few totals, so that no rule scans history.

const ONCE_A_DAY = new Set<RuleHit['rule']>(['RISK-002', 'RISK-003', 'RISK-006']);

/** The totals that a trade leaves. Its legs count as small or as probing by the policy of this moment. */
export function activityAfter(
  account: Account,
  catalog: Catalog,
  tradeDate: IsoDate,
  debits: readonly Debit[],
  credit: Credit | undefined,
): Activity {
  const policy = currentPolicy(catalog);
  const day = account.days.get(tradeDate);
  const counted = amountView(debits, credit);
  let total = decimal(day?.total ?? '0');
  let smallEntries = day?.smallEntries ?? 0;
  let probingLegs = 0;
  for (const leg of legsOf(debits, credit)) {
    const amount = decimal(leg.amount);
    if (
      amount.gte(memoizedDecimal(policy.RISK_PROBE_AMOUNT)) &&
      amount.lt(memoizedDecimal(policy.RISK_LARGE_AMOUNT))
    )
      probingLegs++;
    if (!counted.includes(leg)) continue;
    total = total.plus(amount);
    if (amount.lte(memoizedDecimal(policy.RISK_SMALL_AMOUNT))) smallEntries++;
  }
  return { day_total: padded2(total), small_entries: smallEntries, probing_legs: probingLegs };
}

export function recordTrade(
  account: Account,
  decision: AccountDecision,
  completion: Completion,
  undo: UndoLog,
): void {
  const { activity, order } = completion;
  let day: TradingDay | undefined;
  for (const { type, data } of decision.events) {
    if (type !== 'LotsDebited' && type !== 'LotCredited') continue;
    day ??= dayOf(account, data.trade_date, undo);
    undo.set(day.legsByProduct, data.product_id, (day.legsByProduct.get(data.product_id) ?? 0) + 1);
  }
  if (!day) return;
  undo.assign(day, 'total', activity.day_total);
  undo.assign(day, 'smallEntries', activity.small_entries);
  for (let leg = 0; leg < activity.probing_legs; leg++) {
    const time = Date.parse(order?.placed_at ?? decision.at);
    undo.insert(
      account.probeTimes,
      partitionPoint(account.probeTimes, (other) => other <= time),
      time,
    );
  }
}

export function recordAlert(account: Account, alert: Alert, undo: UndoLog): void {
  undo.set(account.alerts, alert.alert_id, { alert, status: 'open' });
  const day = account.days.get(alert.date);
  for (const hit of alert.rules) {
    const { entry_id, matched_name } = hit;
    if (entry_id !== undefined) {
      const reported = { entry_id, matched_name, customerName: customerOf(account).name };
      undo.insert(account.reportedMatches, account.reportedMatches.length, reported);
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
  return account.days.get(date)?.fired.includes(onceKey(hit)) ?? false;
}

function onceKey({ rule, product_id }: Pick<RuleHit, 'rule' | 'product_id'>): string {
  return product_id === undefined ? rule : `${rule} ${product_id}`;
}

/** Opening a day lets go of the earlier ones that no pending order, and no repair of a failed check, can add to. */
function dayOf(account: Account, date: IsoDate, undo: UndoLog): TradingDay {
  const known = account.days.get(date);
  if (known) return known;
  const awaited = new Set(Array.from(account.pendingOrders.values(), (order) => order.trade_date));
  for (const earlier of account.unscreened.size === 0 ? [...account.days.keys()] : []) {
    if (earlier < date && !awaited.has(earlier)) undo.delete(account.days, earlier);
  }
  const day = { total: '0.00', smallEntries: 0, legsByProduct: new Map<string, number>(), fired: [] };
  undo.set(account.days, date, day);
  return day;
}
