import { defineCommand, repeated } from '../define.js';
import { terminal } from '../invocation.js';
import { print } from '../output.js';
import { cliActor } from '../session.js';

interface Flags {
  readonly role: string[];
  readonly customer?: string;
  readonly actor?: string;
  readonly ttl: string;
}

export const command = defineCommand(
  'token',
  'Print a token for the API and the console',
  'token --role trader --role auditor',
  'token --role customer --customer CUST-1001 --ttl 15m',
)
  .requiredOption('--role <role...>', 'trader, customer, auditor, risk_officer or ops (repeatable)', repeated)
  .option('--customer <id>', 'the account that the role customer may use')
  .option('--actor <id>', 'the name that the audit log records (default: the customer, or cli:<system user>)')
  .option('--ttl <time>', 'how long it lasts, such as 90s, 15m, 8h or 30d', '8h')
  .action(async ({ role: roles, customer: customerId, actor = customerId ?? cliActor(), ttl }: Flags) => {
    const { readSettings } = await import('../../../process/settings.js');
    const { signToken } = await import('../../auth/tokens.js');
    const token = await signToken(readSettings(terminal.env), { roles, customerId, actor, ttl });
    print({ token }, () => token);
  });
