import { Option } from 'commander';
import type { Settlement } from '../../../features/books/schemas.js';
import { defineCommand } from '../define.js';
import { table } from '../layout.js';
import { note, print, printStream } from '../output.js';
import { describePending } from '../pending-orders.js';
import { withProgress } from '../progress.js';
import { withLedger } from '../session.js';
import { sourceOption, type Sourced } from '../source.js';

const SUMS = { Receivable: 'receivable', Payable: 'payable', Net: 'net' } as const;

export const command = defineCommand(
  'settlement',
  'Show what each fund receives and pays on a value date',
  'settlement --date 2026-03-05',
)
  .requiredOption('--date <date>', 'the value date')
  .addOption(sourceOption())
  .addOption(new Option('--csv', 'the lines, as CSV for Excel').conflicts('json'))
  .action(async ({ date, source, csv }: { date: string; csv?: boolean } & Sourced) => {
    const settlement = await withLedger((ledger) =>
      withProgress('Reading', (onProgress) => ledger.settlement({ date, source }, { onProgress })),
    );
    const pending = describePending(settlement.pending_orders);
    if (!csv) return print(settlement, () => [...describe(settlement), pending]);
    const { csvLines } = await import('../../responses/csv-output.js');
    const { SETTLEMENT_CSV } = await import('../../responses/books-csv.js');
    await printStream(csvLines(SETTLEMENT_CSV.columns, SETTLEMENT_CSV.rowsIn(settlement)));
    if (pending) note(pending);
  });

function describe({ date, items }: Settlement): string[] {
  if (items.length === 0) return [`Nothing settles on ${date}.`];
  const lines = items.flatMap(({ product_id, lines }) => lines.map((line) => ({ product_id, ...line })));
  return [
    `Value date ${date}`,
    table(items, { Fund: 'product_id', ...SUMS }),
    table(lines, { Fund: 'product_id', Distributor: 'distributor_id', Kind: 'kind', ...SUMS }),
  ];
}
