import { defineCommand } from '../define.js';
import { freezesTable } from '../freezes-table.js';
import { print } from '../output.js';
import { withLedger } from '../session.js';

export const command = defineCommand(
  'release',
  'Release frozen shares',
  'release FRZ-0123456789abcdef0123 --customer CUST-1001',
)
  .argument('<freeze>', 'the id that "fund-ledger freezes" lists')
  .requiredOption('--customer <id>', 'whose account')
  .action(async (freezeId: string, { customer }: { customer: string }) => {
    const freeze = await withLedger((ledger, caller) => ledger.release(customer, freezeId, caller));
    print(freeze, () => freezesTable([freeze]));
  });
