import { randomUUID } from 'node:crypto';
import type { Command } from 'commander';
import type { TradeInput } from '../../domain/kinds/trade/requests.js';
import { describeResult } from './describe-result.js';
import { adviseOnRerun, EXIT } from './failure.js';
import { note, print } from './output.js';
import { withLedger } from './session.js';

interface TradeFlags {
  readonly customer: string;
  readonly key?: string;
  readonly quote?: boolean;
  readonly order?: boolean;
}

type Terms<Input> = Input extends unknown ? Omit<Input, 'customer_id' | 'client_request_id'> : never;

export const DISCOUNT_OPTION = [
  '--fee-discount <ratio>',
  'multiplies the subscription rates: 0 to 1',
] as const;

/** Adds what the three kinds of trade share. `termsOf` gives the rest of the request from the flags. */
export function asTrade<Flags>(command: Command, termsOf: (flags: Flags) => Terms<TradeInput>): Command {
  return command
    .requiredOption('--customer <id>', 'whose account')
    .option('--key <key>', 'the idempotency key (client_request_id): with the same one, it trades only once')
    .option('--quote', 'show the figures and store nothing')
    .option('--order', 'place an order, priced at NAVs that are not known yet')
    .action((flags: Flags & TradeFlags) => {
      const client_request_id = flags.key ?? randomUUID();
      const input = { customer_id: flags.customer, ...termsOf(flags), client_request_id };
      return flags.quote ? quote(input, flags) : trade(input, flags);
    });
}

async function quote(input: TradeInput, { order }: TradeFlags): Promise<void> {
  const figures = await withLedger((ledger) => ledger.quote(input, order ? 'order' : 'immediate'));
  print(figures, () => describeResult(figures));
}

async function trade(input: TradeInput, { order }: TradeFlags): Promise<void> {
  const { result, replayed } = await withLedger((ledger, caller) =>
    order ? ledger.placeOrder(input, caller) : ledger.trade(input, caller),
  );
  adviseOnRerun(`Run it again only with --key ${result.client_request_id}, or it will trade twice.`);
  if (result.status === 'processing') {
    process.exitCode = EXIT.unknown;
    print(
      result,
      () => `The outcome is not known yet. Run the same command with --key ${result.client_request_id}`,
    );
    return;
  }
  if (replayed) note('This key was used before. Nothing new was stored, and this is its result.');
  print(result, () => describeResult(result));
}
