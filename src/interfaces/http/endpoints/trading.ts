import { z } from 'zod';
import { LedgerError, validationFailed } from '../../../domain/errors.js';
import { parse } from '../../../domain/fields.js';
import { quotedTradeSchema } from '../../../domain/kinds/trade/as-quoted.js';
import { quoteSchema } from '../../../domain/kinds/trade/quote.js';
import { type Dealing, type TradeInput } from '../../../domain/kinds/trade/requests.js';
import { groupResultSchema } from '../../../domain/kinds/trade/result.js';
import { processingSchema } from '../../../ledger/trading.js';
import { checkTradersTerms } from '../../auth/access.js';
import { ledgerErrorOf } from '../../responses/failures.js';
import { quoteFor, quoteRequestSchema } from '../../responses/quote.js';
import { resultFor } from '../../responses/visible-result.js';
import { endpoint, type Call } from '../endpoint.js';
import { keyed, keyHeader, REPLAYED } from '../idempotency-key.js';
import { Reply } from '../reply.js';
import { errorSchema } from '../schemas/common.js';
import { say } from '../wording.js';

const MAX_BATCH_TRADES = 1000;
const MAX_BATCH_BYTES = 1024 * 1024;

const batchOf = <Trade extends z.ZodType>(trade: Trade): z.ZodObject<{ trades: z.ZodArray<Trade> }> =>
  z.strictObject({ trades: z.array(trade).max(MAX_BATCH_TRADES) });

/** A bad trade is refused on its own, so the batch is checked without looking inside them. */
const uncheckedBatchSchema = batchOf(z.unknown());

const trade = endpoint({
  method: 'post',
  path: '/api/simulate/trade',
  summary: 'Convert, subscribe or redeem at once, at the latest NAVs',
  roles: ['trader'],
  headers: keyHeader,
  body: quotedTradeSchema,
  jobs: 1,
  response: groupResultSchema,
  handle: (call) => submit(call, 'immediate', keyed(call)),
});

const trades = endpoint({
  method: 'post',
  path: '/api/simulate/trades',
  summary: 'Many immediate trades, in order, each on its own',
  roles: ['trader'],
  body: batchOf(quotedTradeSchema),
  maxBodyBytes: MAX_BATCH_BYTES,
  jobs: MAX_BATCH_TRADES,
  response: z.object({
    results: z.array(
      z.object({ status: z.int(), body: z.union([groupResultSchema, processingSchema, errorSchema]) }),
    ),
  }),
  async handle(call) {
    const refuse = (error: unknown): Reply => call.refusals(error, call.caller, 'POST /api/simulate/trades');
    const results: Pick<Reply, 'status' | 'body'>[] = [];
    await call.ledger.services.core.pace(
      batch(call),
      (input) => submit(call, 'immediate', input).catch(refuse),
      {
        onResult: ({ status, body }) => results.push({ status, body }),
      },
    );
    return new Reply(200, { results });
  },
});

const quoteQuerySchema = z.strictObject({
  sheet: z.stringbool().optional().describe('Adds the worked sheet, which shows each step.'),
});

const quote = endpoint({
  method: 'post',
  path: '/api/quotes',
  summary: 'The figures, or the refusal, that a trade would get. Stores nothing',
  roles: ['trader', 'customer'],
  owner: ({ body }) => body.customer_id,
  query: quoteQuerySchema,
  body: quoteRequestSchema,
  jobs: 1,
  response: quoteSchema,
  handle: ({ ledger, auth, query, body }) => quoteFor(ledger, auth, body, parse(quoteQuerySchema, query)),
});

const order = endpoint({
  method: 'post',
  path: '/api/orders',
  summary: "Place an order, to be priced at its trade date's NAVs",
  roles: ['trader', 'customer'],
  owner: ({ body }) => body.customer_id,
  headers: keyHeader,
  body: quotedTradeSchema,
  jobs: 1,
  status: 201,
  response: groupResultSchema,
  handle(call) {
    checkTradersTerms(call.auth, call.body);
    return submit(call, 'order', keyed(call));
  },
});

export const TRADING = [trade, trades, quote, order];

async function submit(
  { ledger, auth, caller, metrics }: Pick<Call, 'ledger' | 'auth' | 'caller' | 'metrics'>,
  dealing: Dealing,
  input: TradeInput,
): Promise<Reply> {
  try {
    const isOrder = dealing === 'order';
    const { result, replayed } = await (isOrder
      ? ledger.placeOrder(input, caller)
      : ledger.trade(input, caller));
    metrics.countTrade(dealing, replayed ? 'replayed' : result.status);
    if (result.status === 'processing') return new Reply(202, result);
    return new Reply(isOrder ? 201 : 200, resultFor(auth, result), replayed ? REPLAYED : undefined);
  } catch (error) {
    metrics.countTrade(dealing, ledgerErrorOf(error).code);
    throw error;
  }
}

function batch({ request, body }: Call<never, unknown, { trades: unknown }>): TradeInput[] {
  if (request.headers['idempotency-key'] !== undefined) {
    const message = say.keyForBatch();
    throw validationFailed({ field: 'Idempotency-Key', message });
  }
  if (Array.isArray(body.trades) && body.trades.length > MAX_BATCH_TRADES) {
    throw new LedgerError('TOO_LARGE', say.batchTooLarge({ limit: MAX_BATCH_TRADES }));
  }
  return parse(uncheckedBatchSchema, body).trades as TradeInput[];
}
