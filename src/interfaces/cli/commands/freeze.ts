import { randomUUID } from 'node:crypto';
import { isLedgerError } from '../../../domain/errors.js';
import { defineCommand, DISTRIBUTOR_OPTION } from '../define.js';
import { freezesTable } from '../freezes-table.js';
import { invocation } from '../invocation.js';
import { note, print } from '../output.js';
import { withLedger } from '../session.js';
import { say } from '../wording.js';

interface Flags {
  readonly customer: string;
  readonly product: string;
  readonly qty: string;
  readonly reason: string;
  readonly distributor?: string;
  readonly endsOn?: string;
  readonly overrideOrders?: boolean;
  readonly key?: string;
}

export const command = defineCommand(
  'freeze',
  'Freeze shares of one holding, so that they cannot be sold',
  'freeze --customer CUST-1001 --product PROD-110022 --qty 1000 --reason "Court order 17" --key court-17',
)
  .requiredOption('--customer <id>', 'whose account')
  .requiredOption('--product <product>', 'the fund')
  .requiredOption('--qty <shares>', 'how many shares')
  .requiredOption('--reason <text>', 'why; the customer is not shown it')
  .option(...DISTRIBUTOR_OPTION)
  .option('--ends-on <date>', 'its last day (default: until it is released)')
  .option('--override-orders', 'also take shares that orders have reserved; the newest orders then fail')
  .option('--key <key>', 'the idempotency key: with the same one, it freezes only once')
  .action(async ({ customer, qty, reason, key = randomUUID(), ...flags }: Flags) => {
    const request = {
      product_id: flags.product,
      distributor_id: flags.distributor,
      qty,
      reason,
      ends_on: flags.endsOn,
      override_orders: flags.overrideOrders,
      client_request_id: key,
    };
    const advice = say.freezeRerun({ key });
    invocation.rerunAdvice = advice;
    try {
      const freeze = await withLedger((ledger, caller) => ledger.freeze(customer, request, caller));
      print(freeze, () => freezesTable([freeze]));
    } catch (error) {
      if (isLedgerError(error, 'OUTCOME_UNKNOWN')) note(advice);
      throw error;
    }
  });
