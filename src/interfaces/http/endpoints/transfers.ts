import { transferSchema } from '../../../domain/kinds/transfer/events.js';
import { transferResultSchema } from '../../../domain/kinds/transfer/result.js';
import { endpoint } from '../endpoint.js';
import { keyed, keyHeader, REPLAYED } from '../idempotency-key.js';
import { Reply } from '../reply.js';

export const TRANSFERS = [
  endpoint({
    method: 'post',
    path: '/api/transfers',
    summary: 'Move shares to another customer or distributor. While they are in transit, 202',
    roles: ['ops'],
    headers: keyHeader,
    body: transferSchema,
    response: transferResultSchema,
    unfinished: transferResultSchema,
    async handle(call) {
      const { result, replayed } = await call.ledger.transfer(keyed(call), call.caller);
      if (result.status === 'in_transit') return new Reply(202, result);
      return new Reply(200, result, replayed ? REPLAYED : undefined);
    },
  }),
];
