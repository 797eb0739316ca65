import { isDeepStrictEqual } from 'node:util';
import type { Account } from '../../account/account.js';
import type { Context } from '../../account/context.js';
import { dateOf, type IsoDate } from '../../dates.js';
import { validationFailed } from '../../errors.js';
import { field } from '../../wording.js';
import { nameAlertEvents } from '../alert/decide.js';
import type { AlertEvent } from '../alert/events.js';
import { DEFAULT_HOLDER_TYPE, type Customer, type CustomerChange, type CustomerEvent } from './events.js';
import { say } from './wording.js';

/** Opens an account or changes it. A new name is screened in the same decision. */
export function putCustomer(
  account: Account,
  change: CustomerChange,
  context: Context,
): (CustomerEvent | AlertEvent)[] {
  const stored = account.customer;
  const name = change.name ?? stored?.name;
  if (name === undefined) throw validationFailed({ field: 'name', message: say.neededToOpen() });
  // A mistyped year would make every later assessment look outdated.
  if ((change.assessed_at ?? '') > dateOf(context.now) && change.assessed_at !== stored?.assessed_at) {
    throw validationFailed({ field: 'assessed_at', message: field.future() });
  }
  // A stored date that has not come yet is from a fast clock, and outranks nothing.
  const storedDate = stored?.assessed_at ?? '';
  const isOutdated = (change.assessed_at ?? storedDate) < storedDate && storedDate <= dateOf(context.now);
  const assessment: CustomerChange = isOutdated ? {} : change;
  const customer: Customer = {
    name,
    risk_level: assessment.risk_level ?? stored?.risk_level ?? null,
    risk_expires_at: assessment.risk_expires_at ?? stored?.risk_expires_at ?? null,
    assessed_at: assessment.assessed_at ?? dateOfUndated(assessment, stored, context.now),
    holder_type: change.holder_type ?? stored?.holder_type ?? DEFAULT_HOLDER_TYPE,
  };
  if (isDeepStrictEqual(customer, stored)) return [];
  const changed: CustomerEvent = { type: stored ? 'CustomerUpdated' : 'CustomerRegistered', data: customer };
  return name === stored?.name ? [changed] : [changed, ...nameAlertEvents(account, name, context)];
}

/** A new assessment without a date is today's, so that the dated one before it cannot come back with its file. */
function dateOfUndated(change: CustomerChange, stored: Customer | undefined, now: number): IsoDate | null {
  if (!stored?.assessed_at) return null;
  const isNew =
    change.risk_level !== undefined &&
    (change.risk_level !== stored.risk_level || change.risk_expires_at !== stored.risk_expires_at);
  return isNew ? dateOf(now) : stored.assessed_at;
}
