import { model, type Verdict } from '../model/model.js';
import { pendingOrders } from '../model/state.js';
import { isDefinite, type AccountJob, type Attempt } from '../workload/history.js';
import type { Story } from './decisions.js';
import { matches, Violation } from './violation.js';

export function checkAnswer(story: Story, attempt: Attempt) {
  const { job, outcome } = attempt;
  if (!isDefinite(outcome)) return;
  if ('customer' in job) checkAccountAnswer(story, attempt, job);
  else if (job.type === 'confirmation run' && outcome === 'ok') checkRun(story, attempt, job.day);
  else if (job.type === 'list groups' && outcome === 'ok') checkList(story, attempt);
}

/** An answer is that of the call's own decision, or else one that was true at some moment of the call. */
function checkAccountAnswer(story: Story, attempt: Attempt, job: AccountJob) {
  const { id, outcome, answer } = attempt;
  const stored = story.stored.get(id);
  if (job.type === 'trade' && outcome === 'ok' && answer.replayed !== !stored)
    throw new Violation(
      'exactly once',
      `${id} says replayed: ${answer.replayed}, and the log does not`,
      answer,
    );
  const possible = stored ?? verdictsDuring(story, attempt, job).filter(({ next }) => !next);
  const isGiven = (verdict: Verdict) =>
    outcome === (verdict.refusal ?? 'ok') && matches(verdict.answer, answer);
  if (possible.some(isGiven)) return;
  throw new Violation('true answers', `${id} was answered what was true at no moment of the call`, {
    job,
    given: answer ?? outcome,
    possible: possible.map((verdict) => verdict.refusal ?? verdict.answer),
  });
}

function verdictsDuring(story: Story, attempt: Attempt, job: AccountJob) {
  const markets = story.market.during(attempt);
  return story.accounts
    .get(job.customer)!
    .during(attempt)
    .flatMap((account) =>
      markets.flatMap((market) => attempt.times.map((now) => model(account, market, job, now))),
    );
}

/** A run that ends reports what it stored, and has overlooked no order that was due when it started. */
function checkRun(story: Story, attempt: Attempt, day: number) {
  const { id, answer: report } = attempt;
  const stored = story.stored.get(id) ?? [];
  const counted = (status: string) => stored.filter(({ answer }) => matches({ status }, answer)).length;
  if (report.confirmed !== counted('completed') || report.failed.length !== counted('failed'))
    throw new Violation('complete runs', `${id} does not report what it stored`, report);

  for (const [customer, timeline] of story.accounts) {
    const states = timeline.during(attempt);
    for (const order of pendingOrders(states[0]!)) {
      if (order.day > day || !pendingOrders(states.at(-1)!).includes(order)) continue;
      const group_id = story.groupIds.get(`${customer} ${order.trade.key}`);
      if (!report.pending.some((listed: object) => matches({ group_id }, listed)))
        throw new Violation('complete runs', `${id} overlooked ${group_id}`, report);
    }
  }
}

/** A query of the tables sees every group that was stored before it started, as it was during the call. */
function checkList(story: Story, attempt: Attempt) {
  for (const [customer, timeline] of story.accounts) {
    const states = timeline.during(attempt);
    for (const key of states[0]!.groups.keys()) {
      const group_id = story.groupIds.get(`${customer} ${key}`);
      const possible = states.map(({ groups }) => ({ group_id, status: groups.get(key)!.result.status }));
      if (!attempt.answer.items.some((item: object) => possible.some((each) => matches(each, item))))
        throw new Violation('tables equal the log', `${attempt.id} lists none of these`, possible);
    }
  }
}
