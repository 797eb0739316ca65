import type { Posting } from '../../../domain/account/postings.js';
import { DatedPostings } from '../../../domain/views/early-lots.js';
import { countOrders } from '../../../domain/views/pending-orders.js';
import { addLine, noSums, type SumsQuery } from '../../../domain/views/period-sums.js';
import { PostingSums } from '../../../domain/views/posting-sums.js';
import { defineJob } from '../../../ledger/background/job.js';
import { eachDecision } from './each-decision.js';

/** Adds up the whole log. */
export const logSums = defineJob(import.meta.url, async ({ log }, query: SumsQuery, progress) => {
  const period = noSums(query);
  const sums = new PostingSums();
  const dated: Posting[] = [];
  const postings = new DatedPostings((posting) => dated.push(posting));
  await eachDecision(log, progress, (decision) => {
    countOrders(period.pending, decision);
    postings.add(decision);
    sums.add(dated.splice(0));
    if (sums.isFull) for (const line of sums.take()) addLine(period, line);
  });
  postings.finish();
  sums.add(dated);
  for (const line of sums.take()) addLine(period, line);
  return period;
});
