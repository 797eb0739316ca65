import type { Posting } from '../../domain/account/postings.js';
import { addDays } from '../../domain/dates.js';
import { addTo, centsOf, centsText, unitsOf } from '../../domain/decimal.js';
import { LedgerError } from '../../domain/errors.js';
import { parse } from '../../domain/fields.js';
import { compareText } from '../../domain/sorted.js';
import { DatedPostings } from '../../domain/views/early-lots.js';
import { isConversion } from '../../domain/views/posting-sums.js';
import type { Bookmarks } from '../../ledger/bookmarks/bookmarks.js';
import type { Abortable } from '../../process/abortable.js';
import { periodSchema, type Period } from '../audit/schemas.js';
import type { Statement, StatementItem } from './schemas.js';
import { say } from './wording.js';

const MAX_ITEMS = 250_000;

/** An item whose figures are still being added up, in cents. */
interface Movement extends Omit<StatementItem, 'qty' | 'cash' | 'fee' | 'amount' | 'balance_qty'> {
  qty: bigint;
  cash: bigint;
  fee: bigint;
  amount: bigint | null;
}

/** From the account's own stream, so it costs the same however many other accounts there are. */
export async function statement(
  bookmarks: Bookmarks,
  customerId: string,
  input: Period,
  options: Abortable,
): Promise<Statement> {
  const period = parse(periodSchema, input);
  const account = await bookmarks.outlineOf(customerId);
  const days = { after: addDays(period.from, -1), through: period.to };
  const { saved, decisions } = await bookmarks.excerptOf(account, 'holdings', days, options);
  const balances = new Map<string, bigint>();
  for (const { productId, qty } of saved?.tallies ?? []) addTo(balances, productId, centsOf(qty));
  const movements = new Movements();
  const postings = new DatedPostings((posting) => {
    if (posting.date < period.from) addTo(balances, posting.productId, unitsOf(posting.qty));
    else if (posting.date <= period.to) movements.add(posting);
  });
  for await (const decision of decisions) postings.add(decision);
  postings.finish();

  const opening = heldIn(balances);
  const items = movements.inOrder().map((movement) => ({
    ...movement,
    qty: centsText(movement.qty),
    cash: centsText(movement.cash),
    fee: centsText(movement.fee),
    amount: movement.amount === null ? null : centsText(movement.amount),
    balance_qty: centsText(addTo(balances, movement.product_id, movement.qty)),
  }));
  return {
    customer_id: customerId,
    name: account.name,
    ...period,
    opening,
    closing: heldIn(balances),
    items,
  };
}

/** Joins the postings of each movement, of which there is one for every lot. */
class Movements {
  readonly #all = new Map<string, Movement>();
  #lastConversion: string | undefined;

  add(posting: Posting): void {
    const { kind, groupId, payment } = posting;
    if (kind === 'redating') return;
    if (kind === 'convert_out') this.#lastConversion = groupId;
    const movement = this.#movementOf(posting, kind);
    movement.qty += unitsOf(posting.qty);
    const amount = amountOf(posting);
    if (amount !== null) movement.amount = (movement.amount ?? 0n) + amount;
    if (!payment) return;
    movement.fee += unitsOf(payment.fee);
    // A conversion's money goes from fund to fund, with any income that it settles, and never reaches the holder.
    const isConverted = isConversion(posting) || (kind === 'income' && groupId === this.#lastConversion);
    if (!isConverted) movement.cash += unitsOf(payment.cash) - unitsOf(payment.fee);
  }

  /** By date, and then as they happened. An opening lot comes first, since it was there before it was used. */
  inOrder(): Movement[] {
    const turnOf = ({ kind }: Movement): number => (kind === 'opening' ? 0 : 1);
    return [...this.#all.values()]
      .filter(({ qty, amount }) => qty || amount)
      .sort((a, b) => compareText(a.date, b.date) || turnOf(a) - turnOf(b));
  }

  #movementOf({ groupId, productId, distributorId, date, leg }: Posting, kind: Movement['kind']): Movement {
    const key = `${groupId} ${kind} ${productId} ${distributorId} ${date}`;
    const known = this.#all.get(key);
    if (known) return known;
    if (this.#all.size === MAX_ITEMS)
      throw new LedgerError('TOO_LARGE', say.longStatement({ limit: MAX_ITEMS }));
    const movement = {
      date,
      kind,
      product_id: productId,
      distributor_id: distributorId,
      qty: 0n,
      cash: 0n,
      fee: 0n,
      group_id: groupId,
      nav: leg && kind !== 'income' ? leg.nav : null,
      amount: null,
    };
    this.#all.set(key, movement);
    return movement;
  }
}

function amountOf({ kind, qty, cost, payment }: Posting): bigint | null {
  // Income is carried into shares at 1.0000, and a dividend's shares cost what was reinvested.
  if (kind === 'income') return unitsOf(payment?.cash ?? qty);
  if (kind === 'dividend') return unitsOf(payment?.cash ?? cost ?? '0.00');
  return payment && kind !== 'split' ? unitsOf(payment.cash.replace('-', '')) : null;
}

function heldIn(balances: ReadonlyMap<string, bigint>): Statement['opening'] {
  return [...balances]
    .filter(([, qty]) => qty !== 0n)
    .sort(([a], [b]) => compareText(a, b))
    .map(([product_id, qty]) => ({ product_id, qty: centsText(qty) }));
}
