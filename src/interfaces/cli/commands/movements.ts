import type { MovementFilter } from '../../../stores/tables/queries/filters.js';
import type { MovementItem } from '../../../stores/tables/queries/items.js';
import { defineCommand } from '../define.js';
import { table, type Columns } from '../layout.js';
import { asListing, printListing, type ListingFlags } from '../listing.js';
import { withLedger } from '../session.js';

interface Flags extends ListingFlags, Pick<MovementFilter, 'kind' | 'from' | 'to'> {
  readonly customer?: string;
  readonly product?: string;
  readonly distributor?: string;
}

const COLUMNS: Columns<MovementItem> = {
  Group: 'group_id',
  Date: 'date',
  Kind: 'kind',
  Customer: 'customer_id',
  Fund: 'product_id',
  Distributor: 'distributor_id',
  Shares: 'qty',
  Cash: 'cash',
  Fee: 'fee',
};

export const command = asListing(
  defineCommand(
    'movements',
    'List the movements that are not trades, newest first',
    'movements --customer CUST-1001',
    'movements --kind dividend --product PROD-110022 --from 2026-03-02 --csv > dividends.csv',
  ),
)
  .option('--kind <kind>', 'dividend, split, income, transfer_in, transfer_out, reversal or adjustment')
  .option('--customer <id>', "one customer's")
  .option('--product <id>', 'in one fund')
  .option('--distributor <id>', 'at one distributor')
  .option('--from <date>', 'the first day')
  .option('--to <date>', 'the last day')
  .action(({ customer, product, distributor, kind, from, to, ...flags }: Flags) => {
    const filter = {
      customer_id: customer,
      product_id: product,
      distributor_id: distributor,
      kind,
      from,
      to,
    };
    return withLedger((ledger) =>
      printListing(flags, {
        list: (page) => ledger.movements({ ...filter, ...page }),
        describe: (items) => table(items, COLUMNS) || 'No movement matches.',
        async csv() {
          const { movementItemSchema } = await import('../../../stores/tables/queries/items.js');
          return { columns: movementItemSchema.keyof().options };
        },
      }),
    );
  });
