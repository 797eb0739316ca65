import { z } from 'zod';
import type { Account } from '../account/account.js';
import { RULE_IDS } from '../kinds/alert/events.js';

export const profileSchema = z.object({
  customer_id: z.string(),
  level: z.enum(['normal', 'watch', 'high']),
  open_alerts: z.int(),
  confirmed_alerts: z.int(),
  /** Those that the open and confirmed alerts name. */
  rules: z.array(z.enum(RULE_IDS)),
});

export type Profile = z.output<typeof profileSchema>;

/** How closely a customer is monitored. It follows from the alerts that were not dismissed. */
export function profileOf(account: Account): Profile {
  const standing = [...account.records.alerts.values()].filter(({ status }) => status !== 'dismissed');
  const confirmed = standing.filter(({ status }) => status === 'confirmed').length;
  const rules = new Set(standing.flatMap(({ alert }) => alert.rules.map(({ rule }) => rule)));
  const belowHigh = standing.length > 0 ? 'watch' : 'normal';
  return {
    customer_id: account.customerId,
    level: confirmed > 0 || rules.has('AML') ? 'high' : belowHigh,
    open_alerts: standing.length - confirmed,
    confirmed_alerts: confirmed,
    rules: RULE_IDS.filter((rule) => rules.has(rule)),
  };
}
