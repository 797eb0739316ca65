import { hash } from 'node:crypto';
import { z } from 'zod';
import { issueText } from '../../issues.js';
import type { CompletedEvent } from './events.js';
import type { Trade } from './group.js';
import { say } from './quote-wording.js';
import { fieldsOf, type Readable } from './result.js';

const DIGITS = 32;

export const quoteHashField = z
  .string()
  .regex(new RegExp(`^[0-9a-f]{${DIGITS}}$`), issueText(say.notAHash()));

/** Stands for all that a quote promises. It is never stored, so what it covers may change with any release. */
export function quoteHashOf(trade: Trade): string {
  const promised = trade.placement.dealing === 'order' ? termsOfOrder(trade) : fieldsOf(trade);
  return hash('sha256', JSON.stringify(promised)).slice(0, DIGITS);
}

/** An order's amounts are estimates, which a new NAV may move. Its dates, shares and fee rates are not. */
function termsOfOrder(trade: Trade): unknown[] {
  const { client_request_id: _, ...request } = trade.placement.request;
  const done: Readable<CompletedEvent['data']> | undefined = trade.completed?.data;
  return [
    request,
    [trade.placement.trade_date, trade.confirmedAt, trade.unlocksOn],
    trade.debits.map(({ lots }) => lots.map(({ qty, fee_rate }) => [qty, fee_rate])),
    [done?.subscription, done?.out_subscription, done?.in_subscription, done?.diff_fee_mode],
  ];
}
