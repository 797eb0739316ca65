import { hash } from 'node:crypto';
import type { TradeRequest, TradeType } from './kinds/trade/requests.js';
import type { CustomerId, GroupId, LotId } from './units.js';

const GROUP_PREFIXES: Record<TradeType, string> = { convert: 'CNV', subscribe: 'SUB', redeem: 'RED' };
const DIGITS = 20;
const GROUP_ID = /^(?:CNV|SUB|RED)-([A-Za-z0-9._-]{1,32})-[0-9a-f]{20}$/;
const ALERT_ID = /^ALT-([A-Za-z0-9._-]{1,32})-[0-9a-f]{20}$/;
const CREATED_LOT_ID = /^LOT-(\d{12})$/;

function digitsFrom(customerId: CustomerId, text: string): string {
  return hash('sha256', `${customerId}\n${text}`).slice(0, DIGITS);
}

/** The same on every node and for every retry, and it names the stream that holds the group. */
export function groupIdOf({ trade_type, customer_id, client_request_id }: TradeRequest): GroupId {
  return `${GROUP_PREFIXES[trade_type]}-${customer_id}-${digitsFrom(customer_id, client_request_id)}`;
}

/** The group of a command that is not about a trade. */
export function operationIdOf(uuid: string): GroupId {
  return `OPS-${uuid}`;
}

/** What stands for a group's idempotency key, whatever the trade type. A number takes a third of the memory. */
export function keyOf(groupId: GroupId): bigint {
  return BigInt(`0x${groupId.slice(-DIGITS)}`);
}

/** Whether the group has an idempotency key, as every trade does. */
export function isKeyed(groupId: GroupId): boolean {
  return GROUP_ID.test(groupId);
}

export function isConversion(groupId: GroupId): boolean {
  return groupId.startsWith(GROUP_PREFIXES.convert);
}

export function customerOfGroup(groupId: GroupId): CustomerId | undefined {
  return GROUP_ID.exec(groupId)?.[1];
}

/** Starts with the time, so that `core_trade` grows at its end. */
export function tradeIdOf(groupId: GroupId, now: number, leg: number): string {
  return `T${now.toString(36).padStart(9, '0')}-${groupId.slice(-DIGITS)}-${leg}`;
}

export function keyedFreezeIdOf(customerId: CustomerId, key: string): string {
  return `FRZ-${digitsFrom(customerId, key)}`;
}

export function alertIdOf(customerId: CustomerId, about: string): string {
  return `ALT-${customerId}-${digitsFrom(customerId, about)}`;
}

export function customerOfAlert(alertId: string): string | undefined {
  return ALERT_ID.exec(alertId)?.[1];
}

/** Padded, so that byte order is creation order. */
export function lotIdOf(lotNumber: number): LotId {
  return `LOT-${String(lotNumber).padStart(12, '0')}`;
}

export function lotNumberOf(lotId: LotId): number | undefined {
  const digits = CREATED_LOT_ID.exec(lotId)?.[1];
  return digits === undefined ? undefined : Number(digits);
}
