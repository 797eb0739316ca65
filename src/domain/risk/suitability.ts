import type { Message } from '../../messages/message.js';
import type { Context } from '../account/context.js';
import type { Fund } from '../catalog/fund.js';
import { dateOf, isoInstant, type IsoDate } from '../dates.js';
import { LedgerError } from '../errors.js';
import { alertIdOf } from '../ids.js';
import type { Alert } from '../kinds/alert/events.js';
import type { Customer } from '../kinds/customer/events.js';
import type { Unsuitability } from '../kinds/trade/events.js';
import type { CustomerId, GroupId } from '../units.js';
import { say } from './wording.js';

/** A customer rated Cn may buy R1 to Rn, up to and on the day that the assessment expires. */
export function unsuitabilityOf(customer: Customer, fund: Fund, now: number): Unsuitability | undefined {
  const { risk_level, risk_expires_at } = customer;
  const because = (reason: Unsuitability['reason']): Unsuitability => ({
    reason,
    product_id: fund.id,
    product_risk_level: fund.terms.risk_level,
    customer_risk_level: risk_level,
  });
  if (risk_level === null || risk_expires_at === null) return because('not_assessed');
  if (risk_expires_at < dateOf(now)) return because('assessment_expired');
  return fund.terms.risk_level.charAt(1) > risk_level.charAt(1) ? because('risk_level_too_high') : undefined;
}

export function explain({
  reason,
  product_id,
  product_risk_level,
  customer_risk_level,
}: Unsuitability): Message {
  switch (reason) {
    case 'not_assessed':
      return say.notAssessed({ product_id });
    case 'assessment_expired':
      return say.expired({ product_id });
    case 'risk_level_too_high':
      return say.tooRisky({
        product_id,
        product_level: product_risk_level,
        customer_level: customer_risk_level,
      });
  }
}

export function blockedError(unsuitability: Unsuitability): LedgerError {
  return new LedgerError('SUITABILITY_BLOCKED', explain(unsuitability), {
    blocked: true,
    rule: 'R-02',
    ...unsuitability,
  });
}

/** Equal for two attempts of one group that are blocked for the same reason. */
export function blockReasonOf(groupId: GroupId, unsuitability: Unsuitability): string {
  return `${groupId} ${unsuitability.product_id} ${unsuitability.reason}`;
}

export function suitabilityAlert(
  customerId: CustomerId,
  found: Unsuitability,
  date: IsoDate,
  context: Context,
): Alert {
  const threshold = found.reason === 'risk_level_too_high' ? String(found.customer_risk_level) : found.reason;
  return {
    alert_id: alertIdOf(customerId, blockReasonOf(context.groupId, found)),
    group_id: context.groupId,
    date,
    raised_at: isoInstant(context.now),
    rules: [{ rule: 'R-02', observed: found.product_risk_level, threshold, product_id: found.product_id }],
    legs: [],
  };
}
