import { hash } from 'node:crypto';
import { z } from 'zod';
import type { Message } from '../../../messages/message.js';
import type { Account } from '../../account/account.js';
import { LedgerError } from '../../errors.js';
import type { Customer } from './events.js';
import { say } from './wording.js';

const ETAG_DIGITS = 20;

/** Each is written as its HTTP header is: `*`, or entity tags parted by commas. */
export const preconditionSchema = z.strictObject({
  ifMatch: z.string().optional(),
  ifNoneMatch: z.string().optional(),
});

export type Precondition = z.output<typeof preconditionSchema>;

/** Of the customer's record alone, so that a trade does not get in an editor's way. */
export function etagOf({ name, risk_level, risk_expires_at, assessed_at, holder_type }: Customer): string {
  const digest = hash(
    'sha256',
    JSON.stringify([name, risk_level, risk_expires_at, assessed_at, holder_type]),
  );
  return `"${digest.slice(0, ETAG_DIGITS)}"`;
}

/** As in RFC 9110, a weak tag never satisfies `If-Match`, and does count against `If-None-Match`. */
export function checkPrecondition(
  { customerId, customer }: Account,
  { ifMatch, ifNoneMatch }: Precondition,
): void {
  const isAmong = (tags: string): boolean =>
    customer !== undefined && tags.split(',').some((tag) => ['*', etagOf(customer)].includes(tag.trim()));
  if (ifMatch !== undefined && !isAmong(ifMatch)) {
    throw failed(
      customer ? say.changed({ customer_id: customerId }) : say.noneToMatch({ customer_id: customerId }),
    );
  }
  if (ifNoneMatch !== undefined && isAmong(ifNoneMatch.replaceAll('W/', ''))) {
    throw failed(say.exists({ customer_id: customerId }));
  }
}

function failed(message: Message): LedgerError {
  return new LedgerError('PRECONDITION_FAILED', message);
}
