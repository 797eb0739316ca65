import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { isKeyUsed } from '../domain/account/account.js';
import { checkClock } from '../domain/account/clock.js';
import { isLedgerError, keyReused, LedgerError } from '../domain/errors.js';
import { parse } from '../domain/fields.js';
import { groupIdOf } from '../domain/ids.js';
import { tradeIn } from '../domain/kinds/trade/group.js';
import { tradeKind } from '../domain/kinds/trade/kind.js';
import { quoteTrade, type Quote } from '../domain/kinds/trade/quote.js';
import {
  DEALINGS,
  tradeSchema,
  type Dealing,
  type TradeInput,
  type TradeRequest,
} from '../domain/kinds/trade/requests.js';
import { groupResult, type GroupResult } from '../domain/kinds/trade/result.js';
import { blockedError } from '../domain/risk/suitability.js';
import { callerOf, type Caller } from './caller.js';
import type { LedgerCore } from './core.js';
import { readGroup } from './history.js';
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
  /** An immediate trade, at the latest NAVs. */
  trade(input: TradeInput, caller?: Partial<Caller>): Promise<TradeAnswer>;
  /** An order, to be priced at its trade date's NAVs. */
  placeOrder(input: TradeInput, caller?: Partial<Caller>): Promise<TradeAnswer>;
  /** The figures, or the refusal, that the trade would get now. Stores nothing. */
  quote(input: TradeInput, dealing?: Dealing): Promise<Quote>;
}

/** Runs `work`, or gives undefined if another process is running that group. */
type WithExecutionRight = <Value>(groupId: string, work: () => Promise<Value>) => Promise<Value | undefined>;

const dealingSchema = z.object({ dealing: z.enum(DEALINGS) });

export function createTrading(core: LedgerCore, withExecutionRight: WithExecutionRight): Trading {
  async function submit(input: TradeInput, dealing: Dealing, given?: Partial<Caller>): Promise<TradeAnswer> {
    const request = requestOf(input);
    const caller = callerOf(given);
    const groupId = groupIdOf(request);
    try {
      const run = (): Promise<TradeAnswer> => execute(request, dealing, groupId, caller);
      const answer = await withExecutionRight(groupId, run);
      if (answer) return answer;
      // A lock can outlast its trade, as when its holder dies, and a repeat needs none.
      const isRepeat = await core.inspect(request.customer_id, (account) => isKeyUsed(account, groupId));
      return isRepeat ? await run() : processing(request, groupId);
    } catch (error) {
      if (isLedgerError(error, 'OUTCOME_UNKNOWN')) return processing(request, groupId);
      if (!isLedgerError(error, 'LEDGER_UNAVAILABLE') || input.client_request_id === undefined) throw error;
      throw new LedgerError('IDEMPOTENCY_UNAVAILABLE', error.message, error.details, { cause: error.cause });
    }
  }

  async function execute(
    request: TradeRequest,
    dealing: Dealing,
    groupId: string,
    caller: Caller,
  ): Promise<TradeAnswer> {
    const { customer_id } = request;
    const outcome = await core.execute(customer_id, { type: 'Trade', request, dealing }, caller, groupId);
    const [first] = outcome.events;
    if (first?.type === 'TradeBlocked') throw blockedError(first.data.unsuitability);
    if (first) return { result: tradeKind.result(outcome), replayed: false };

    const history = (await readGroup(core.log, customer_id, groupId, outcome.earlierRevisions)).flatMap(
      (past) => past.events,
    );
    const placement = tradeIn(history)?.placement;
    if (placement?.dealing !== dealing || !isSameRequest(placement.request, request))
      throw keyReused(request.client_request_id);
    return { result: groupResult(groupId, history), replayed: true };
  }

  return {
    trade: (input, caller) => submit(input, 'immediate', caller),
    placeOrder: (input, caller) => submit(input, 'order', caller),
    async quote(input, dealing = 'immediate') {
      const request = requestOf(input);
      parse(dealingSchema, { dealing });
      const quote = await core.inspect(request.customer_id, (account, context) => {
        checkPolicy(core.policy, context.catalog);
        checkClock(account, core.now());
        return quoteTrade(account, request, dealing, context);
      });
      // The policy limits a trade's lots, but not those of a forced redemption, which may outgrow an append.
      if (dealing === 'immediate' && quote.forced_redeem) {
        await core.dryRun(request.customer_id, callerOf(), (attempt) =>
          attempt({ type: 'Trade', request, dealing }, groupIdOf(request)),
        );
      }
      return quote;
    },
  };
}

function requestOf(input: TradeInput): TradeRequest {
  const request = parse(tradeSchema, input);
  request.client_request_id ??= randomUUID();
  return request as TradeRequest;
}

/** Decimals are canonical by now, so equal values are equal text. A discount of 1 is no discount. */
function isSameRequest(a: TradeRequest, b: TradeRequest): boolean {
  const fields = (request: TradeRequest): string =>
    Object.entries(request)
      .filter(([name, value]) => value !== undefined && !(name === 'fee_discount' && value === '1.0000'))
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
