import { hash } from 'node:crypto';
import { DIRECT, type CustomerId, type DistributorId, type GroupId, type LotId } from './units.js';

/** A key belongs to a customer and a distributor. */
interface Keyed {
  readonly customer_id: CustomerId;
  readonly distributor_id: DistributorId;
  readonly client_request_id: string;
}

const GROUP_PREFIXES = { convert: 'CNV', subscribe: 'SUB', redeem: 'RED' };
const DIGITS = 20;
const GROUP_ID = /^(?:CNV|SUB|RED|DIV|SPL|INC|TRF|TRI)-([A-Za-z0-9._-]{1,32})-[0-9a-f]{20}$/;
const ALERT_ID = /^ALT-([A-Za-z0-9._-]{1,32})-[0-9a-f]{20}$/;
const CREATED_LOT_ID = /^LOT-(\d{12})$/;

function digitsFrom(customerId: CustomerId, text: string): string {
  return hash('sha256', `${customerId}\n${text}`).slice(0, DIGITS);
}

function digitsOfKey({ customer_id, distributor_id, client_request_id: key }: Keyed): string {
  return digitsFrom(customer_id, distributor_id === DIRECT ? key : `${distributor_id}\n${key}`);
}

/**
 * The same on every node and for every retry, and it names the stream that holds the group. The deferred part of a
 * redemption keeps its key, and is told apart by the group that it comes from.
 */
export function groupIdOf(
  request: Keyed & { readonly trade_type: keyof typeof GROUP_PREFIXES },
  deferredFrom?: GroupId,
): GroupId {
  const { trade_type, customer_id } = request;
  const digits = deferredFrom ? digitsFrom(customer_id, `\n${deferredFrom}`) : digitsOfKey(request);
  return `${GROUP_PREFIXES[trade_type]}-${customer_id}-${digits}`;
}

const HOLDING_PREFIXES = { dividend: 'DIV', split: 'SPL', income: 'INC' };

/** The group of one holding's dividend, split or carry on a date, so that any run arrives at the same one. */
export function holdingGroupIdOf(
  kind: keyof typeof HOLDING_PREFIXES,
  customerId: CustomerId,
  { productId, distributorId }: { readonly productId: string; readonly distributorId: DistributorId },
  date: string,
): GroupId {
  return `${HOLDING_PREFIXES[kind]}-${customerId}-${digitsFrom(customerId, `\n${kind} ${productId} ${distributorId} ${date}`)}`;
}

/** In the sender's stream. A transfer's keys are apart from those of trades. */
export function transferIdOf({ customer_id, distributor_id, client_request_id }: Keyed): GroupId {
  return `TRF-${customer_id}-${digitsFrom(customer_id, `\ntransfer ${distributor_id} ${client_request_id}`)}`;
}

/** The group of a transfer's credit, in the receiver's stream. */
export function receiptIdOf(receiver: CustomerId, transferId: GroupId): GroupId {
  return `TRI-${receiver}-${digitsFrom(receiver, `\nreceipt ${transferId}`)}`;
}

/** The group of any other command. */
export function operationIdOf(uuid: string): GroupId {
  return `OPS-${uuid}`;
}

/** What stands for a group's idempotency key, whatever the trade type. */
export function keyOf(groupId: GroupId): string {
  return groupId.slice(-DIGITS);
}

/** Whether the group can be found from its id, as every trade and other movement with a result can. */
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

export function keyedFreezeIdOf(request: Keyed): string {
  return `FRZ-${digitsOfKey(request)}`;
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
