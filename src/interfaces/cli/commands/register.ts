import { Option } from 'commander';
import type { Register, RegisterQuery } from '../../../features/books/schemas.js';
import { defineCommand } from '../define.js';
import { invocation } from '../invocation.js';
import { facts, table } from '../layout.js';
import { everyItem } from '../lists.js';
import { print, printStream } from '../output.js';
import { withProgress } from '../progress.js';
import { withLedger } from '../session.js';
import { sourceOption, type Sourced } from '../source.js';

type Pages = (page: Pick<RegisterQuery, 'cursor' | 'limit'>) => Promise<Register>;

export const command = defineCommand(
  'register',
  'Show who holds a fund',
  'register PROD-110022',
  'register PROD-110022 --as-of 2026-06-30 --csv > holders.csv',
)
  .argument('<product>', 'the product id')
  .option('--as-of <date>', 'at the end of that day')
  .addOption(sourceOption())
  .addOption(new Option('--csv', 'every holding, as CSV for Excel').conflicts('json'))
  .action((productId: string, { asOf: as_of, source, csv }: { asOf?: string; csv?: boolean } & Sourced) =>
    withLedger(async (ledger) => {
      const first = await withProgress('Reading', (onProgress) =>
        ledger.register(productId, { as_of, source }, { onProgress }),
      );
      const pages: Pages = async (page) =>
        page.cursor === undefined ? first : ledger.register(productId, { as_of, source, ...page });
      if (csv) return printCsv(pages);
      const whole = invocation.isJson && { items: await everyItem(pages), next: null };
      print({ ...first, ...whole }, () => describe(first));
    }),
  );

async function printCsv(pages: Pages): Promise<void> {
  const { allItems } = await import('../../../domain/paging.js');
  const { csvLines } = await import('../../responses/csv-output.js');
  const { REGISTER_CSV } = await import('../../responses/books-csv.js');
  const rows = allItems(async (query) => {
    const page = await pages(query);
    return { items: REGISTER_CSV.rowsIn(page), next: page.next };
  });
  await printStream(csvLines(REGISTER_CSV.columns, rows));
}

function describe(register: Register): (string | false)[] {
  const { items, holding_count, in_transit_qty } = register;
  return [
    facts({
      Fund: register.product_id,
      'As of': register.as_of ?? 'now',
      Shares: register.total_qty,
      'Of them in transit': in_transit_qty === '0.00' ? undefined : in_transit_qty,
      Holders: register.holder_count,
      Institutions: `${register.institution_qty} shares, ${register.institution_ratio} of the fund`,
    }),
    table(register.largest_holders, {
      Largest: 'customer_id',
      Type: 'holder_type',
      Shares: 'qty',
      'Of the fund': 'ratio',
    }),
    table(items, { Customer: 'customer_id', Distributor: 'distributor_id', Shares: 'qty' }),
    items.length < holding_count &&
      `These are the first ${items.length} of ${holding_count} holdings. Use --csv or --json for all.`,
  ];
}
