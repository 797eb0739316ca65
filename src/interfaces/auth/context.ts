import { z } from 'zod';
import { LedgerError } from '../../domain/errors.js';
import { idField, keyField, nameField } from '../../domain/fields.js';
import { say } from './wording.js';

export const STAFF_ROLES = ['trader', 'auditor', 'risk_officer', 'ops'] as const;
export const ROLES = [...STAFF_ROLES, 'customer'] as const;
export const AGENT_TYPES = ['customer', 'advisor', 'analyst', 'risk'] as const;

export type Role = (typeof ROLES)[number];
export type AgentType = (typeof AGENT_TYPES)[number];

/** Who is calling. Rights follow from `roles` and `customer_id`, and `agent_type` narrows the tools. */
export interface AuthContext {
  readonly actor_id: string;
  readonly roles: readonly Role[];
  /** The account that the `customer` role may use. */
  readonly customer_id: string | null;
  readonly token_type: string;
  readonly permissions: readonly string[];
  readonly tenant_id: string;
  readonly jti: string | null;
  /** A host's own trace id, which takes the place of `X-Trace-Id`. */
  readonly trace_id: string | null;
  /** Set by a host, in place of `X-Agent-Type`. */
  readonly agent_type: AgentType | null;
}

/** What `authenticate` returns. Whatever is left out, or unknown, gives no rights. */
export interface Identity {
  readonly actor_id: string;
  readonly roles?: readonly string[];
  readonly customer_id?: string | null;
  readonly token_type?: string;
  readonly permissions?: readonly string[];
  readonly tenant_id?: string;
  readonly jti?: string | null;
  readonly trace_id?: string | null;
  readonly agent_type?: string | null;
}

export const namesField = z.array(z.string()).catch([]);

const orNull = <Value>(field: z.ZodType<Value>): z.ZodType<Value | null> =>
  field.nullable().default(null).catch(null);

const identitySchema = z.object({
  actor_id: nameField,
  roles: namesField,
  customer_id: orNull(idField),
  token_type: z.string().catch('access'),
  permissions: namesField,
  tenant_id: z.string().catch('default'),
  jti: orNull(z.string()),
  trace_id: orNull(keyField),
  agent_type: z.unknown().default(null),
});

/** The one way to an `AuthContext`, for a token's claims and for a host's word alike. */
export function authContextOf(identity: unknown): AuthContext {
  const { data } = identitySchema.safeParse(identity);
  if (!data) throw new LedgerError('AUTH_INVALID_TOKEN', say.noActor());
  const agentType = agentTypeOf(data.agent_type) ?? null;
  const isUnknownAgent = agentType !== data.agent_type;
  const holds = (role: Role): boolean =>
    data.roles.includes(role) && (role !== 'customer' || data.customer_id !== null);
  return { ...data, roles: isUnknownAgent ? [] : ROLES.filter(holds), agent_type: agentType };
}

export function agentTypeOf(given: unknown): AgentType | undefined {
  return AGENT_TYPES.find((type) => type === given);
}
