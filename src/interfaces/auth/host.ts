import { authContextOf, namesField, STAFF_ROLES, type AuthContext, type Identity } from './context.js';

const PREFIX = 'ledger:';

/** A caller as the host application's gateway describes it. */
export interface HostContext extends Omit<Identity, 'actor_id'> {
  readonly sub: string;
}

/** `ledger:<role>` grants a staff role and `ledger:*` all four, but never to a customer. */
export function fromHostContext({ sub, ...host }: HostContext): AuthContext {
  const roles = namesField.parse(host.roles);
  const permissions = namesField
    .parse(host.permissions)
    .flatMap((name) => (name === `${PREFIX}*` ? STAFF_ROLES.map((role) => PREFIX + role) : name));
  const granted = roles.includes('customer')
    ? []
    : STAFF_ROLES.filter((role) => permissions.includes(PREFIX + role));
  return authContextOf({ ...host, actor_id: sub, roles: [...roles, ...granted], permissions });
}
