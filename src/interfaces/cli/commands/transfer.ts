import { Option } from 'commander';
import type { TransferResult } from '../../../domain/kinds/transfer/result.js';
import { defineCommand, DISTRIBUTOR_OPTION } from '../define.js';
import { EXIT } from '../failure.js';
import { terminal } from '../invocation.js';
import { facts, table } from '../layout.js';
import { note, print, type Block } from '../output.js';
import { withLedger } from '../session.js';
import { say } from '../wording.js';

interface Flags extends Pick<TransferResult, 'qty' | 'reason'> {
  readonly from: string;
  readonly to?: string;
  readonly product: string;
  readonly distributor?: string;
  readonly toDistributor?: string;
  readonly freeze?: string;
  readonly key: string;
}

export const command = defineCommand(
  'transfer',
  'Move shares to another customer or distributor, with their dates and cost',
  'transfer --from CUST-1001 --to CUST-1002 --product PROD-110022 --qty 1000 --reason gift --key gift-1',
  'transfer --from CUST-1001 --product PROD-110022 --qty 1000 --reason custody --to-distributor 002 --key move-1',
)
  .requiredOption('--from <customer>', 'whose shares')
  .option('--to <customer>', 'who gets them (for custody, the same customer)')
  .requiredOption('--product <product>', 'the fund')
  .requiredOption('--qty <shares>', 'how many shares')
  .addOption(
    new Option('--reason <reason>', 'custody moves them to another distributor')
      .choices(['inheritance', 'gift', 'court', 'custody'])
      .makeOptionMandatory(),
  )
  .option(...DISTRIBUTOR_OPTION)
  .option('--to-distributor <id>', 'where they go (default: where they are)')
  .option('--freeze <id>', 'for court: the freeze whose shares move')
  .requiredOption('--key <key>', 'the idempotency key: with the same one, they move only once')
  .action(async (flags: Flags) => {
    const request = {
      from_customer_id: flags.from,
      to_customer_id: flags.to,
      product_id: flags.product,
      qty: flags.qty,
      reason: flags.reason,
      distributor_id: flags.distributor,
      to_distributor_id: flags.toDistributor,
      freeze_id: flags.freeze,
      client_request_id: flags.key,
    };
    const { result, replayed } = await withLedger((ledger, caller) => ledger.transfer(request, caller));
    if (result.status === 'in_transit') terminal.exitCode = EXIT.unknown;
    else if (replayed) note(say.repeated());
    print(result, () => describe(result));
  });

function describe(result: TransferResult): Block[] {
  return [
    facts({
      Status: result.status,
      Group: result.transfer_id,
      Key: result.client_request_id,
      From: `${result.from_customer_id} at ${result.distributor_id}`,
      To: `${result.to_customer_id} at ${result.to_distributor_id}`,
      Reason: result.reason,
      Freeze: result.freeze_id,
      Date: result.date,
      Fund: result.product_id,
      Shares: result.qty,
      Cost: result.cost_amount,
    }),
    table(result.lots, {
      Lot: 'lot_id',
      Confirmed: 'confirmed_at',
      Shares: 'qty',
      ...(result.lots.some(({ unlocks_on }) => unlocks_on) && { Unlocks: 'unlocks_on' }),
    }),
    result.status === 'in_transit' && say.inTransit(),
  ];
}
