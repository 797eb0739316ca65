import { defineCommand } from '../define.js';
import { EXIT } from '../failure.js';
import { terminal } from '../invocation.js';
import { print } from '../output.js';
import { withProgress } from '../progress.js';
import { withLedger } from '../session.js';
import { say } from '../wording.js';

export const command = defineCommand(
  'export',
  'Write the log to a file as JSON Lines: a backup, and all that an auditor needs',
  'export ledger.jsonl',
)
  .argument('<file>', 'a new file, or an older export of this ledger to replace')
  .action(async (file: string) => {
    const { describeAll } = await import('../discrepancies.js');
    const result = await withLedger((ledger) =>
      withProgress('Exporting', (onProgress) => ledger.exportTo(file, { onProgress })),
    );
    print(result, () => [
      ...describeAll(result.discrepancies),
      ...result.notes.map((note) => say.note({ note })),
      `Wrote ${result.events} events to ${result.file}. Digest: ${result.seal.digest}`,
      !result.ok && say.exportDamaged(),
      result.file !== file && say.fileKept({ file }),
    ]);
    if (!result.ok) terminal.exitCode = EXIT.refused;
  });
