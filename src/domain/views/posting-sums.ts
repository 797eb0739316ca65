import { isTransfer, type Posting, type PostingKind, type TradePostingKind } from '../account/postings.js';
import type { IsoDate } from '../dates.js';
import { unitsOf } from '../decimal.js';
import { isEarly } from './early-lots.js';

const MOST_LINES_HELD = 10_000;

/** Sums of figures are in their smallest units: hundredths, or ten-thousandths for `rounding_diff`. */
export interface Sum {
  postings: bigint;
  qty: bigint;
  /** The part of `qty` that transfers moved. Over both sides it is minus what is in transit. */
  transferred_qty: bigint;
  /** The cost of the shares that dividends bought. */
  reinvested: bigint;
  cash: bigint;
  fee: bigint;
  fee_to_fund: bigint;
  rounding_diff: bigint;
  /** How many of the postings load an opening lot, and how many of those an early one. */
  opening_lots: bigint;
  early_lots: bigint;
  /** Shares times their holding's `weightOf`. A list of holdings that gives another sum has shares in the wrong hands. */
  weighted_qty: bigint;
}

export function emptySum(): Sum {
  return {
    postings: 0n,
    qty: 0n,
    transferred_qty: 0n,
    reinvested: 0n,
    cash: 0n,
    fee: 0n,
    fee_to_fund: 0n,
    rounding_diff: 0n,
    opening_lots: 0n,
    early_lots: 0n,
    weighted_qty: 0n,
  };
}

export const SUM_FIGURES = Object.keys(emptySum()) as (keyof Sum)[];

export function addSum(total: Sum, part: Sum | undefined): Sum {
  if (!part) return total;
  total.postings += part.postings;
  total.qty += part.qty;
  total.transferred_qty += part.transferred_qty;
  total.reinvested += part.reinvested;
  total.cash += part.cash;
  total.fee += part.fee;
  total.fee_to_fund += part.fee_to_fund;
  total.rounding_diff += part.rounding_diff;
  total.opening_lots += part.opening_lots;
  total.early_lots += part.early_lots;
  total.weighted_qty += part.weighted_qty;
  return total;
}

/** Adds to the sum under a key, which starts from nothing. */
export function addSumAt<Key>(totals: Map<Key, Sum>, key: Key, part: Sum): void {
  const total = totals.get(key);
  if (total) addSum(total, part);
  else totals.set(key, { ...part });
}

/** The 32-bit FNV-1a hash of a holding's name. */
export function weightOf(customerId: string, distributorId: string): bigint {
  let hash = 0x811c9dc5;
  for (const text of [customerId, ' ', distributorId])
    for (let index = 0; index < text.length; index++)
      hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return BigInt(hash >>> 0);
}

/** The sum of the postings of one fund and date that no book tells apart. */
export interface Line {
  readonly productId: string;
  readonly date: IsoDate;
  /** What the postings have in common, as `featuresOf` reads it. */
  readonly name: string;
  readonly sum: Sum;
}

export interface Features {
  readonly kind: Exclude<PostingKind, 'redating'>;
  /** Which way the shares went. */
  readonly side: 'in' | 'out';
  /** For a reversal: the kind and the date of the postings that it negates. */
  readonly reverses: TradePostingKind | undefined;
  readonly tradeDate: IsoDate | undefined;
  readonly distributorId: string;
  /** Whether any cash changed hands. */
  readonly isPaid: boolean;
  /** The two funds, if the decision converts or reverses a conversion. */
  readonly converted: readonly string[];
}

export function featuresOf({ name }: Line): Features {
  const [kind, side, distributorId, paid, reverses, tradeDate, ...converted] = name.split(' ');
  return {
    kind,
    side,
    reverses: reverses || undefined,
    tradeDate: tradeDate || undefined,
    distributorId,
    isPaid: paid === 'paid',
    converted: converted.filter((productId) => productId !== ''),
  } as Features;
}

/** Adds postings up. The report, the settlement and a fund's totals are all made from its lines. */
export class PostingSums {
  readonly #lines = new Map<string, Line>();

  /** Whether a reader of the whole log should `take` the lines now, to keep its memory flat. */
  get isFull(): boolean {
    return this.#lines.size > MOST_LINES_HELD;
  }

  /** Takes the postings of one decision. */
  add(postings: readonly Posting[]): void {
    const converted = convertedIn(postings);
    const splitByDate = postings[0]?.kind === 'split' ? sharesByDate(postings) : undefined;
    for (const posting of postings) {
      const { kind, date, qty, payment } = posting;
      if (kind === 'redating') continue;
      // A reverse split adds what is left over to the oldest lot, so only its whole change says which way it went.
      const isOut = splitByDate ? (splitByDate.get(date) ?? 0n) < 0n : qty.startsWith('-');
      const paid = isPaid(posting) ? 'paid' : 'unpaid';
      const reversed = payment?.reverses ? `${payment.reverses} ${payment.tradeDate ?? ''}` : ' ';
      const name = `${kind} ${isOut ? 'out' : 'in'} ${posting.distributorId} ${paid} ${reversed} ${converted}`;
      addPosting(this.#sumOf(posting, name), posting);
    }
  }

  lines(): Line[] {
    return [...this.#lines.values()];
  }

  /** The lines so far. It then starts again from nothing. */
  take(): Line[] {
    const lines = this.lines();
    this.#lines.clear();
    return lines;
  }

  #sumOf({ productId, date }: Posting, name: string): Sum {
    const key = `${productId} ${date} ${name}`;
    let line = this.#lines.get(key);
    if (!line) this.#lines.set(key, (line = { productId, date, name: name.trimEnd(), sum: emptySum() }));
    return line.sum;
  }
}

function addPosting(sum: Sum, posting: Posting): void {
  const { kind, cost, payment } = posting;
  const qty = unitsOf(posting.qty);
  sum.postings++;
  sum.qty += qty;
  sum.weighted_qty += qty * weightOf(posting.customerId, posting.distributorId);
  if (isTransfer(posting)) sum.transferred_qty += qty;
  if (kind === 'dividend' && cost !== null) sum.reinvested += unitsOf(cost);
  if (kind === 'opening') sum.opening_lots++;
  if (isEarly(posting)) sum.early_lots++;
  if (!payment) return;
  sum.cash += unitsOf(payment.cash);
  sum.fee += unitsOf(payment.fee);
  if (payment.redemption) sum.fee_to_fund += unitsOf(payment.redemption.fee_to_fund);
  if (payment.roundingDiff) sum.rounding_diff += unitsOf(payment.roundingDiff);
}

function isPaid({ payment }: Posting): boolean {
  return payment !== undefined && payment.cash !== '0.00';
}

export function isConversion({ kind, payment }: Posting): boolean {
  const original = payment?.reverses ?? kind;
  return original === 'convert_out' || original === 'convert_in';
}

function convertedIn(postings: readonly Posting[]): string {
  const funds: string[] = [];
  for (const posting of postings)
    if (isConversion(posting) && isPaid(posting) && !funds.includes(posting.productId))
      funds.push(posting.productId);
  return funds.join(' ');
}

function sharesByDate(postings: readonly Posting[]): Map<IsoDate, bigint> {
  const shares = new Map<IsoDate, bigint>();
  for (const { date, qty } of postings) shares.set(date, (shares.get(date) ?? 0n) + unitsOf(qty));
  return shares;
}
