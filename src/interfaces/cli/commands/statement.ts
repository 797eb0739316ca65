import { Option } from 'commander';
import { DIRECT } from '../../../domain/units.js';
import type { Statement } from '../../../features/books/schemas.js';
import { defineCommand } from '../define.js';
import { facts, table } from '../layout.js';
import { print, printStream } from '../output.js';
import { withLedger } from '../session.js';

export const command = defineCommand(
  'statement',
  "Show a customer's shares at the start and end of a period, and every movement between",
  'statement CUST-1001 --from 2026-01-01 --to 2026-03-31',
)
  .argument('<customer>', 'the customer id')
  .requiredOption('--from <date>', 'the first day')
  .requiredOption('--to <date>', 'the last day')
  .addOption(new Option('--csv', 'the movements, as CSV for Excel').conflicts('json'))
  .action(async (customerId: string, { from, to, csv }: { from: string; to: string; csv?: boolean }) => {
    const statement = await withLedger((ledger) => ledger.statement(customerId, { from, to }));
    if (!csv) return print(statement, () => describe(statement));
    const { csvLines } = await import('../../responses/csv-output.js');
    const { STATEMENT_CSV } = await import('../../responses/books-csv.js');
    await printStream(csvLines(STATEMENT_CSV.columns, statement.items));
  });

function describe({ customer_id, name, from, to, opening, closing, items }: Statement): string[] {
  return [
    facts({ Customer: customer_id, Name: name, From: from, To: to }),
    table(opening, { Opening: 'product_id', Shares: 'qty' }) || 'No shares were held at the start.',
    table(items, {
      Date: 'date',
      Kind: 'kind',
      Fund: 'product_id',
      ...(items.some(({ distributor_id }) => distributor_id !== DIRECT) && { Distributor: 'distributor_id' }),
      Shares: 'qty',
      NAV: 'nav',
      Amount: 'amount',
      Fee: 'fee',
      Cash: 'cash',
      Balance: 'balance_qty',
      Group: 'group_id',
    }) || 'Nothing moved in this period.',
    table(closing, { Closing: 'product_id', Shares: 'qty' }) || 'No shares were held at the end.',
  ];
}
