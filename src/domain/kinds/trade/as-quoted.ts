import { z } from 'zod';
import type { Account } from '../../account/account.js';
import type { Context } from '../../account/context.js';
import { LedgerError } from '../../errors.js';
import { decideTrade } from './place.js';
import { quoteHashField } from './quote-hash.js';
import { say } from './quote-wording.js';
import { quoteTrade } from './quote.js';
import { convertSchema, redeemSchema, subscribeSchema, tradeSchema } from './requests.js';

const condition = {
  quote_hash: quoteHashField
    .optional()
    .describe(
      'From a quote. Unless that quote still holds, the answer is `QUOTE_CHANGED` and nothing is stored.',
    ),
};

/** What a caller may send. The hash is a condition and no part of the request, so no event holds it. */
export const quotedTradeSchema = z.discriminatedUnion(
  'trade_type',
  [convertSchema.extend(condition), subscribeSchema.extend(condition), redeemSchema.safeExtend(condition)],
  { error: tradeSchema.def.error as z.core.$ZodErrorMap },
);

export type QuotedTradeInput = z.input<typeof quotedTradeSchema>;

type Decide = typeof decideTrade;

/** A repeat, a block and any other refusal come first, just as they would without a quote. */
export function decideAsQuoted(
  account: Account,
  command: Parameters<Decide>[1] & { readonly quoteHash?: string },
  context: Context,
): ReturnType<Decide> {
  const events = decideTrade(account, command, context);
  const { request, dealing, quoteHash } = command;
  if (quoteHash === undefined || events.length === 0 || events[0]?.type === 'TradeBlocked') return events;
  const { quote_hash, trade_date } = quoteTrade(account, request, dealing, context);
  if (quote_hash === quoteHash) return events;
  const reason = dealing === 'order' ? say.termsChanged({ trade_date }) : say.figuresChanged();
  throw new LedgerError('QUOTE_CHANGED', reason);
}
