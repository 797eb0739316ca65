import { isTransfer } from '../../domain/account/postings.js';
import type { HolderType } from '../../domain/catalog/events.js';
import type { IsoDate } from '../../domain/dates.js';
import { fromCents, quotient, rateText, unitsOf, ZERO } from '../../domain/decimal.js';
import { partitionPoint } from '../../domain/sorted.js';
import { DatedPostings } from '../../domain/views/early-lots.js';
import type { EventLog } from '../../stores/log/event-log.js';
import type { Progress } from '../audit/progress.js';
import { eachDecision } from '../audit/questions/each-posting.js';
import { addTo, centsText } from './cents.js';
import { customerIn } from './customer.js';
import type { Register, RegisterItem } from './schemas.js';

const LARGEST_HOLDERS = 10;

/** One fund's whole register. */
export interface Holders {
  readonly totals: Omit<Register, 'product_id' | 'as_of' | 'items' | 'next'>;
  /** By customer, and then by distributor. */
  items(start: number, end: number): RegisterItem[];
}

/** Shares by `customer distributor`. A space sorts before all that an id may hold, so a customer's keys are adjacent. */
type Holdings = Map<string, bigint>;

type TypeOf = (customerId: string) => HolderType;

export async function readHolders(
  log: EventLog,
  productId: string,
  asOf: IsoDate | null,
  position: number,
  progress: Progress,
): Promise<Holders> {
  const holdings: Holdings = new Map();
  const institutions = new Set<string>();
  let inTransit = 0n;
  const postings = new DatedPostings((posting) => {
    const { customerId, distributorId, date, qty } = posting;
    if (posting.productId !== productId || date > (asOf ?? date)) return;
    // Joined, the key is one flat string, and keeps no event's text alive.
    const key = [customerId, distributorId].join(' ');
    if (addTo(holdings, key, unitsOf(qty)) === 0n) holdings.delete(key);
    if (isTransfer(posting)) inTransit -= unitsOf(qty);
  });
  await eachDecision(
    log,
    progress,
    (decision) => {
      const type = customerIn(decision)?.holder_type;
      if (type) institutions[type === 'institution' ? 'add' : 'delete'](decision.subject);
      postings.add(decision);
    },
    position,
  );
  postings.finish();

  const keys = [...holdings.keys()].sort();
  const typeOf: TypeOf = (customerId) => (institutions.has(customerId) ? 'institution' : 'individual');
  return {
    totals: { ...totalsOf(byCustomer(keys, holdings), inTransit, typeOf), holding_count: keys.length },
    items: (start, end) =>
      keys.slice(start, end).map((key) => {
        const [customer_id = '', distributor_id = ''] = key.split(' ');
        const qty = centsText(holdings.get(key) ?? 0n);
        return { customer_id, distributor_id, qty, holder_type: typeOf(customer_id) };
      }),
  };
}

interface Holder {
  readonly id: string;
  qty: bigint;
}

function* byCustomer(keys: readonly string[], holdings: Holdings): Generator<Holder> {
  let holder: Holder | undefined;
  for (const key of keys) {
    const id = key.slice(0, key.indexOf(' '));
    if (holder?.id !== id) {
      if (holder) yield holder;
      holder = { id, qty: 0n };
    }
    holder.qty += holdings.get(key) ?? 0n;
  }
  if (holder) yield holder;
}

function totalsOf(
  holders: Iterable<Holder>,
  inTransit: bigint,
  typeOf: TypeOf,
): Omit<Holders['totals'], 'holding_count'> {
  const largest: Holder[] = [];
  let [count, total, ofInstitutions] = [0, inTransit, 0n];
  for (const holder of holders) {
    count++;
    total += holder.qty;
    if (typeOf(holder.id) === 'institution') ofInstitutions += holder.qty;
    const rank = partitionPoint(largest, ({ qty }) => qty >= holder.qty);
    if (rank < LARGEST_HOLDERS) largest.splice(rank, 0, holder);
    if (largest.length > LARGEST_HOLDERS) largest.pop();
  }
  const ratioOf = (qty: bigint): string =>
    rateText(total === 0n ? ZERO : quotient(fromCents(qty), fromCents(total), 4));
  return {
    total_qty: centsText(total),
    in_transit_qty: centsText(inTransit),
    holder_count: count,
    institution_qty: centsText(ofInstitutions),
    institution_ratio: ratioOf(ofInstitutions),
    largest_holders: largest.map(({ id, qty }) => ({
      customer_id: id,
      holder_type: typeOf(id),
      qty: centsText(qty),
      ratio: ratioOf(qty),
    })),
  };
}
