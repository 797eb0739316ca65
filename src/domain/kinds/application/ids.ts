import { hash } from 'node:crypto';
import type { CustomerId } from '../../units.js';
import type { Application } from './events.js';

const FIRST_ACCOUNT_ID = 10n ** 11n;
const SERIAL_DIGITS = 20;

function numberFrom(text: string): bigint {
  return BigInt(`0x${hash('sha256', text)}`);
}

/** The 12-digit ids that a certificate tries in turn. Every node tries the same ones, so their streams settle any race. */
export function accountIdOf(certificate: string, attempt: number): CustomerId {
  return String(FIRST_ACCOUNT_ID + (numberFrom(`${certificate} ${attempt}`) % (9n * FIRST_ACCOUNT_ID)));
}

/** It stands where a customer's id would, and is too long to be one. */
export function tradingAccountOf({ distributor_id, fields }: Application): string {
  return `trading-account.${hash('sha256', `${distributor_id} ${fields.TransactionAccountID ?? ''}`).slice(0, 24)}`;
}

/** A `TASerialNO`. It follows from what it is about, so it is the same whenever a file is written. */
export function serialNumberOf(customerId: CustomerId, about: string): string {
  return String(numberFrom(`${customerId}\n${about}`))
    .padStart(SERIAL_DIGITS, '0')
    .slice(-SERIAL_DIGITS);
}
