import { LedgerError } from '../../domain/errors.js';
import { DIRECT } from '../../domain/units.js';
import type { Message } from '../../messages/message.js';
import { fieldNamed } from '../../messages/render.js';
import type { Coordination } from '../../stores/redis/coordination.js';
import type { AuthContext, Role } from './context.js';
import { role, say } from './wording.js';

export function forbidden(message: Message): LedgerError {
  return new LedgerError('AUTH_FORBIDDEN', message);
}

export function hasRole(auth: AuthContext, roles: readonly Role[]): boolean {
  return auth.roles.some((role) => roles.includes(role));
}

function rolesOf(roles: readonly Role[]): Message {
  return roles.map((name) => role[name]()).reduce((first, second) => say.either({ first, second }));
}

export function checkRole(auth: AuthContext, roles: readonly Role[], what = say.thisRequest()): void {
  if (!hasRole(auth, roles)) throw forbidden(say.needsRole({ what, roles: rolesOf(roles) }));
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
    throw forbidden(say.otherAccount({ customer_id: auth.customer_id }));
  }
}

/** A known price, a discount, an earlier time and a distributor's business are for a trader to give. */
export function checkTradersTerms(auth: AuthContext, request: object): void {
  const terms: { dealing?: unknown; fee_discount?: unknown; applied_at?: unknown; distributor_id?: unknown } =
    request;
  if (terms.dealing === 'immediate') checkRole(auth, ['trader'], say.immediateDealing());
  if (terms.fee_discount !== undefined) checkRole(auth, ['trader'], fieldNamed('fee_discount'));
  if (terms.applied_at !== undefined) checkRole(auth, ['trader'], fieldNamed('applied_at'));
  checkMayDealAt(auth, terms.distributor_id ?? DIRECT);
}

/** A distributor keeps its own record of its customers' orders, which must not change behind its back. */
export function checkMayDealAt(auth: AuthContext, distributorId: unknown): void {
  if (distributorId === DIRECT || hasRole(auth, ['trader'])) return;
  throw forbidden(say.onlyDirect({ distributor_id: DIRECT }));
}

export async function checkRate(auth: AuthContext, coordination: Coordination): Promise<void> {
  const seconds = await coordination.consumeRateLimit(auth.actor_id);
  if (seconds === 0) return;
  throw new LedgerError('RATE_LIMITED', say.rateLimited({ seconds }), {
    retry_after: seconds,
  });
}
