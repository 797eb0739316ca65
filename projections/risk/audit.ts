import type { CatalogEvent, NavEvent } from '../../src/domain/catalog/events.js';
import type { AuditEntry } from '../../src/domain/kinds/kind.js';
import { ACCOUNT_EVENTS } from '../../src/domain/kinds/registry.js';
import type { OperationEvent } from '../../src/domain/operations.js';
import type { LedgerDecision } from '../../src/domain/recognise.js';
import { rowOf, type TableRow } from '../projection.js';
import { auditLog } from './tables.js';

type AuditedDecision = Exclude<LedgerDecision, { kind: 'restore' }>;

/** An event makes at most one entry, so its stream and revision identify the entry. */
export function addAuditRows(rows: TableRow[], decision: AuditedDecision): void {
  entriesOf(decision).forEach((entry, index) => {
    if (entry) rows.push(auditRow(decision, decision.revisions?.[index] ?? decision.revision + index, entry));
  });
}

function entriesOf(decision: AuditedDecision): (AuditEntry | undefined)[] {
  switch (decision.kind) {
    case 'account': {
      const { written: events = decision.events } = decision;
      return events.map(({ type, data }) => ACCOUNT_EVENTS[type].audit?.(data, events));
    }
    case 'catalog':
    case 'nav':
      return decision.events.map((event) => referenceEntry(event, decision.subject));
    case 'operations':
      return decision.events.map(operationEntry);
  }
}

function auditRow(
  decision: AuditedDecision,
  revision: number,
  [name, detail, groupId, customerId]: AuditEntry,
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

function referenceEntry({ type, data }: CatalogEvent | NavEvent, subject: string): AuditEntry | undefined {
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
    case 'FirstOrderPlaced':
      return ['first_order_placed', data];
    case 'ActionDeclared':
      return ['action_declared', { product_id: data.product_id, ...data.action }];
    case 'ActionWithdrawn':
      return ['action_withdrawn', data];
    case 'ActionRecorded':
      return ['action_recorded', { product_id: data.product_id, ...data.action, ...data.terms }];
    case 'ActionFinished':
      return ['action_finished', data];
    case 'IncomePublished': {
      const { product_id, rows } = data;
      return [
        'income_published',
        { product_id, rows: rows.length, from: rows[0]?.date, to: rows.at(-1)?.date },
      ];
    }
    case 'CarryRecorded':
      return ['carry_recorded', data];
    case 'CarryFinished':
      return ['carry_finished', data];
    case 'StepSignedOff':
      return ['step_signed_off', data];
    case 'SignOffWithdrawn':
      return ['sign_off_withdrawn', data];
    case 'CorrectionClosed':
      return ['correction_closed', data];
    case 'DistributorsSet':
      return ['distributors_set', data];
    case 'PolicyRecorded':
      return ['policy_recorded', data];
    default:
      return undefined;
  }
}

function operationEntry({ type, data }: OperationEvent): AuditEntry {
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
