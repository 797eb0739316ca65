import { defineCommand } from '../define.js';
import { print } from '../output.js';
import { withProgress } from '../progress.js';
import { withLedger } from '../session.js';
import { say } from '../wording.js';

export const command = defineCommand(
  'restore',
  'Fill an empty log from an export, or resume doing so',
  'restore ledger.jsonl',
)
  .argument('<file>', 'what "fund-ledger export" wrote')
  .action(async (file: string) => {
    const { result, loss } = await withLedger(
      async (ledger, caller) => ({
        result: await withProgress('Restoring', (onProgress) =>
          ledger.restoreFrom(file, { onProgress }, caller),
        ),
        loss: await ledger.services.guard.findLoss(),
      }),
      { ifAbsent: 'create' },
    );
    print(result, () => [
      `The log holds all ${result.events} events of ${file}; this run stored ${result.stored}. Digest: ${result.seal.digest}`,
      loss?.reason ?? say.tablesWillFill(),
    ]);
  });
