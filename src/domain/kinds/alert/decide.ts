import { customerOf, type Account } from '../../account/account.js';
import type { Context, TradeToScreen } from '../../account/context.js';
import { dateOf, isoInstant } from '../../dates.js';
import { LedgerError, messageOf } from '../../errors.js';
import { alertIdOf } from '../../ids.js';
import { legsOf } from '../../risk/legs.js';
import { hasFired } from '../../risk/memory.js';
import { isReported, unreportedMatches } from '../../risk/watchlist.js';
import { term } from '../../wording.js';
import type { AlertEvent, AlertHandling, Leg, RuleHit } from './events.js';
import { say } from './wording.js';

/** Step 5 of the rules. It never blocks the trade: if the rules throw, that is recorded instead. */
export function screeningEvents(account: Account, trade: TradeToScreen, context: Context): AlertEvent[] {
  try {
    return tradeAlertEvents(
      account,
      trade,
      context.riskRules(account, context.catalog, trade, context.rulesVersion),
      context,
    );
  } catch (error) {
    return [{ type: 'RiskCheckFailed', data: { error: messageOf(error).slice(0, 500).toWellFormed() } }];
  }
}

/** Settles a failed check, once. What a later trade has reported meanwhile is not reported again. */
export function rescreeningEvents(
  account: Account,
  trade: TradeToScreen,
  hits: readonly RuleHit[],
  context: Context,
): AlertEvent[] {
  if (!account.surveillance.unscreened.has(context.groupId)) return [];
  const date = legsOf(trade)[0]?.trade_date ?? '';
  const isNew = (hit: RuleHit): boolean =>
    !hasFired(account, date, hit) &&
    !isReported(account, customerOf(account).name, hit, context.rulesVersion);
  const events = tradeAlertEvents(account, trade, hits.filter(isNew), context);
  return events.length > 0 ? events : [{ type: 'RiskCheckPassed', data: {} }];
}

function tradeAlertEvents(
  account: Account,
  trade: TradeToScreen,
  rules: RuleHit[],
  context: Context,
): AlertEvent[] {
  if (rules.length === 0) return [];
  const all = legsOf(trade);
  const [first] = all;
  if (!first) return [];
  const legs = all.map((leg): Leg => {
    const { trade_id, product_id, amount, qty } = leg;
    return { trade_id, trade_type: leg === trade.credit ? 'subscribe' : 'redeem', product_id, amount, qty };
  });
  const alert_id = alertIdOf(account.customerId, first.trade_id);
  const data = {
    alert_id,
    group_id: context.groupId,
    date: first.trade_date,
    raised_at: isoInstant(context.now),
    rules,
    legs,
  };
  return [{ type: 'RiskAlertRaised', data }];
}

/** One alert for each watch-list entry that the name newly matches. */
export function nameAlertEvents(account: Account, name: string, context: Context): AlertEvent[] {
  const { catalog, now, rulesVersion } = context;
  return unreportedMatches(account, name, catalog, rulesVersion).map((hit) => ({
    type: 'RiskAlertRaised',
    data: {
      alert_id: nameAlertIdOf(account, hit),
      group_id: null,
      date: dateOf(now),
      raised_at: isoInstant(now),
      rules: [hit],
      legs: [],
    },
  }));
}

/** The second and later reports of an entry are numbered. */
function nameAlertIdOf(
  { customerId, surveillance: { reportedMatches } }: Account,
  { entry_id }: RuleHit,
): string {
  const earlier = reportedMatches.filter((reported) => reported.entry_id === entry_id).length;
  return alertIdOf(customerId, earlier === 0 ? `AML ${entry_id}` : `AML ${entry_id} ${earlier}`);
}

export function handleAlert(
  account: Account,
  alertId: string,
  { decision, note }: AlertHandling,
): AlertEvent[] {
  const state = account.records.alerts.get(alertId);
  if (!state) throw alertNotFound(alertId);
  if (state.status !== 'open') {
    throw new LedgerError(
      'STATE_CONFLICT',
      say.handledAlready({ alert_id: alertId, status: term[state.status]() }),
    );
  }
  return [{ type: 'RiskAlertHandled', data: { alert: state.alert, decision, note } }];
}

export function alertNotFound(alertId: string): LedgerError {
  return new LedgerError('ALERT_NOT_FOUND', say.notFound({ alert_id: alertId }));
}
