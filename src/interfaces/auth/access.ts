import { LedgerError } from '../../domain/errors.js';
import { DIRECT } from '../../domain/units.js';
import type { Coordination } from '../../stores/redis/coordination.js';
import type { AuthContext, Role } from './context.js';

export function forbidden(message: string): LedgerError {
  return new LedgerError('AUTH_FORBIDDEN', message);
}

export function hasRole(auth: AuthContext, roles: readonly Role[]): boolean {
  return auth.roles.some((role) => roles.includes(role));
}

export function checkRole(auth: AuthContext, roles: readonly Role[], what = 'This'): void {
  if (!hasRole(auth, roles)) throw forbidden(`${what} needs a token with the role ${roles.join(' or ')}.`);
}

/** Whether `customer` is the only one of the caller's roles that `roles` lets in. */
export function actsAsCustomer(auth: AuthContext, roles: readonly Role[]): boolean {
  return !auth.roles.some((role) => role !== 'customer' && roles.includes(role));
}

/**
 * Decided from the id alone, so the answer is the same whether or not the other account exists.
 * What is no id at all names no account, and is left to validation.
 */
export function checkOwnAccount(auth: AuthContext, customerId: unknown): void {
  if (typeof customerId === 'string' && customerId !== auth.customer_id) {
    throw forbidden(`This token is for the account ${auth.customer_id} only.`);
  }
}

/** A known price, a discount, an earlier time and a distributor's business are for a trader to give. */
export function checkTradersTerms(auth: AuthContext, request: object): void {
  const terms: { dealing?: unknown; fee_discount?: unknown; applied_at?: unknown; distributor_id?: unknown } =
    request;
  if (terms.dealing === 'immediate') checkRole(auth, ['trader'], 'Immediate dealing');
  if (terms.fee_discount !== undefined) checkRole(auth, ['trader'], 'fee_discount');
  if (terms.applied_at !== undefined) checkRole(auth, ['trader'], 'applied_at');
  checkMayDealAt(auth, terms.distributor_id ?? DIRECT);
}

/** A distributor keeps its own record of its customers' orders, which must not change behind its back. */
export function checkMayDealAt(auth: AuthContext, distributorId: unknown): void {
  if (distributorId === DIRECT || hasRole(auth, ['trader'])) return;
  throw forbidden(`This token deals only at ${DIRECT}. To deal at a distributor, ask that distributor.`);
}

export async function checkRate(auth: AuthContext, coordination: Coordination): Promise<void> {
  const seconds = await coordination.consumeRateLimit(auth.actor_id);
  if (seconds === 0) return;
  throw new LedgerError('RATE_LIMITED', `Too many requests. Retry in ${seconds} s.`, {
    retry_after: seconds,
  });
}
