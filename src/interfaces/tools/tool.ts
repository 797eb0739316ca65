import type { z } from 'zod';
import type { AgentType, AuthContext, Role } from '../auth/context.js';
import type { Ledger } from '../../create-ledger.js';
import type { Abortable } from '../../process/abortable.js';

/** Something that an agent may ask. A tool only reads. */
export interface Tool<Input = unknown> {
  readonly name: string;
  readonly description: string;
  /** The same as on the route that answers the same question. */
  readonly roles: readonly Role[];
  /** The one agent type that may use it. Default: any. */
  readonly agent?: AgentType;
  /** One object, never a union: MCP clients show a union as having no parameters. */
  readonly input: z.ZodType<Input>;
  /** The account that a call is about, which must be a customer's own. */
  readonly owner?: (input: Input) => string | undefined;
  readonly run: (ledger: Ledger, input: Input, auth: AuthContext, options: Abortable) => Promise<object>;
}

/** Checks `run` against the schema, and then forgets its type so that tools fit in one list. */
export function tool<Input>(definition: Tool<Input>): Tool {
  return definition as Tool;
}
