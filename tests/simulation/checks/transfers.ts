import { spell, sum } from '../model/arithmetic.js';
import { sharesIn } from '../model/shares.js';
import { FUND_IDS } from '../model/terms.js';
import { inTransit, sharesInTransit, transferIdOf } from '../model/transfers.js';
import type { Attempt } from '../workload/history.js';
import type { Story } from './decisions.js';
import { matches, Violation } from './violation.js';

/** Each debit has its credit and its arrival in the end, and when it is called completed. `Story` refuses a second. */
export function checkTransfers(story: Story, attempts: ReadonlyMap<string, Attempt>) {
  for (const { latest } of story.accounts.values())
    for (const { id, hasArrived } of latest.debited)
      if (!hasArrived) throw new Violation('a transfer ends once', `${id} never ended`);
  for (const { id, job, answer, to } of attempts.values()) {
    if (job.type !== 'transfer' || answer?.status !== 'completed') continue;
    const transferId = transferIdOf(job.customer, job.transfer);
    if (inTransit(story.booksAt(to).accounts).some((each) => each.id === transferId))
      throw new Violation('a transfer ends once', `${id} calls ${transferId} completed, which is in transit`);
  }
}

/** The report's total of each fund is what the holders have and what is in transit, at one moment of the call. */
export function checkTotals(story: Story, attempt: Attempt, count: (what: string) => void) {
  const { id, outcome, answer, from } = attempt;
  if (outcome !== 'ok') return;
  const possible = [from, ...story.decisionsDuring(attempt).map(({ logLength }) => logLength)].map(
    (length) => {
      const { accounts } = story.booksAt(length);
      return FUND_IDS.map((fund) => {
        const held = sum(accounts.map(({ lots }) => sharesIn(lots.filter((lot) => lot.fund === fund))));
        const moving = sharesInTransit(accounts, fund);
        return { closing_qty: spell(held + moving), in_transit_qty: spell(moving) };
      });
    },
  );
  const given = FUND_IDS.map((product_id) => {
    const { closing_qty = '0.00', in_transit_qty = '0.00' } =
      answer.funds.find((fund: object) => matches({ product_id }, fund)) ?? {};
    return { closing_qty, in_transit_qty };
  });
  if (!possible.some((totals) => matches(totals, given)))
    throw new Violation('shares add up', `${id} has other totals than the holdings`, { given, possible });
  if (given.some(({ in_transit_qty }) => in_transit_qty !== '0.00')) count('totals with shares in transit');
}
