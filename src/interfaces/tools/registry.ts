import { z } from 'zod';
import { actsAsCustomer, checkOwnAccount, checkRole, forbidden, hasRole } from '../auth/access.js';
import type { AuthContext } from '../auth/context.js';
import type { AssembledLedger } from '../../create-ledger.js';
import { LedgerError } from '../../domain/errors.js';
import { parse } from '../../domain/fields.js';
import { verbatim } from '../../messages/failure.js';
import type { Abortable } from '../../process/abortable.js';
import type { Tool } from './tool.js';
import { TOOLS } from './tools.js';
import { say } from './wording.js';

interface ToolListing {
  readonly name: string;
  readonly description: string;
  readonly input_schema: Record<string, unknown>;
}

/** What both the caller's role and its agent type allow. */
export function toolsFor(auth: AuthContext): ToolListing[] {
  return TOOLS.filter((tool) => hasRole(auth, tool.roles) && suitsAgent(tool, auth)).map(
    ({ name, description, input }) => ({
      name,
      description,
      input_schema: z.toJSONSchema(input, { io: 'input' }),
    }),
  );
}

export async function callTool(
  ledger: AssembledLedger,
  auth: AuthContext,
  name: string,
  args: unknown,
  { traceId, signal }: Abortable & { readonly traceId: string },
): Promise<Record<string, unknown>> {
  const tool = TOOLS.find((each) => each.name === name);
  if (!tool) throw new LedgerError('NOT_FOUND', say.notFound({ name: name.slice(0, 100) }));
  const { actor_id: actor, agent_type } = auth;
  ledger.services.logger.info({ actor, trace_id: traceId, agent_type, tool: name }, 'tool called');
  checkRole(auth, tool.roles, verbatim(name));
  if (!suitsAgent(tool, auth)) throw forbidden(say.otherAgent({ name, type: String(tool.agent) }));
  const input = parse(tool.input, args);
  if (actsAsCustomer(auth, tool.roles)) checkOwnAccount(auth, tool.owner?.(input));
  return { ...(await tool.run(ledger, input, auth, { signal })) };
}

function suitsAgent({ agent }: Tool, { agent_type }: AuthContext): boolean {
  return agent === undefined || agent === agent_type;
}
