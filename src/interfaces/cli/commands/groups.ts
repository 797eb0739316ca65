import { DIRECT } from '../../../domain/units.js';
import type { GroupFilter } from '../../../stores/tables/queries/filters.js';
import type { GroupItem } from '../../../stores/tables/queries/items.js';
import { defineCommand } from '../define.js';
import { asListing, printListing, type ListingFlags } from '../listing.js';
import { withLedger } from '../session.js';
import { table, type Columns } from '../layout.js';

interface Options extends ListingFlags, Pick<GroupFilter, 'status' | 'from' | 'to'> {
  readonly customer?: string;
  readonly product?: string;
  readonly distributor?: string;
  readonly type?: GroupFilter['trade_type'];
}

export const command = asListing(
  defineCommand(
    'groups',
    'List trades and orders across accounts, newest first',
    'groups --status pending',
    'groups --from 2026-01-01 --to 2026-03-31 --csv > q1.csv',
  ),
)
  .option('--status <status>', 'pending, completed, reversed, blocked, cancelled, failed or expired')
  .option('--customer <id>', "one customer's")
  .option('--product <id>', 'into or out of one fund')
  .option('--distributor <id>', 'at one distributor')
  .option('--type <type>', 'convert, subscribe or redeem')
  .option('--from <date>', 'the first trade date')
  .option('--to <date>', 'the last trade date')
  .action(({ customer, product, distributor, type, status, from, to, ...flags }: Options) => {
    const filter = {
      customer_id: customer,
      product_id: product,
      distributor_id: distributor,
      trade_type: type,
      status,
      from,
      to,
    };
    return withLedger((ledger) =>
      printListing(flags, {
        list: (page) => ledger.groups({ ...filter, ...page }),
        describe: (items) => groupsTable(items) || 'No group matches.',
        csv: async () => (await import('../../responses/trade-csv.js')).GROUPS_CSV,
      }),
    );
  });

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
