import { addDays } from '../../src/domain/dates.js';
import { idOfTransfer } from '../../src/domain/kinds/transfer/decide.js';
import { transferSchema, type TransferInput } from '../../src/domain/kinds/transfer/events.js';
import { CALLER, type TestLedger } from '../support/ledger.js';

/** Stores a transfer's debit alone, as a crash would leave it. */
export async function sendOnly(ledger: TestLedger, input: TransferInput) {
  const request = transferSchema.parse(input);
  const command = { type: 'TransferOut', request } as const;
  await ledger.parts.core.execute(request.from_customer_id, command, CALLER, idOfTransfer(request));
}

export const daysFrom = (first: string, count: number) =>
  Array.from({ length: count }, (_, index) => addDays(first, index));

/** Every line that settles in these days, as `date fund kind receivable payable`. */
export async function linesFrom(ledger: TestLedger, first: string, days = 12) {
  const all: string[] = [];
  for (const date of daysFrom(first, days)) {
    for (const { product_id, lines } of (await ledger.settlement({ date })).items)
      all.push(...lines.map((it) => `${date} ${product_id} ${it.kind} ${it.receivable} ${it.payable}`));
  }
  return all;
}

/** A statement's items, as `date kind fund qty cash fee`. */
export async function itemsOf(
  ledger: TestLedger,
  customerId: string,
  from = '2026-03-02',
  to = '2026-03-31',
) {
  const { items } = await ledger.statement(customerId, { from, to });
  return items.map((it) => `${it.date} ${it.kind} ${it.product_id} ${it.qty} ${it.cash} ${it.fee}`);
}
