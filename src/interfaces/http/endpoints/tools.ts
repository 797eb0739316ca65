import { z } from 'zod';
import { forbidden } from '../../auth/access.js';
import { AGENT_TYPES, agentTypeOf, ROLES, type AuthContext } from '../../auth/context.js';
import { LedgerError } from '../../../domain/errors.js';
import { pageByIndex, pageQuerySchema } from '../../../domain/paging.js';
import { callTool, toolsFor } from '../../tools/registry.js';
import { endpoint, type Call } from '../endpoint.js';
import { untilHangUp } from '../hang-up.js';
import { anyFields, pageSchema, text } from '../schemas/common.js';
import { say } from '../wording.js';

const headers = z.object({ 'X-Agent-Type': z.enum(AGENT_TYPES) });

export const TOOL_ENDPOINTS = [
  endpoint({
    method: 'get',
    path: '/api/tools',
    summary: "The tools that both the caller's role and its agent type allow",
    roles: ROLES,
    headers,
    query: pageQuerySchema,
    response: pageSchema(z.object({ name: text, description: text, input_schema: anyFields })),
    handle: (call) => pageByIndex(toolsFor(asAgent(call)), call.query),
  }),
  endpoint({
    method: 'post',
    path: '/api/tools/{name}',
    summary: "Call a tool. The body is its arguments, as the tool's `input_schema` describes them",
    roles: ROLES,
    rateLimited: true,
    headers,
    body: anyFields,
    response: z.looseObject({}),
    handle: (call) =>
      callTool(call.ledger, asAgent(call), call.params.name, call.body, {
        ...call.caller,
        ...untilHangUp(call.request),
      }),
  }),
];

/** The agent type that a host gave cannot be swapped for another by a header. */
function asAgent({ auth, request }: Pick<Call, 'auth' | 'request'>): AuthContext {
  const agentType = agentTypeOf(request.headers['x-agent-type'] ?? auth.agent_type);
  if (agentType === undefined) {
    throw new LedgerError('AUTH_AGENT_TYPE_REQUIRED', say.agentTypeNeeded({ types: AGENT_TYPES }));
  }
  if (auth.agent_type !== null && auth.agent_type !== agentType) {
    throw forbidden(say.agentTypeFixed({ type: auth.agent_type }));
  }
  return { ...auth, agent_type: agentType };
}
