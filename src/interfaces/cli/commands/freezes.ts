import { defineCommand } from '../define.js';
import { freezesTable } from '../freezes-table.js';
import { everyItem } from '../lists.js';
import { print } from '../output.js';
import { withLedger } from '../session.js';

export const command = defineCommand('freezes', "List a customer's freezes", 'freezes CUST-1001')
  .argument('<customer>', 'the customer id')
  .action(async (customerId: string) => {
    const items = await withLedger((ledger) => everyItem((page) => ledger.freezes(customerId, page)));
    print({ items }, () => freezesTable(items) || `No shares of ${customerId} have been frozen.`);
  });
