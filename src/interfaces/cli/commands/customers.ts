import type { CustomerItem } from '../../../stores/tables/queries/items.js';
import { defineCommand } from '../define.js';
import { table, type Columns } from '../layout.js';
import { asListing, printListing, type ListingFlags } from '../listing.js';
import { withLedger } from '../session.js';

const COLUMNS: Columns<CustomerItem> = {
  Customer: 'customer_id',
  Name: 'name',
  'Holder type': 'holder_type',
  'Risk level': 'risk_level',
  'Assessed until': 'risk_expires_at',
};

export const command = asListing(
  defineCommand('customers', 'List the customers, or find one by name', 'customers --search 张'),
)
  .option('--search <text>', 'a part of a name, or the start of an id')
  .action(({ search, ...flags }: ListingFlags & { search?: string }) =>
    withLedger((ledger) =>
      printListing(flags, {
        list: (page) => ledger.customers({ search, ...page }),
        describe: (items) => table(items, COLUMNS) || 'No customer matches.',
        async csv() {
          const { customerItemSchema } = await import('../../../stores/tables/queries/items.js');
          return { columns: customerItemSchema.keyof().options };
        },
      }),
    ),
  );
