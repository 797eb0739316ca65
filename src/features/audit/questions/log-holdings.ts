import { isTransfer } from '../../../domain/account/postings.js';
import type { IsoDate } from '../../../domain/dates.js';
import { addTo, unitsOf } from '../../../domain/decimal.js';
import { DatedPostings } from '../../../domain/views/early-lots.js';
import { defineJob } from '../../../ledger/background/job.js';
import { eachDecision } from './each-decision.js';

interface HoldingsQuery {
  readonly asOf: IsoDate | undefined;
  readonly isByDistributor: boolean;
}

/** No id holds a space. Joined, the key is one flat string, and keeps no event's text alive. */
export function holdingKey(customerId: string, productId: string, distributorId?: string): string {
  return (distributorId ? [customerId, productId, distributorId] : [customerId, productId]).join(' ');
}

/** Every holding's shares, and each fund's shares in transit, in hundredths. */
export const logHoldings = defineJob(import.meta.url, async ({ log }, query: HoldingsQuery, progress) => {
  const holdings = new Map<string, bigint>();
  const inTransit = new Map<string, bigint>();
  const postings = new DatedPostings((posting) => {
    const { customerId, productId, distributorId, date } = posting;
    if (date > (query.asOf ?? date)) return;
    const qty = unitsOf(posting.qty);
    addTo(
      holdings,
      holdingKey(customerId, productId, query.isByDistributor ? distributorId : undefined),
      qty,
    );
    if (isTransfer(posting)) addTo(inTransit, productId, -qty);
  });
  await eachDecision(log, progress, (decision) => postings.add(decision));
  postings.finish();
  return { holdings, inTransit };
});
