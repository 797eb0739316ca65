import { Option } from 'commander';
import type { AccountStatus } from '../../../domain/kinds/account-status/events.js';
import { defineCommand } from '../define.js';
import { facts } from '../layout.js';
import { print } from '../output.js';
import { withLedger } from '../session.js';
import { inWords } from '../voice.js';
import { say } from '../wording.js';

interface Flags {
  readonly status?: AccountStatus;
  readonly reason?: string;
}

export const command = defineCommand(
  'account',
  'Show an account, or freeze, close or reopen it',
  'account CUST-1001',
  'account CUST-1001 --status frozen --reason "Identity papers have expired"',
)
  .argument('<customer>', 'the customer id')
  .addOption(new Option('--status <status>', 'what it becomes').choices(['active', 'frozen', 'closed']))
  .option('--reason <text>', 'why, for the audit log')
  .action(async (customerId: string, { status, reason }: Flags) => {
    if ((status === undefined) !== (reason === undefined)) command.error(inWords(say.statusAndReason()));
    const customer = await withLedger((ledger, caller) =>
      status
        ? ledger.setAccountStatus(customerId, { status, reason: reason ?? '' }, caller)
        : ledger.customer(customerId),
    );
    print(customer, () =>
      facts({
        Customer: customer.customer_id,
        Name: customer.name,
        Status: customer.status,
        'Holder type': customer.holder_type,
        'Risk level': customer.risk_level,
        'Assessed until': customer.risk_expires_at,
      }),
    );
  });
