import { defineCommand } from '../define.js';
import { describeResult } from '../describe-result.js';
import { print } from '../output.js';
import { withLedger } from '../session.js';

export const command = defineCommand(
  'cancel',
  'Cancel a pending order before its cut-off',
  'cancel RED-CUST-1001-0123456789abcdef0123',
)
  .argument('<group>', "the order's group id")
  .action(async (groupId: string) => {
    const result = await withLedger((ledger, caller) => ledger.cancel(groupId, caller));
    print(result, () => describeResult(result));
  });
