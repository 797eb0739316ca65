import type { HolderType } from '../../domain/catalog/events.js';
import { centsText, fromCents, quotient, rateText, ZERO } from '../../domain/decimal.js';
import { partitionPoint } from '../../domain/sorted.js';
import type { Register, RegisterItem } from './schemas.js';

const LARGEST_HOLDERS = 10;
const ITEMS_PER_BLOCK = 1000;

/** One fund's whole register. */
export interface Holders {
  /** How far into the log it reaches. */
  readonly position: number;
  readonly totals: Omit<Register, 'product_id' | 'as_of' | 'items' | 'next'>;
  /** The items as lines of text, which take little memory and pass quickly between threads. */
  readonly blocks: readonly string[];
}

interface Holder {
  readonly id: string;
  readonly type: HolderType;
  qty: bigint;
}

/** Makes a register of a fund's holdings, which come by customer and then by distributor. */
export class HolderList {
  readonly #blocks: string[] = [];
  readonly #lines: string[] = [];
  readonly #largest: Holder[] = [];
  #holder: Holder | undefined;
  #holders = 0;
  #holdings = 0;
  #held = 0n;
  #ofInstitutions = 0n;

  readonly add = (customerId: string, distributorId: string, qty: bigint, type: HolderType): void => {
    if (this.#holder?.id !== customerId) {
      this.#rankHolder();
      this.#holder = { id: customerId, type, qty: 0n };
    }
    this.#holder.qty += qty;
    this.#holdings++;
    if (this.#lines.push(`${customerId} ${distributorId} ${qty} ${type}`) === ITEMS_PER_BLOCK)
      this.#endBlock();
  };

  finish(position: number, inTransit: bigint): Holders {
    this.#rankHolder();
    if (this.#lines.length > 0) this.#endBlock();
    const total = this.#held + inTransit;
    const ratioOf = (qty: bigint): string =>
      rateText(total === 0n ? ZERO : quotient(fromCents(qty), fromCents(total), 4));
    const totals = {
      total_qty: centsText(total),
      in_transit_qty: centsText(inTransit),
      holder_count: this.#holders,
      institution_qty: centsText(this.#ofInstitutions),
      institution_ratio: ratioOf(this.#ofInstitutions),
      largest_holders: this.#largest.map(({ id, type, qty }) => ({
        customer_id: id,
        holder_type: type,
        qty: centsText(qty),
        ratio: ratioOf(qty),
      })),
      holding_count: this.#holdings,
    };
    return { position, totals, blocks: this.#blocks };
  }

  #rankHolder(): void {
    const holder = this.#holder;
    if (!holder) return;
    this.#holders++;
    this.#held += holder.qty;
    if (holder.type === 'institution') this.#ofInstitutions += holder.qty;
    const rank = partitionPoint(this.#largest, ({ qty }) => qty >= holder.qty);
    if (rank < LARGEST_HOLDERS) this.#largest.splice(rank, 0, holder);
    if (this.#largest.length > LARGEST_HOLDERS) this.#largest.pop();
  }

  #endBlock(): void {
    this.#blocks.push(this.#lines.splice(0).join('\n'));
  }
}

export function itemsIn({ blocks }: Holders, start: number, count: number): RegisterItem[] {
  const first = start % ITEMS_PER_BLOCK;
  return blocks
    .slice(Math.floor(start / ITEMS_PER_BLOCK), Math.ceil((start + count) / ITEMS_PER_BLOCK))
    .flatMap((block) => block.split('\n'))
    .slice(first, first + count)
    .map((line) => {
      const [customer_id = '', distributor_id = '', qty = '', type] = line.split(' ');
      return { customer_id, distributor_id, qty: centsText(BigInt(qty)), holder_type: type as HolderType };
    });
}
