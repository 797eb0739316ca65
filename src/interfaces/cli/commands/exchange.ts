import type { Command } from 'commander';
import type { ReadReport } from '../../../features/exchange/schemas.js';
import { defineCommand, PLAN_OPTION } from '../define.js';
import { EXIT } from '../failure.js';
import { dryRunNote, fundsTable, noteWarnings } from '../file-reports.js';
import { say } from '../file-wording.js';
import { terminal } from '../invocation.js';
import { table } from '../layout.js';
import { print, type Block } from '../output.js';
import { withProgress } from '../progress.js';
import { withLedger } from '../session.js';

const READ_EXAMPLE = 'exchange read inbox/OFI_002_99_20260302.TXT';
const WRITE_EXAMPLE = 'exchange write --date 2026-03-03 --distributor 002 outbox';

const read = defineCommand(
  'read',
  "Answer the applications in distributors' files. Reading them again changes nothing",
  READ_EXAMPLE,
)
  .argument('<paths...>', 'index files, data files 01 and 03, or folders of them')
  .option('--dry-run', 'say what would happen, and store nothing')
  .option(...PLAN_OPTION)
  .action(async (paths: string[], { dryRun, plan }: { dryRun?: boolean; plan?: string }) => {
    const report = await withLedger((ledger, caller) =>
      withProgress('Reading', (onProgress) =>
        ledger.readExchange({ paths, dry_run: dryRun, plan, onProgress }, caller),
      ),
    );
    noteWarnings(report);
    // A refusal is an answer, which goes back to the distributor. Only what has none needs the operator.
    if (report.waiting > 0) terminal.exitCode = EXIT.refused;
    print(report, () => describe(report));
  });

const write = defineCommand(
  'write',
  "Write a distributor's files 02, 04, 05, 06 and 07 of a confirmation day",
  WRITE_EXAMPLE,
)
  .argument('<folder>', 'where to put them')
  .requiredOption('--date <date>', 'the confirmation day')
  .requiredOption('--distributor <id>', 'whose files')
  .action(async (folder: string, { date, distributor }: { date: string; distributor: string }) => {
    const report = await withLedger((ledger) =>
      withProgress('Writing', (onProgress) =>
        ledger.writeExchange({ date, distributor, folder, onProgress }),
      ),
    );
    print(report, () => table(report.files, { File: 'name', Records: 'records' }));
  });

export const command: Command = defineCommand(
  'exchange',
  'Read and write the files of JR/T 0017',
  READ_EXAMPLE,
  WRITE_EXAMPLE,
)
  .addCommand(read)
  .addCommand(write);

function describe(report: ReadReport): Block[] {
  const { files, problems, records, accepted, repeated, refused, waiting, confirm_dates } = report;
  return [
    table(files, { File: 'name', Distributor: 'distributor_id', Records: 'records' }),
    report.dry_run && fundsTable(report.funds),
    table(problems, {
      File: 'file',
      Line: 'line',
      Application: 'application_number',
      Code: ({ return_code }) => return_code ?? 'waits',
      Why: 'message',
    }),
    problems.length < refused + waiting && say.firstListed({ count: problems.length }),
    say.answered({ records, accepted, refused, repeated }),
    confirm_dates.length > 0 && say.answersIn({ dates: confirm_dates }),
    waiting > 0 && say.unanswered({ count: waiting }),
    dryRunNote(report),
  ];
}
