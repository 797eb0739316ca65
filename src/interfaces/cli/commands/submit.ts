import { ownHeadersIn } from '../../../features/imports/reading-options.js';
import type { SubmissionReport } from '../../../features/submissions/schemas.js';
import { checkDealingIsChosen, dealingOf, immediateOption, type DealingFlags } from '../dealing.js';
import { COLUMN_OPTION, defineCommand } from '../define.js';
import { EXIT } from '../failure.js';
import { readInput } from '../files.js';
import { note, print } from '../output.js';
import { withProgress } from '../progress.js';
import { withLedger } from '../session.js';
import { table } from '../layout.js';

interface Flags extends DealingFlags {
  readonly distributor?: string;
  readonly encoding?: string;
  readonly column?: string[];
}

export const command = defineCommand(
  'submit',
  'Run the trades in a file, in order. Submitting it again doubles nothing',
  'submit trades.csv --immediate',
  'submit orders.xlsx --order --distributor 002',
)
  .argument('<file>', 'CSV, xlsx, JSON or JSON Lines, with the fields of a trade as its columns')
  .option('--order', 'place orders, dated by when they were applied for if the file says so')
  .addOption(immediateOption())
  .option('--distributor <id>', 'the distributor of the rows that name none')
  .option(...COLUMN_OPTION)
  .option('--encoding <name>', "the file's encoding, if it is guessed wrongly")
  .action(async (path: string, flags: Flags) => {
    const { distributor, encoding } = flags;
    const request = {
      content: await readInput(path),
      dealing: dealingOf(flags),
      distributor,
      encoding,
      ...ownHeadersIn(flags.column),
    };
    const report = await withLedger((ledger, caller) =>
      withProgress('Submitting', (onProgress) =>
        ledger.submit(
          { ...request, onRead: (trades) => checkDealingIsChosen(ledger, flags, trades), onProgress },
          caller,
        ),
      ),
    );
    report.warnings.forEach((warning) => note(`warning: ${warning}`));
    if (report.refused > 0) process.exitCode = EXIT.refused;
    if (report.unknown > 0) process.exitCode = EXIT.unknown;
    print(report, () => describe(report));
  });

function describe(report: SubmissionReport): (string | false)[] {
  const { rows, accepted, repeated, refused, unknown, unsent, results } = report;
  return [
    table(
      results.filter(({ status }) => status === 'refused'),
      { Row: 'row', Refused: 'error_code', Why: 'message' },
    ),
    table(
      results.filter(({ status }) => status === 'processing'),
      { Row: 'row', 'Outcome unknown, under the key': 'client_request_id' },
    ),
    `Rows: ${rows}. Accepted: ${accepted}. Done before: ${repeated}. Refused: ${refused}.`,
    unknown + unsent > 0 &&
      `Unknown: ${unknown}. Not sent: ${unsent}. Submit the same file again, unchanged, to finish it.`,
  ];
}
