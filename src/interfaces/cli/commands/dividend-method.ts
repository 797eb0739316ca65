import { Option } from 'commander';
import type { DividendMethod } from '../../../domain/catalog/events.js';
import { defineCommand, DISTRIBUTOR_OPTION } from '../define.js';
import { print } from '../output.js';
import { withLedger } from '../session.js';

interface Flags {
  readonly customer: string;
  readonly product: string;
  readonly method: DividendMethod;
  readonly distributor?: string;
}

export const command = defineCommand(
  'dividend-method',
  "Choose whether a holding's dividends are paid in cash or reinvested",
  'dividend-method --customer CUST-1001 --product PROD-110022 --method reinvest',
)
  .requiredOption('--customer <id>', 'whose account')
  .requiredOption('--product <product>', 'the fund')
  .addOption(
    new Option('--method <method>', 'for the dividends that go ex after today')
      .choices(['cash', 'reinvest'])
      .makeOptionMandatory(),
  )
  .option(...DISTRIBUTOR_OPTION)
  .action(async ({ customer, product: product_id, method, distributor: distributor_id }: Flags) => {
    const choice = await withLedger((ledger, caller) =>
      ledger.setDividendMethod(customer, { product_id, distributor_id, method }, caller),
    );
    const fate = method === 'cash' ? 'paid in cash' : 'reinvested';
    print(
      choice,
      () =>
        `From tomorrow, ${customer}'s dividends of ${product_id} at ${choice.distributor_id} are ${fate}.`,
    );
  });
