import { open, rm } from 'node:fs/promises';
import { basename } from 'node:path';
import { Argument } from 'commander';
import { ownHeadersIn } from '../../../features/imports/reading-options.js';
import {
  ADJUSTMENT_COLUMNS,
  IMPORT_KINDS,
  type ImportKind,
  type ImportReport,
  type Overwrite,
} from '../../../features/imports/schemas.js';
import type { Message } from '../../../messages/message.js';
import { fileError } from '../../../process/file-error.js';
import { COLUMN_OPTION, defineCommand, PLAN_OPTION } from '../define.js';
import { EXIT } from '../failure.js';
import { dryRunNote, fundsTable, headed, noteWarnings } from '../file-reports.js';
import { say } from '../file-wording.js';
import { readInput } from '../files.js';
import { terminal } from '../invocation.js';
import { note, print, type Block } from '../output.js';
import { withProgress } from '../progress.js';
import { withLedger } from '../session.js';
import { table } from '../layout.js';
import { stoppedLines } from '../stopped-accounts.js';

interface Flags {
  readonly product?: string;
  readonly distributor?: string;
  readonly heldSince?: string;
  readonly tradingDays?: boolean;
  readonly dryRun?: boolean;
  readonly plan?: string;
  readonly correct?: boolean;
  readonly force?: boolean;
  readonly encoding?: string;
  readonly column?: string[];
  readonly adjustments?: string;
}

export const command = defineCommand(
  'import',
  'Check a CSV or xlsx file, and store it. Importing it again changes nothing',
  'import products products.xlsx --dry-run',
  'import navs navs.csv --product PROD-110022',
  'import navs navs.csv --column nav=单位价格 --column nav_date=估值日',
  'import income yields.csv --product PROD-000198',
  'import holdings balances.csv --distributor 002 --held-since 2020-01-01',
  'import navs corrected.csv --correct --adjustments review.csv',
)
  .addArgument(new Argument('<kind>', 'what the file holds').choices(IMPORT_KINDS))
  .argument('<file>', 'its columns may be in any order, under English or Chinese names')
  .option('--product <id>', 'the fund of the navs, dividends, splits or income that name none')
  .option('--distributor <id>', 'the distributor of the rows that name none, in a file about holdings')
  .option('--held-since <date>', 'the confirmed_at of the holdings that have none')
  .option('--trading-days', 'the calendar lists the days on which the market is open')
  .option('--dry-run', 'check it, show how it was read, and store nothing')
  .option(...PLAN_OPTION)
  .option('--correct', 'allow it to change NAVs or income that are already recorded')
  .option('--force', 'allow what looks like a slip, where the refusal says that this would help')
  .option(...COLUMN_OPTION)
  .option('--encoding <name>', "the file's encoding, if it is guessed wrongly")
  .option(
    '--adjustments <file>',
    "save, as a new file, the adjustments that would put a NAV correction's trades right",
  )
  .action(async (kind: ImportKind, path: string, flags: Flags) => {
    const { product, distributor, heldSince, dryRun, plan, correct, force, encoding, adjustments } = flags;
    const file = { content: await readInput(path), fileName: basename(path).slice(-200) };
    const reading = { encoding, tradingDays: flags.tradingDays, ...ownHeadersIn(flags.column) };
    const request = {
      kind,
      ...file,
      ...reading,
      product,
      distributor,
      heldSince,
      dryRun,
      plan,
      correct,
      force,
    };
    const run = (): Promise<ImportReport> =>
      withLedger(
        (ledger, caller) =>
          withProgress('Importing', (onProgress) => ledger.importFile({ ...request, onProgress }, caller)),
        { ifAbsent: dryRun ? 'pretend' : 'create' },
      );
    const report = await (adjustments === undefined ? run() : savingAdjustments(adjustments, run));
    noteWarnings(report);
    print(report, () => describe(report, terminal.exitCode === EXIT.unprinted ? undefined : adjustments));
    if (report.stopped_accounts.length > 0) terminal.exitCode ??= EXIT.refused;
  });

/** The file is made first, so that a path that cannot be written stops the import before it stores anything. */
async function savingAdjustments(path: string, run: () => Promise<ImportReport>): Promise<ImportReport> {
  const { csvLines } = await import('../../responses/csv-output.js');
  const file = await open(path, 'wx').catch((error: unknown) =>
    Promise.reject(fileError('write', path, error)),
  );
  let isSaved = false;
  try {
    const report = await run();
    // A dry run corrects no NAV, so importing its adjustments would make right holdings wrong.
    if (report.dry_run || report.adjustments.length === 0) return report;
    try {
      for await (const line of csvLines(ADJUSTMENT_COLUMNS, report.adjustments)) await file.appendFile(line);
      isSaved = true;
    } catch (error) {
      terminal.exitCode = EXIT.unprinted;
      note(say.adjustmentsLost({ cause: fileError('write', path, error).reason }));
    }
    return report;
  } finally {
    await file.close();
    if (!isSaved) await rm(path);
  }
}

function describe(report: ImportReport, savedTo: string | undefined): Block[] {
  const { kind, dry_run, rows, changed, unchanged, preview, affected_trades: affected } = report;
  const fields = preview.flatMap((row) => Object.keys(row));
  return [
    dry_run && table(preview, Object.fromEntries(fields.map((field) => [field, field]))),
    dry_run && fundsTable(report.funds),
    ...describeOverwrites(report),
    (dry_run ? say.wouldImport : say.imported)({ kind, rows, changed, unchanged }),
    Boolean(report.moved_orders) && say.movedOrders({ count: report.moved_orders ?? 0 }),
    table(affected, {
      'Trade priced at a wrong NAV': 'group_id',
      'Trade date': 'trade_date',
      'Shares owed': 'shares_difference',
      'Cash owed': 'cash_difference',
      'Shares as cash': 'shares_as_cash',
      Waiting: 'shares_waiting',
    }),
    affected.some((it) => it.shares_as_cash !== '0.00') && say.sharesAsCash(),
    affected.some((it) => it.shares_waiting !== '0.00') && say.sharesWaiting(),
    ...stoppedLines(report.stopped_accounts),
    savedTo !== undefined && remarkOnAdjustments(report, savedTo),
    dryRunNote(report),
  ];
}

function describeOverwrites({ overwritten, overwrites }: ImportReport): Block[] {
  const columns = headed<Overwrite>({
    of: (it) => [it.subject_id, it.product_id].filter(Boolean).join(' ') || null,
    name: 'name',
    date: 'date',
    column: 'column',
    old: 'old_value',
    new: 'new_value',
  });
  return [
    overwritten > 0 && say.overwritten({ count: overwritten }),
    table(overwrites, columns),
    overwrites.length < overwritten && say.firstListed({ count: overwrites.length }),
  ];
}

function remarkOnAdjustments({ adjustments, dry_run }: ImportReport, path: string): Message {
  if (adjustments.length === 0) return say.noAdjustments({ path });
  return dry_run ? say.wouldSave({ path, count: adjustments.length }) : say.review({ path });
}
