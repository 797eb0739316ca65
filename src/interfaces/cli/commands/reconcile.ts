import { ownHeadersIn } from '../../../features/imports/reading-options.js';
import { COLUMN_OPTION, defineCommand } from '../define.js';
import { EXIT } from '../failure.js';
import { readInput } from '../files.js';
import { terminal } from '../invocation.js';
import { print } from '../output.js';
import { withProgress } from '../progress.js';
import { withLedger } from '../session.js';
import { table } from '../layout.js';

export const command = defineCommand(
  'reconcile',
  "Compare every holding with another system's file",
  'reconcile registrar.csv',
  'reconcile registrar.xlsx --as-of 2026-06-30',
)
  .argument('<file>', 'CSV or xlsx, with customer_id, product_id, qty and perhaps distributor_id')
  .option('--as-of <date>', 'compare the holdings at the end of that day')
  .option(...COLUMN_OPTION)
  .option('--encoding <name>', 'of a CSV file, if it is not detected')
  .action(async (file: string, flags: { asOf?: string; encoding?: string; column?: string[] }) => {
    const options = { as_of: flags.asOf, encoding: flags.encoding, ...ownHeadersIn(flags.column) };
    const content = await readInput(file);
    const result = await withLedger((ledger) =>
      withProgress('Reading', (onProgress) => ledger.reconcile(content, { ...options, onProgress })),
    );
    const { differences, matched } = result;
    print(result, () => [
      table(differences, {
        Customer: 'customer_id',
        Fund: 'product_id',
        ...(differences[0]?.distributor_id && { Distributor: 'distributor_id' }),
        Ledger: 'ledger_qty',
        File: 'file_qty',
        Difference: 'difference',
        Row: 'row',
      }),
      result.warnings.join('\n'),
      `Holdings that agree: ${matched}. Holdings that differ: ${differences.length}.`,
    ]);
    if (!result.ok) terminal.exitCode = EXIT.refused;
  });
