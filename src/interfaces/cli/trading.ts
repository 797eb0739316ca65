import { randomUUID } from 'node:crypto';
import type { Command } from 'commander';
import type { AssembledLedger } from '../../create-ledger.js';
import type { TradeInput, TradeRequest } from '../../domain/kinds/trade/requests.js';
import { reasonOf } from '../../messages/failure.js';
import { checkDealingIsChosen, dealingOf, immediateOption, type DealingFlags } from './dealing.js';
import { DISTRIBUTOR_OPTION } from './define.js';
import { describeResult } from './describe-result.js';
import { EXIT } from './failure.js';
import { invocation, terminal } from './invocation.js';
import { note, print } from './output.js';
import { withLedger } from './session.js';
import { say } from './wording.js';

interface TradeFlags extends DealingFlags {
  readonly customer: string;
  readonly key?: string;
  readonly quote?: boolean;
  readonly quoteHash?: string;
  readonly distributor?: string;
  readonly appliedAt?: string;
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
    .option(...DISTRIBUTOR_OPTION)
    .option('--key <key>', 'the idempotency key (client_request_id): with the same one, it trades only once')
    .option('--quote', 'show the figures and store nothing')
    .option('--quote-hash <hash>', 'trade only if the quote that gave this hash still holds')
    .option('--order', 'place an order, priced at NAVs that are not known yet')
    .addOption(immediateOption())
    .option('--applied-at <time>', 'when the distributor took the order; after the cut-off, use submit')
    .action((flags: Flags & TradeFlags) => {
      const client_request_id = flags.key ?? randomUUID();
      const { customer: customer_id, distributor: distributor_id, appliedAt: applied_at } = flags;
      const input = { customer_id, distributor_id, applied_at, ...termsOf(flags), client_request_id };
      return flags.quote ? quote(input, flags) : trade(input, flags);
    });
}

/** A quote stores nothing, so leaving out `--order` gets only a warning. */
async function quote(input: TradeInput, flags: TradeFlags): Promise<void> {
  const figures = await withLedger(async (ledger) => {
    const quoted = await ledger.quote(input, dealingOf(flags));
    await checkDealingIsChosen(ledger, flags, [input]).catch((error: unknown) =>
      note(say.immediateQuote({ cause: reasonOf(error) })),
    );
    return quoted;
  });
  print(figures, () => describeResult(figures));
}

async function trade(input: TradeInput, flags: TradeFlags): Promise<void> {
  const { result, replayed } = await withLedger(async (ledger, caller) => {
    await checkDealingIsChosen(ledger, flags, [input]).catch(async (error: unknown) => {
      if (!(await isRepeat(ledger, input))) throw error;
    });
    const asQuoted = { ...input, quote_hash: flags.quoteHash };
    return flags.order ? ledger.placeOrder(asQuoted, caller) : ledger.trade(asQuoted, caller);
  });
  invocation.rerunAdvice = say.tradeRerun({ key: result.client_request_id });
  if (result.status === 'processing') {
    terminal.exitCode = EXIT.unknown;
    print(result, () => say.outcomeUnknown({ key: result.client_request_id }));
    return;
  }
  if (replayed) note(say.repeated());
  print(result, () => describeResult(result));
}

/** A trade that is stored must not look refused because its fund has taken a first order since. */
async function isRepeat(ledger: AssembledLedger, input: TradeInput): Promise<boolean> {
  const { isKeyUsed } = await import('../../domain/account/account.js');
  const { parse } = await import('../../domain/fields.js');
  const { groupIdOf } = await import('../../domain/ids.js');
  const { tradeSchema } = await import('../../domain/kinds/trade/requests.js');
  const request = parse(tradeSchema, input) as TradeRequest;
  return ledger.services.core.inspect(request.customer_id, (account) =>
    isKeyUsed(account, groupIdOf(request)),
  );
}
