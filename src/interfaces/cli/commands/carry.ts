import type { CarryReport } from '../../../features/day-end/carry.js';
import { defineCommand, PLAN_OPTION } from '../define.js';
import { EXIT } from '../failure.js';
import { terminal } from '../invocation.js';
import { table } from '../layout.js';
import { describeLeftOut } from '../left-out.js';
import { print, type Block } from '../output.js';
import { withProgress } from '../progress.js';
import { withLedger } from '../session.js';
import { stoppedLines } from '../stopped-accounts.js';
import { say } from '../wording.js';

interface Flags {
  readonly date: string;
  readonly product?: string;
  readonly plan?: string;
  readonly dryRun?: boolean;
}

export const command = defineCommand(
  'carry',
  "Turn the money funds' unpaid income into shares",
  'carry --date 2026-02-28 --dry-run',
  'carry --date 2026-02-28 --product PROD-000198',
)
  .requiredOption('--date <date>', 'the last day whose income is carried')
  .option('--product <product>', 'one fund (default: every fund that accrues income)')
  .option(...PLAN_OPTION)
  .option('--dry-run', 'show the totals and store nothing')
  .action(async ({ date, product: product_id, plan, dryRun: dry_run }: Flags) => {
    const report = await withLedger(
      (ledger, caller) =>
        withProgress('Carrying', (advance) =>
          ledger.carry({ date, product_id, plan, dry_run }, caller, advance),
        ),
      // The run ends by reading the tables, so they follow it on a second thread.
      { projections: !dry_run },
    );
    print(report, () => describe(report));
    if (report.stopped_accounts.length > 0) terminal.exitCode = EXIT.refused;
  });

function describe({ date, plan, funds, stopped_accounts, dry_run }: CarryReport): Block[] {
  return [
    table(funds, {
      Fund: 'product_id',
      Holdings: 'holdings',
      Income: 'income',
      'New shares': 'qty',
      'Paid in cash': 'cash_paid',
      'Still unpaid': 'unpaid_income',
    }) || `No fund has income to carry through ${date}.`,
    ...funds.map((it) =>
      describeLeftOut(say.passedOver({ product_id: it.product_id }), it.passed_over_count, it.passed_over),
    ),
    ...stoppedLines(stopped_accounts),
    dry_run && say.dryRunPlan({ plan }),
  ];
}
