import type { AccountEvent, Debit } from '../../src/domain/account/events.js';
import type { CatalogEvent, NavEvent } from '../../src/domain/catalog/events.js';
import type { LedgerDecision } from '../../src/domain/decision.js';
import type { OperationEvent } from '../../src/domain/operations.js';
import { rowOf, type TableRow } from '../projection.js';
import { auditLog } from './tables.js';
import type { PlacedTrade } from './trade.js';

type AuditedDecision = Exclude<LedgerDecision, { kind: 'restore' }>;

/** `groupId` and `customerId` are given where the entry is about others than the decision's own. */
type Entry = readonly [decision: string, detail: object, groupId?: string | null, customerId?: string];

export const CUSTOMER_UPDATED = 'customer_updated';

/** An event makes at most one entry, so its stream and revision identify the entry. */
export function addAuditRows(
  rows: TableRow[],
  decision: AuditedDecision,
  trade: PlacedTrade | undefined,
): void {
  let revision = decision.revision;
  for (const event of decision.events) {
    const entry = entryOf(event, decision, trade);
    if (entry) rows.push(auditRow(decision, revision, entry));
    revision++;
  }
}

function entryOf(
  event: AuditedDecision['events'][number],
  { kind, subject }: AuditedDecision,
  trade: PlacedTrade | undefined,
): Entry | undefined {
  switch (kind) {
    case 'account':
      return (trade && tradeEntry(event as AccountEvent, trade)) ?? accountEntry(event as AccountEvent);
    case 'catalog':
    case 'nav':
      return referenceEntry(event as CatalogEvent | NavEvent, subject);
    case 'operations':
      return operationEntry(event as OperationEvent);
  }
}

function auditRow(
  decision: AuditedDecision,
  revision: number,
  [name, detail, groupId, customerId]: Entry,
): TableRow {
  return rowOf(auditLog, {
    at: decision.at,
    stream: decision.stream,
    revision,
    actor: decision.actor.toWellFormed(),
    trace_id: decision.traceId,
    customer_id: decision.kind === 'account' ? decision.subject : (customerId ?? null),
    group_id: groupId ?? decision.groupId,
    decision: name,
    detail: JSON.stringify(detail),
  });
}

function tradeEntry({ type, data }: AccountEvent, trade: PlacedTrade): Entry | undefined {
  const { debit, credit, placement } = trade;
  switch (type) {
    case 'ConvertRequested':
    case 'SubscribeRequested':
    case 'RedeemRequested':
      return data.dealing === 'order'
        ? ['order_placed', { ...data.request, trade_date: data.trade_date }]
        : undefined;
    case 'LotsDebited':
    case 'LotCredited':
      if (data === trade.forced) return forcedEntry(trade.forced);
      return data === (debit ?? credit) && trade.completion?.nav_stale
        ? ['nav_stale', { out_nav_date: debit?.nav_date, in_nav_date: credit?.nav_date }]
        : undefined;
    case 'ConvertCompleted':
    case 'SubscribeCompleted':
    case 'RedeemCompleted':
      return [
        `${placement.request.trade_type}_completed`,
        {
          from_product_id: debit?.product_id,
          to_product_id: credit?.product_id,
          out_qty: debit?.qty,
          in_qty: credit?.qty,
          rounding_diff: credit?.rounding_diff,
        },
      ];
    case 'TradeBlocked':
      return ['trade_blocked', { rule: 'R-02', ...data.unsuitability }];
    case 'OrderCancelled':
    case 'OrderExpired':
      return [`order_${trade.status}`, { trade_date: placement.trade_date }];
    case 'OrderFailed':
      return ['order_failed', { error_code: data.error_code, message: data.message }];
    default:
      return undefined;
  }
}

function forcedEntry({ product_id, qty, amount, redeem_fee, net_amount }: Debit): Entry {
  return ['forced_redemption', { product_id, qty, out_amount: amount, redeem_fee, net_amount }];
}

function accountEntry({ type, data }: AccountEvent): Entry | undefined {
  switch (type) {
    case 'CustomerRegistered':
      return ['account_opened', data];
    case 'CustomerUpdated':
      return [CUSTOMER_UPDATED, data];
    case 'OpeningLotsLoaded':
      return [
        'opening_lots_loaded',
        { product_id: data.product_id, lots: data.lots.length, holding_qty: data.holding.qty },
      ];
    case 'RiskAlertRaised':
      return ['alert_raised', { alert_id: data.alert_id, rules: data.rules.map(({ rule }) => rule) }];
    case 'RiskAlertHandled':
      return [
        'alert_handled',
        { alert_id: data.alert.alert_id, decision: data.decision, note: data.note },
        data.alert.group_id,
      ];
    case 'RiskCheckFailed':
      return ['engine_error', data];
    case 'RiskCheckPassed':
      return ['risk_check_passed', data];
    case 'SharesFrozen':
      return ['shares_frozen', data];
    case 'SharesReleased':
      return ['shares_released', data.freeze];
    case 'SharesAdjusted':
      return ['shares_adjusted', data.adjustment, data.adjustment.group_id];
    default:
      return undefined;
  }
}

function referenceEntry({ type, data }: CatalogEvent | NavEvent, subject: string): Entry | undefined {
  switch (type) {
    case 'ProductTermsSet':
      return [
        'product_terms_set',
        { product_id: data.product_id, effective_from: data.effective_from, ...data.terms },
      ];
    case 'RedemptionFeesSet':
      return ['redemption_fees_set', data];
    case 'SubscriptionFeesSet':
      return ['subscription_fees_set', data];
    case 'CalendarYearSet':
      return ['calendar_set', data];
    case 'WatchlistUpdated': {
      const ids = (active: boolean): string[] =>
        data.entries.filter((entry) => entry.active === active).map(({ entry_id }) => entry_id);
      return ['watchlist_updated', { active: ids(true), inactive: ids(false) }];
    }
    case 'NavsRecorded': {
      const dates = data.navs.map(({ nav_date }) => nav_date).sort();
      return ['navs_recorded', { product_id: subject, navs: dates.length, from: dates[0], to: dates.at(-1) }];
    }
    case 'NavCorrected':
      return ['nav_corrected', { product_id: subject, ...data }];
    case 'FileImported':
      return ['file_imported', data];
    case 'DealingDayFixed':
      return ['dealing_day_fixed', data];
    case 'PolicyRecorded':
      return ['policy_recorded', data];
    default:
      return undefined;
  }
}

function operationEntry({ type, data }: OperationEvent): Entry {
  switch (type) {
    case 'GroupRepaired': {
      const { group_id, customer_id, ...detail } = data;
      return ['group_repaired', detail, group_id, customer_id];
    }
    case 'TablesRebuilt':
      return ['tables_rebuilt', data];
    case 'LedgerRestored':
      return ['ledger_restored', data];
  }
}
