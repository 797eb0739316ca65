import { defineCommand } from '../define.js';
import { print } from '../output.js';
import { withProgress } from '../progress.js';
import { withLedger } from '../session.js';

export const command = defineCommand(
  'rebuild',
  'Make the tables again from the log, while trading goes on',
  'rebuild',
  'rebuild risk',
)
  .argument('[name]', 'only this projection: core, reference or risk')
  .action(async (name: string | undefined) => {
    const report = await withLedger((ledger) =>
      withProgress('Rebuilding', (onProgress) => ledger.rebuild({ name, onProgress })),
    );
    const names = report.projections.map((projection) => projection.name).join(', ');
    print(report, () => `Rebuilt ${names} in ${report.seconds.toFixed(1)} s.`);
  });
