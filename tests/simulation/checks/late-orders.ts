import { fixingOf, isFixed } from '../model/market.js';
import { confirm } from '../model/orders.js';
import { fundsOf, nameOf, type Account, type Trade } from '../model/state.js';
import type { Attempt } from '../workload/history.js';
import type { Story } from './decisions.js';
import { matches, Violation } from './violation.js';

/**
 * A late order that is stored is never lost. "Lawful decisions" sees that it gets its own day and that day's terms,
 * and "no trace" that a refused one is not stored. This sees that it does get confirmed.
 */
export function checkLateOrder(
  story: Story,
  attempt: Attempt,
  attempts: ReadonlyMap<string, Attempt>,
  count: (what: string) => void,
) {
  const { id, job, outcome } = attempt;
  if (job.type !== 'trade' || !job.isSubmitted || !story.stored.get(id)?.[0]?.next) return;
  const timeline = story.accounts.get(job.customer)!;
  const name = nameOf(job.trade);
  const storedAt = story.decisions.find(({ callId }) => callId === id)!.logLength;
  const { day } = timeline.at(storedAt).groups.get(name)!;
  if (isFixed(story.market.at(storedAt), fundsOf(job.trade), day))
    count('late order stored after its day was fixed');
  if (story.stored.get(id)!.length > 1) count('late order confirmed itself');

  const fixing = lastFixing(story, job.trade, day);
  if (!fixing) return;
  // Income that is published later may make it wait after all.
  const markets = story.market.during({ from: fixing.logLength, to: Infinity });
  const isDue = (account: Account) => {
    const order = account.groups.get(name)!;
    return order.day === day && markets.every((market) => confirm(account, market, order).next);
  };
  // A purchase that the last run confirmed may have ended the wait of an order that would have emptied a money fund.
  const lastRun = [...attempts.values()].findLast((each) => each.job.type === 'confirmation run')!;
  if (timeline.during({ from: lastRun.from, to: Infinity }).every(isDue))
    throw new Violation('no late order is lost', `${id} is still pending after the last run`);

  // Between them, the call and the run that fixed the day see to the order, unless a failure of the log stops one.
  const run = attempts.get(fixing.callId)!;
  if (
    outcome !== 'ok' ||
    run.outcome !== 'ok' ||
    [attempt, run].some((each) => each.metLogFailure || each.damage)
  )
    return;
  if (attempt.from < run.to && run.from < attempt.to) count('late order raced the run');
  const group_id = story.groupIdOf(job.customer, name);
  const isListed = run.answer.pending.some((listed: object) => matches({ group_id }, listed));
  const span = { from: Math.max(storedAt, fixing.logLength), to: Math.max(attempt.to, run.to) };
  if (!isListed && timeline.during(span).every(isDue))
    throw new Violation(
      'no late order is lost',
      `neither ${id} nor ${run.id}, which fixed its day, confirmed ${group_id}`,
    );
}

/** The decision after which all the trade's funds were fixed for the day. */
function lastFixing(story: Story, trade: Trade, day: number) {
  return story.decisions.find(
    ({ stream, logLength }) =>
      stream === 'catalog' && fundsOf(trade).every((fund) => fixingOf(story.market.at(logLength), fund, day)),
  );
}

/** An expiry run spares an order that a confirmation run would have completed at every moment of the call. */
export function checkExpiries(story: Story, attempt: Attempt) {
  const market = story.market.at(attempt.from);
  for (const { callId, stream, groupId, logLength, events } of story.decisionsDuring(attempt)) {
    if (callId !== attempt.id || events[0]?.type !== 'OrderExpired') continue;
    const customer = stream.replace('account-', '');
    const isConfirmable = (account: Account) =>
      [...account.groups.values()].some(
        (order) =>
          story.groupIdOf(customer, order.name) === groupId &&
          confirm(account, market, order).answer?.status === 'completed',
      );
    if (
      story.accounts
        .get(customer)!
        .during({ from: attempt.from, to: logLength - 1 })
        .every(isConfirmable)
    )
      throw new Violation('no late order is lost', `${callId} expired ${groupId}, which could be confirmed`);
  }
}
