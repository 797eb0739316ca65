import { z } from 'zod';
import type { Ledger } from '../../create-ledger.js';
import type { Quote } from '../../domain/kinds/trade/quote.js';
import { convertSchema, DEALINGS, redeemSchema, subscribeSchema } from '../../domain/kinds/trade/requests.js';
import { checkTradersTerms } from '../auth/access.js';
import type { AuthContext } from '../auth/context.js';

export const dealingField = z
  .enum(DEALINGS)
  .optional()
  .describe("`immediate` is a trader's default, and for traders only. `order` is a customer's.");

export const quoteRequestSchema = z.discriminatedUnion('trade_type', [
  convertSchema.extend({ dealing: dealingField }),
  subscribeSchema.extend({ dealing: dealingField }),
  redeemSchema.safeExtend({ dealing: dealingField }),
]);

export type QuoteRequest = z.input<typeof quoteRequestSchema>;

export function quoteFor(
  ledger: Ledger,
  auth: AuthContext,
  request: QuoteRequest,
  options?: { sheet?: boolean },
): Promise<Quote> {
  checkTradersTerms(auth, request);
  const { dealing = auth.roles.includes('trader') ? 'immediate' : 'order', ...trade } = request;
  return ledger.quote(trade, dealing, options);
}
