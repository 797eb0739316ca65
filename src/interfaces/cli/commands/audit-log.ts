import type { AuditItem } from '../../../stores/tables/queries/items.js';
import { defineCommand } from '../define.js';
import { table, type Columns } from '../layout.js';
import { asListing, printListing, type ListingFlags } from '../listing.js';
import { withLedger } from '../session.js';

type Flags = ListingFlags & Partial<Record<'actor' | 'customer' | 'group' | 'trace' | 'from' | 'to', string>>;

const COLUMNS: Columns<AuditItem> = {
  When: 'at',
  Actor: 'actor',
  Decision: 'decision',
  Customer: 'customer_id',
  Group: 'group_id',
};

export const command = asListing(
  defineCommand(
    'audit-log',
    'List who did what, newest first',
    'audit-log --actor amy --from 2026-03-01',
    'audit-log --customer CUST-1001 --csv > audit-log.csv',
  ),
)
  .option('--actor <name>', 'what one actor did')
  .option('--customer <id>', "about one customer's account")
  .option('--group <id>', 'about one trade')
  .option('--trace <id>', 'from one request')
  .option('--from <date>', 'the first day')
  .option('--to <date>', 'the last day')
  .action(({ actor, customer, group, trace, from, to, ...flags }: Flags) => {
    const filter = { actor, customer_id: customer, group_id: group, trace_id: trace, from, to };
    return withLedger((ledger) =>
      printListing(flags, {
        list: (page) => ledger.auditLog({ ...filter, ...page }),
        describe: (items) => table(items, COLUMNS) || 'No entry matches.',
        async csv() {
          const { auditItemSchema } = await import('../../../stores/tables/queries/items.js');
          return { columns: auditItemSchema.keyof().options };
        },
      }),
    );
  });
