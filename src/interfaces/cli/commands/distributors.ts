import { defineCommand } from '../define.js';
import { table, yesOrNo } from '../layout.js';
import { everyItem } from '../lists.js';
import { print } from '../output.js';
import { withLedger } from '../session.js';

export const command = defineCommand('distributors', 'List the distributors', 'distributors').action(
  async () => {
    const items = await withLedger((ledger) => everyItem((page) => ledger.distributors(page)));
    print({ items }, () =>
      table(items, {
        Distributor: 'distributor_id',
        Name: 'name',
        Active: (it) => yesOrNo(it.active),
        'Assesses customers': (it) => yesOrNo(it.assesses_customers),
        'Exchange version': 'exchange_version',
      }),
    );
  },
);
