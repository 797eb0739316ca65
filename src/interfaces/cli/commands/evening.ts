import { defineCommand } from '../define.js';
import { describeEvening } from '../describe-evening.js';
import { print } from '../output.js';
import { withLedger } from '../session.js';

export const command = defineCommand(
  'evening',
  'Show what is done and what is still owed for a trade date',
  'evening',
  'evening --date 2026-03-02',
)
  .option('--date <date>', 'the trade date (default: the last trading day whose cut-off has passed)')
  .action(async ({ date }: { date?: string }) => {
    const evening = await withLedger((ledger) => ledger.evening({ date }));
    print(evening, () => describeEvening(evening));
  });
