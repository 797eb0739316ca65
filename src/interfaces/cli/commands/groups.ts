import { Option } from 'commander';
import type { Ledger } from '../../../create-ledger.js';
import { DIRECT } from '../../../domain/units.js';
import type { GroupFilter } from '../../../stores/tables/queries/filters.js';
import type { GroupItem } from '../../../stores/tables/queries/items.js';
import { defineCommand } from '../define.js';
import { print, printStream } from '../output.js';
import { withLedger } from '../session.js';
import { table, type Columns } from '../layout.js';

interface Options extends Pick<GroupFilter, 'status' | 'from' | 'to' | 'limit' | 'cursor'> {
  readonly customer?: string;
  readonly product?: string;
  readonly distributor?: string;
  readonly type?: GroupFilter['trade_type'];
  readonly csv?: boolean;
}

export const command = defineCommand(
  'groups',
  'List trades and orders across accounts, newest first',
  'groups --status pending',
  'groups --from 2026-01-01 --to 2026-03-31 --csv > q1.csv',
)
  .option('--status <status>', 'pending, completed, reversed, blocked, cancelled, failed or expired')
  .option('--customer <id>', "one customer's")
  .option('--product <id>', 'into or out of one fund')
  .option('--distributor <id>', 'at one distributor')
  .option('--type <type>', 'convert, subscribe or redeem')
  .option('--from <date>', 'the first trade date')
  .option('--to <date>', 'the last trade date')
  .option('--limit <count>', 'the size of a page, up to 1000 (default: 100)')
  .option('--cursor <cursor>', 'the page after an earlier one')
  .addOption(new Option('--csv', 'every match, as CSV for Excel').conflicts(['json', 'limit', 'cursor']))
  .action(({ customer, product, distributor, type, status, from, to, limit, cursor, csv }: Options) =>
    withLedger(async (ledger) => {
      const filter = {
        customer_id: customer,
        product_id: product,
        distributor_id: distributor,
        trade_type: type,
        status,
        from,
        to,
      };
      if (csv) return printCsv(ledger, filter);
      const page = await ledger.groups({ ...filter, limit, cursor });
      print(page, () => [
        page.items.length === 0 ? 'No group matches.' : groupsTable(page.items),
        page.next !== null && `There are more: use --csv for all, or add --cursor ${page.next}`,
      ]);
    }),
  );

async function printCsv(ledger: Ledger, filter: GroupFilter): Promise<void> {
  const { csvLines } = await import('../../responses/csv-output.js');
  const { allItems } = await import('../../../domain/paging.js');
  const { GROUPS_CSV } = await import('../../responses/trade-csv.js');
  // A refusal must come before the header, or it would leave what looks like an empty list.
  await ledger.groups({ ...filter, limit: 1 });
  const groups = allItems((page) => ledger.groups({ ...filter, ...page }));
  await printStream(csvLines(GROUPS_CSV.columns, groups, GROUPS_CSV.rowOf));
}

function groupsTable(groups: GroupItem[]): string {
  const forced: Columns<GroupItem> = {
    'Forced shares': (it) => it.forced_redeem?.qty,
    'Forced amount': (it) => it.forced_redeem?.out_amount,
  };
  return table(groups, {
    Group: 'group_id',
    ...(groups.some((it) => it.distributor_id !== DIRECT) && { Distributor: 'distributor_id' }),
    'Trade date': 'trade_date',
    Status: 'status',
    From: 'from_product_id',
    To: 'to_product_id',
    'Shares out': (it) => it.out_qty ?? it.requested_qty,
    Amount: (it) => it.out_amount ?? it.requested_amount,
    'Shares in': 'in_qty',
    ...(groups.some((it) => it.forced_redeem) && forced),
    ...(groups.some((it) => it.deferred_from) && { 'Deferred from': 'deferred_from' }),
  });
}
