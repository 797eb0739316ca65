import { defineCommand } from '../define.js';
import { table } from '../layout.js';
import { everyItem } from '../lists.js';
import { print } from '../output.js';
import { withLedger } from '../session.js';

export const command = defineCommand(
  'income',
  "List a money fund's published income, newest first",
  'income PROD-000198 --from 2026-03-01',
)
  .argument('<product>', 'the fund')
  .option('--from <date>', 'the first day')
  .option('--to <date>', 'the last day')
  .action(async (productId: string, { from, to }: { from?: string; to?: string }) => {
    const items = await withLedger((ledger) =>
      everyItem((page) => ledger.income(productId, { ...page, from, to })),
    );
    print(
      { items },
      () =>
        table(items, { Date: 'date', 'For 10,000 shares': 'income_per_10000', 'Accrues from': 'from' }) ||
        `${productId} has no income for those days.`,
    );
  });
