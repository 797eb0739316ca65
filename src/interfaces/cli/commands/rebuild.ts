import { defineCommand } from '../define.js';
import { table } from '../layout.js';
import { print } from '../output.js';
import { withProgress } from '../progress.js';
import { withLedger } from '../session.js';
import { say } from '../wording.js';

export const command = defineCommand(
  'rebuild',
  'Make the tables again from the log, while trading goes on',
  'rebuild',
  'rebuild risk',
  'rebuild --discard-newer',
)
  .argument('[name]', 'only this projection: core, reference or risk')
  .option('--discard-newer', 'drop the rows of events that the log has lost, after saving them to a file')
  .action(async (name: string | undefined, { discardNewer }: { discardNewer?: boolean }) => {
    const report = await withLedger((ledger, caller) =>
      withProgress('Rebuilding', (onProgress) => ledger.rebuild({ name, discardNewer, onProgress }, caller)),
    );
    const names = report.projections.map((projection) => projection.name).join(', ');
    const { discarded } = report;
    print(report, () => [
      `Rebuilt ${names} in ${report.seconds.toFixed(1)} s.`,
      discarded !== null && say.rowsSaved({ file: discarded.file }),
      table(Object.entries(discarded?.tables ?? {}), { Table: 0, Rows: 1 }),
    ]);
  });
