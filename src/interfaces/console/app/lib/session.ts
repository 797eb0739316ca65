import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { AuthContext, Role } from '../../../auth/context.js';

export type Me = Pick<AuthContext, 'actor_id' | 'roles' | 'customer_id'>;

const STAFF = ['trader', 'auditor', 'risk_officer', 'ops'] as const;

/** What to offer whom. The API decides what is allowed. */
const RIGHTS = {
  readAccounts: [...STAFF, 'customer'],
  readAll: STAFF,
  order: ['trader', 'customer'],
  tradeNow: ['trader'],
  editCustomers: ['trader', 'ops'],
  chooseDividends: ['trader', 'ops', 'customer'],
  readFreezes: ['ops', 'risk_officer', 'auditor'],
  freeze: ['ops', 'risk_officer'],
  audit: ['auditor', 'ops'],
  readAuditLog: ['auditor'],
  readAlerts: ['risk_officer', 'auditor'],
  handleAlerts: ['risk_officer'],
  operate: ['ops'],
} satisfies Record<string, readonly Role[]>;

export type Right = keyof typeof RIGHTS;

export const Session = createContext<Me>({ actor_id: '', roles: [], customer_id: null });

export function useSession(): Me & { may: (right: Right) => boolean } {
  const me = useContext(Session);
  return { ...me, may: (right) => RIGHTS[right].some((role) => me.roles.includes(role)) };
}
