import { finished } from 'node:stream/promises';
import { setImmediate as endOfTurn } from 'node:timers/promises';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import {
  CallToolRequestSchema,
  ErrorCode,
  ListToolsRequestSchema,
  McpError,
  type CallToolResult,
  type ListToolsResult,
} from '@modelcontextprotocol/sdk/types.js';
import { checkRate } from '../auth/access.js';
import type { AgentType, AuthContext } from '../auth/context.js';
import { createVerifier } from '../auth/verifier.js';
import type { AssembledLedger } from '../../create-ledger.js';
import { newTraceId } from '../../ledger/caller.js';
import { name as packageName, version } from '../../process/package-info.js';
import { errorBody, ledgerErrorOf, logRefusal } from '../responses/failures.js';
import { callTool, toolsFor } from './registry.js';

type Authenticate = () => Promise<AuthContext>;

/** Serves the tools on standard input and output, until the input ends. The token is checked on every call. */
export async function serveMcp(
  ledger: AssembledLedger,
  { token, agentType }: { token: string; agentType: AgentType },
): Promise<void> {
  const verify = createVerifier(ledger.services.settings);
  const authenticate: Authenticate = async () => ({ ...(await verify(token)), agent_type: agentType });
  const { customer_id } = await authenticate();
  const instructions = customer_id === null ? undefined : `The user's customer_id is ${customer_id}.`;
  // The plain handlers, so that schemas and refusals are the same as over HTTP.
  const { server } = new McpServer(
    { name: packageName, version },
    { capabilities: { tools: {} }, instructions },
  );
  const running = new Set<Promise<CallToolResult>>();

  server.setRequestHandler(ListToolsRequestSchema, async () => listing(await authenticate()));
  server.setRequestHandler(CallToolRequestSchema, ({ params }, { signal }) => {
    const call = answer(ledger, authenticate, params.name, params.arguments ?? {}, signal);
    running.add(call);
    return call.finally(() => running.delete(call));
  });
  await server.connect(new StdioServerTransport());
  await finished(process.stdin, { writable: false });
  // The SDK starts a call, and writes its answer, a few promises later.
  await endOfTurn();
  await Promise.allSettled(running);
  await endOfTurn();
  await server.close();
}

function listing(auth: AuthContext): ListToolsResult {
  return {
    tools: toolsFor(auth).map(({ name, description, input_schema }) => ({
      name,
      description,
      inputSchema: { ...input_schema, type: 'object' },
      annotations: { readOnlyHint: true, openWorldHint: false },
    })),
  };
}

async function answer(
  ledger: AssembledLedger,
  authenticate: Authenticate,
  name: string,
  args: object,
  signal: AbortSignal,
): Promise<CallToolResult> {
  const { logger, coordination } = ledger.services;
  const traceId = newTraceId();
  let auth: AuthContext | undefined;
  try {
    auth = await authenticate();
    await checkRate(auth, coordination);
    return resultOf(await callTool(ledger, auth, name, args, { traceId, signal }), false);
  } catch (thrown) {
    // The client has cancelled the call, and the SDK sends it no answer.
    signal.throwIfAborted();
    const error = ledgerErrorOf(thrown);
    logRefusal(logger, error, { actor: auth?.actor_id, trace_id: traceId, route: 'mcp' });
    const body = { ...errorBody(error, traceId) };
    // To the protocol, an unknown tool is a wrong request and not a tool's failure.
    if (error.code === 'NOT_FOUND') throw new McpError(ErrorCode.InvalidParams, error.message, body);
    return resultOf(body, true);
  }
}

function resultOf(value: Record<string, unknown>, isError: boolean): CallToolResult {
  return { content: [{ type: 'text', text: JSON.stringify(value) }], structuredContent: value, isError };
}
