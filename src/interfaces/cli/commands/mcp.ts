import { Option } from 'commander';
import { AGENT_TYPES, type AgentType } from '../../auth/context.js';
import { LedgerError } from '../../../domain/errors.js';
import { defineCommand } from '../define.js';
import { withLedger } from '../session.js';
import { say } from '../wording.js';

export const command = defineCommand(
  'mcp',
  'Serve the read-only tools over MCP on stdio, with the rights of LEDGER_TOKEN',
  'mcp',
  'mcp --agent-type advisor',
)
  .addOption(
    new Option('--agent-type <type>', "narrows the token's tools; risk leaves them all")
      .choices(AGENT_TYPES)
      .default('risk'),
  )
  .action(({ agentType }: { agentType: AgentType }) =>
    withLedger(async (ledger) => {
      const token = ledger.services.settings.LEDGER_TOKEN;
      if (token === undefined) {
        throw new LedgerError('AUTH_REQUIRED', say.tokenNeeded());
      }
      const { serveMcp } = await import('../../tools/mcp.js');
      await serveMcp(ledger, { token, agentType });
    }),
  );
