import { z } from 'zod';
import type { Instant, IsoDate } from '../../dates.js';
import type { EventsOf } from '../../decision.js';
import { noteField } from '../../fields.js';
import type { GroupId, Money, ProductId, Shares } from '../../units.js';

export const ALERT_DECISIONS = ['confirmed', 'dismissed'] as const;

export const handlingSchema = z.strictObject({ decision: z.enum(ALERT_DECISIONS), note: noteField });

export type AlertHandling = z.output<typeof handlingSchema>;

export const RULE_IDS = [
  'RISK-001',
  'RISK-002',
  'RISK-003',
  'RISK-004',
  'RISK-005',
  'RISK-006',
  'R-02',
  'AML',
] as const;
export type RuleId = (typeof RULE_IDS)[number];

export interface RuleHit {
  readonly rule: RuleId;
  readonly observed: string;
  readonly threshold: string;
  /** RISK-003 and R-02: the fund. */
  readonly product_id?: ProductId;
  /** AML: the watch-list entry, and which of its names matched. */
  readonly entry_id?: string;
  readonly matched_name?: string;
}

export interface Leg {
  readonly trade_id: string;
  readonly trade_type: 'redeem' | 'subscribe';
  readonly product_id: ProductId;
  readonly amount: Money;
  readonly qty: Shares;
}

export interface Alert {
  readonly alert_id: string;
  /** Null for an alert that a name raised outside any trade. */
  readonly group_id: GroupId | null;
  /** The trade date, or else the day on which it was raised. */
  readonly date: IsoDate;
  readonly raised_at: Instant;
  readonly rules: readonly RuleHit[];
  readonly legs: readonly Leg[];
}

export type AlertEvent = EventsOf<{
  RiskAlertRaised: Alert;
  RiskAlertHandled: AlertHandling & { alert: Alert };
  RiskCheckFailed: { error: string };
  RiskCheckPassed: Record<string, never>;
}>;
