import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { isKeyUsed } from '../domain/account/account.js';
import { checkClock } from '../domain/account/clock.js';
import { isLedgerError, keyReused, LedgerError } from '../domain/errors.js';
import { parse } from '../domain/fields.js';
import { groupIdOf } from '../domain/ids.js';
import type { Command } from '../domain/kinds/registry.js';
import { quotedTradeSchema, type QuotedTradeInput } from '../domain/kinds/trade/as-quoted.js';
import { tradeIn } from '../domain/kinds/trade/group.js';
import { tradeKind } from '../domain/kinds/trade/kind.js';
import { quoteTrade, type Quote } from '../domain/kinds/trade/quote.js';
import {
  DEALINGS,
  type Dealing,
  type TradeInput,
  type TradeRequest,
} from '../domain/kinds/trade/requests.js';
import { groupResult, type GroupResult } from '../domain/kinds/trade/result.js';
import { blockedError } from '../domain/risk/suitability.js';
import { callerOf, type Caller } from './caller.js';
import type { LedgerCore } from './core.js';
import { readGroup } from './history.js';
import { afterPlacing } from './placed-orders.js';
import { checkPolicy } from './policy-guard.js';

/** Another request has the key, or the log has not said what became of the append. Retry with the key. */
export const processingSchema = z.object({
  status: z.literal('processing'),
  group_id: z.string(),
  convert_group_id: z.string(),
  client_request_id: z.string(),
});

export interface TradeAnswer {
  readonly result: GroupResult | z.output<typeof processingSchema>;
  /** The key was known, and the result comes from history. */
  readonly replayed: boolean;
}

/** A refusal is a rejection with a `LedgerError`. Calls for one account take effect in the order of the calls. */
export interface Trading {
  /** An immediate trade, at the latest NAVs. With a `quote_hash`, it is made only as quoted, and so is an order. */
  trade(input: QuotedTradeInput, caller?: Partial<Caller>): Promise<TradeAnswer>;
  /** An order, to be priced at its trade date's NAVs. With `applied_at`, that day's cut-off must still be ahead. */
  placeOrder(input: QuotedTradeInput, caller?: Partial<Caller>): Promise<TradeAnswer>;
  /** An order from a distributor's file. Its `applied_at` is honoured until that day is fixed. */
  submitOrder(input: TradeInput, caller?: Partial<Caller>): Promise<TradeAnswer>;
  /** The figures, or the refusal, that the trade would get now. Stores nothing. `sheet` adds the worked sheet. */
  quote(input: TradeInput, dealing?: Dealing, options?: { sheet?: boolean }): Promise<Quote>;
}

/** Runs `work`, or gives undefined if another process is running that group. */
type WithExecutionRight = <Value>(groupId: string, work: () => Promise<Value>) => Promise<Value | undefined>;

const dealingSchema = z.object({ dealing: z.enum(DEALINGS) });

export function createTrading(core: LedgerCore, withExecutionRight: WithExecutionRight): Trading {
  const followUp = afterPlacing(core);

  async function submit(
    input: QuotedTradeInput,
    dealing: Dealing,
    given?: Partial<Caller>,
    late = false,
  ): Promise<TradeAnswer> {
    const request = requestOf(input);
    const caller = callerOf(given);
    const groupId = groupIdOf(request);
    try {
      const run = (): Promise<TradeAnswer> =>
        execute({ type: 'Trade', request, dealing, late, quoteHash: input.quote_hash }, groupId, caller);
      const answer = await withExecutionRight(groupId, run);
      if (answer) return answer;
      // A lock can outlast its trade, as when its holder dies, and a repeat needs none.
      const isRepeat = await core.inspect(request.customer_id, (account) => isKeyUsed(account, groupId));
      return isRepeat ? await run() : processing(request, groupId);
    } catch (error) {
      if (isLedgerError(error, 'OUTCOME_UNKNOWN')) return processing(request, groupId);
      if (!isLedgerError(error, 'LEDGER_UNAVAILABLE') || input.client_request_id === undefined) throw error;
      throw new LedgerError('IDEMPOTENCY_UNAVAILABLE', error.reason, error.details, { cause: error.cause });
    }
  }

  async function execute(
    command: Extract<Command, { type: 'Trade' }>,
    groupId: string,
    caller: Caller,
  ): Promise<TradeAnswer> {
    const { request, dealing } = command;
    const { customer_id } = request;
    const outcome = await core.execute(customer_id, command, caller, groupId);
    const [first] = outcome.events;
    if (first?.type === 'TradeBlocked') throw blockedError(first.data.unsuitability);
    if (first && dealing === 'immediate') return { result: tradeKind.result(outcome), replayed: false };
    if (first)
      return { result: groupResult(groupId, [first, ...(await followUp(outcome, caller))]), replayed: false };

    const history = (await readGroup(core.log, customer_id, groupId, outcome.earlierRevisions)).flatMap(
      (past) => past.events,
    );
    // A blocked attempt used up no key, so a later trade of another type may have it.
    const { placement, asked } = tradeIn(history) ?? {};
    if (placement?.dealing !== dealing || !asked || !isSameRequest(asked, request))
      throw keyReused(request.client_request_id);
    return { result: groupResult(groupId, history), replayed: true };
  }

  return {
    trade: (input, caller) => submit(input, 'immediate', caller),
    placeOrder: (input, caller) => submit(input, 'order', caller),
    submitOrder: (input, caller) => submit(input, 'order', caller, true),
    async quote(input, dealing = 'immediate', { sheet } = {}) {
      const request = requestOf(input);
      parse(dealingSchema, { dealing });
      return core.inspect(request.customer_id, (account, context) => {
        checkPolicy(core.policy, context.catalog);
        checkClock(account, core.now());
        return quoteTrade(account, request, dealing, context, sheet);
      });
    },
  };
}

function requestOf(input: QuotedTradeInput): TradeRequest {
  const request = parse(quotedTradeSchema, input);
  if ('quote_hash' in request) delete request.quote_hash;
  request.client_request_id ??= randomUUID();
  return request as TradeRequest;
}

/** These say what leaving the field out says. */
const SAYS_NOTHING: Readonly<Record<string, string>> = {
  fee_discount: '1.0000',
  on_large_redemption: 'defer',
};

/** Decimals are canonical by now, so equal values are equal text. */
function isSameRequest(a: TradeRequest, b: TradeRequest): boolean {
  const fields = (request: TradeRequest): string =>
    Object.entries(request)
      .filter(([name, value]) => value !== undefined && value !== SAYS_NOTHING[name])
      .map((entry) => entry.join('='))
      .sort()
      .join();
  return fields(a) === fields(b);
}

function processing({ client_request_id }: TradeRequest, groupId: string): TradeAnswer {
  return {
    result: { status: 'processing', group_id: groupId, convert_group_id: groupId, client_request_id },
    replayed: false,
  };
}
