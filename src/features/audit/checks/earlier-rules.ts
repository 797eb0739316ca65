import type { Account } from '../../../domain/account/account.js';
import type { RiskRules } from '../../../domain/account/context.js';
import type { Alert, RuleHit } from '../../../domain/kinds/alert/events.js';
import type { AccountEvent } from '../../../domain/kinds/registry.js';
import { hasFired } from '../../../domain/risk/memory.js';
import { riskRules } from '../../../domain/risk/rules.js';
import { follows } from '../../../domain/rules-version.js';

// Releases 0.1.0 and 0.2.0 both count as version 1 of the rules, and their risk rules differed. Each allowance
// applies only to that version, and only where the recorded events show the difference.

/** What the rules found on a trade, given the decision that records their outcome. */
export type HitsBehind = (events: readonly AccountEvent[]) => RuleHit[];

/**
 * 0.1.0 ended every RISK-004 window at the trade's own time, so a decision without that hit may be its.
 * Both versions are run at once, since the account will have moved on when a failed check is repaired.
 */
export function screenAsEitherVersion(
  ...[account, catalog, trade, version]: Parameters<RiskRules>
): HitsBehind {
  const hits = riskRules(account, catalog, trade, version);
  if (follows(version, 'riskRulesAreExact')) return () => hits;
  if (!hasProbing(hits) || (account.surveillance.probeTimes.at(-1) ?? 0) <= trade.time) return () => hits;
  const probeTimes = account.surveillance.probeTimes.filter((time) => time <= trade.time);
  const earlierHits = riskRules(
    { ...account, surveillance: { ...account.surveillance, probeTimes } },
    catalog,
    trade,
    version,
  );
  return (events) => (hasProbing(alertIn(events)?.rules ?? []) ? hits : earlierHits);
}

export function rulesBehind(events: readonly AccountEvent[]): RiskRules {
  return (...screening) => screenAsEitherVersion(...screening)(events);
}

/**
 * 0.1.0 forgot a day once a later one opened, unless an order awaited it. A repair after that could repeat a
 * once-a-day hit.
 */
export function accountBehindRepair(
  account: Account,
  events: readonly AccountEvent[],
  version: number,
): Account {
  const alert = alertIn(events);
  if (!alert || follows(version, 'riskRulesAreExact')) return account;
  const { date, rules } = alert;
  const forgotten =
    rules.some((hit) => hasFired(account, date, hit)) &&
    [...account.surveillance.days.keys()].some((day) => day > date) &&
    ![...account.portfolio.pendingOrders.values()].some((order) => order.trade_date === date);
  const days = new Map([...account.surveillance.days].filter(([day]) => day !== date));
  return forgotten ? { ...account, surveillance: { ...account.surveillance, days } } : account;
}

function alertIn(events: readonly AccountEvent[]): Alert | undefined {
  const last = events.at(-1);
  return last?.type === 'RiskAlertRaised' ? last.data : undefined;
}

function hasProbing(hits: readonly RuleHit[]): boolean {
  return hits.some(({ rule }) => rule === 'RISK-004');
}
