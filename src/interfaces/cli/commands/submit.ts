import { ownHeadersIn } from '../../../features/imports/reading-options.js';
import type { SubmissionReport } from '../../../features/submissions/schemas.js';
import { checkDealingIsChosen, dealingOf, immediateOption, type DealingFlags } from '../dealing.js';
import { COLUMN_OPTION, defineCommand, PLAN_OPTION } from '../define.js';
import { EXIT } from '../failure.js';
import { dryRunNote, fundsTable, noteWarnings } from '../file-reports.js';
import { say } from '../file-wording.js';
import { readInput } from '../files.js';
import { terminal } from '../invocation.js';
import { print, type Block } from '../output.js';
import { withProgress } from '../progress.js';
import { withLedger } from '../session.js';
import { table } from '../layout.js';

interface Flags extends DealingFlags {
  readonly distributor?: string;
  readonly dryRun?: boolean;
  readonly plan?: string;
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
  .option('--dry-run', 'say what would become of each row, and store nothing')
  .option(...PLAN_OPTION)
  .option(...COLUMN_OPTION)
  .option('--encoding <name>', "the file's encoding, if it is guessed wrongly")
  .action(async (path: string, flags: Flags) => {
    const { distributor, dryRun, plan, encoding } = flags;
    const request = {
      content: await readInput(path),
      dealing: dealingOf(flags),
      distributor,
      dryRun,
      plan,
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
    noteWarnings(report);
    if (report.refused > 0) terminal.exitCode = EXIT.refused;
    if (report.unknown > 0) terminal.exitCode = EXIT.unknown;
    print(report, () => describe(report));
  });

function describe(report: SubmissionReport): Block[] {
  const { rows, accepted, repeated, refused, unknown, unsent, results } = report;
  return [
    report.dry_run && fundsTable(report.funds),
    table(
      results.filter(({ status }) => status === 'refused'),
      { Row: 'row', Refused: 'error_code', Why: 'message' },
    ),
    table(
      results.filter(({ status }) => status === 'processing'),
      { Row: 'row', 'Outcome unknown, under the key': 'client_request_id' },
    ),
    say.submitted({ rows, accepted, repeated, refused }),
    unknown + unsent > 0 && say.unfinished({ unknown, unsent }),
    dryRunNote(report),
  ];
}
