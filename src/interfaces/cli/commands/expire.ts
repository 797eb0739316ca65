import { defineCommand, PLAN_OPTION } from '../define.js';
import { EXIT } from '../failure.js';
import { terminal } from '../invocation.js';
import { print } from '../output.js';
import { withLedger } from '../session.js';
import { table } from '../layout.js';
import { stoppedLines } from '../stopped-accounts.js';
import { say } from '../wording.js';

export const command = defineCommand(
  'expire',
  'End the overdue orders that cannot be confirmed, and release their shares',
  'expire --dry-run',
)
  .option(...PLAN_OPTION)
  .option('--dry-run', 'list them and store nothing')
  .action(async ({ plan, dryRun: dry_run }: { plan?: string; dryRun?: boolean }) => {
    const report = await withLedger((ledger, caller) => ledger.expire({ plan, dry_run }, caller));
    const { expired, confirmable, skipped, stopped_accounts } = report;
    const rows = Object.entries({ expired, confirmable }).flatMap(([outcome, orders]) =>
      orders.map((it) => ({ ...it, outcome })),
    );
    print(report, () => [
      table(rows, { Order: 'group_id', 'Trade date': 'trade_date', Outcome: 'outcome' }),
      `Expired: ${expired.length}.`,
      confirmable.length > 0 && say.confirmable({ count: confirmable.length }),
      ...skipped.map((it) => say.skipped({ group_id: it.group_id, cause: it.message_i18n })),
      ...stoppedLines(stopped_accounts),
      report.dry_run && say.dryRunPlan({ plan: report.plan }),
    ]);
    if (skipped.length + stopped_accounts.length > 0) terminal.exitCode = EXIT.refused;
  });
