import { isTransfer } from '../../domain/account/postings.js';
import type { IsoDate } from '../../domain/dates.js';
import { addTo, unitsOf } from '../../domain/decimal.js';
import type { CustomerEvent } from '../../domain/kinds/customer/events.js';
import { dataIn } from '../../domain/kinds/kind.js';
import { DatedPostings } from '../../domain/views/early-lots.js';
import { defineJob } from '../../ledger/background/job.js';
import { eachDecision } from '../audit/questions/each-decision.js';
import { HolderList } from './holders.js';

interface HoldersQuery {
  readonly productId: string;
  readonly asOf: IsoDate | null;
  readonly position: number;
}

/** Makes a fund's register from the log up to a position. */
export const logHolders = defineJob(import.meta.url, async ({ log }, query: HoldersQuery, progress) => {
  const { productId, asOf, position } = query;
  // By `customer distributor`. A space sorts before all that an id may hold, so a customer's keys are adjacent.
  const holdings = new Map<string, bigint>();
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
      const type = dataIn<CustomerEvent>(
        decision.events,
        'CustomerRegistered',
        'CustomerUpdated',
      )?.holder_type;
      if (type) institutions[type === 'institution' ? 'add' : 'delete'](decision.subject);
      postings.add(decision);
    },
    position,
  );
  postings.finish();

  const list = new HolderList();
  for (const key of [...holdings.keys()].sort()) {
    const [customerId = '', distributorId = ''] = key.split(' ');
    const type = institutions.has(customerId) ? 'institution' : 'individual';
    list.add(customerId, distributorId, holdings.get(key) ?? 0n, type);
  }
  return list.finish(position, inTransit);
});
