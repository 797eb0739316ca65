import { defineCommand } from '../define.js';
import { describeResult } from '../describe-result.js';
import { print } from '../output.js';
import { withLedger } from '../session.js';

export const command = defineCommand(
  'reverse',
  'Undo a completed trade, with effect from today',
  'reverse RED-CUST-1001-0123456789abcdef0123 --reason "Entered for the wrong customer"',
)
  .argument('<group>', "the trade's group id")
  .requiredOption('--reason <text>', 'why, for the audit log')
  .action(async (groupId: string, { reason }: { reason: string }) => {
    const result = await withLedger((ledger, caller) => ledger.reverse(groupId, { reason }, caller));
    print(result, () => describeResult(result));
  });
