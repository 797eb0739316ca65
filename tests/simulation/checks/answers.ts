import { dateOf } from '../model/arithmetic.js';
import { isBehind, timeFor } from '../model/clock.js';
import { model, type Verdict } from '../model/model.js';
import { pendingOrders, termsOf } from '../model/state.js';
import type { Fund } from '../model/terms.js';
import { isDefinite, type AccountJob, type Attempt, type Chore } from '../workload/history.js';
import type { Story } from './decisions.js';
import { matches, Violation } from './violation.js';

type ChoreOf<Type> = Extract<Chore, { type: Type }>;

export function checkAnswer(story: Story, attempt: Attempt) {
  const { job, outcome } = attempt;
  if (!isDefinite(outcome)) return;
  if ('customer' in job) checkAccountAnswer(story, attempt, job);
  else if (outcome !== 'ok') return;
  else if (job.type === 'confirmation run') checkRun(story, attempt, job.day);
  else if (job.type === 'NAV import') checkCorrection(story, attempt, job);
  else if (job.type === 'terms import') checkTerms(story, attempt, job);
  else if (job.type === 'list groups') checkList(story, attempt);
  else if (job.type === 'dated view' && /(qty|cost_amount)":"-/.test(JSON.stringify(attempt.answer)))
    throw new Violation('time runs forward', `${attempt.id} shows a negative figure`, attempt.answer);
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
      attempt.times.flatMap((clock): Verdict[] => {
        const verdicts = markets.map((market) => model(account, market, job, timeFor(account, clock)));
        const isNewTrade = job.type === 'trade' && !account.groups.has(job.trade.key);
        // The node reads its clock once to date the trade, and again to judge the clock.
        return isNewTrade && isBehind(account, clock) ? [...verdicts, { refusal: 'CLOCK_BEHIND' }] : verdicts;
      }),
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
    if (isListedAsStopped(attempt, customer)) continue;
    const states = timeline.during(attempt);
    for (const order of pendingOrders(states[0]!)) {
      if (order.day > day || !pendingOrders(states.at(-1)!).includes(order)) continue;
      const group_id = story.groupIds.get(`${customer} ${order.trade.key}`);
      if (!report.pending.some((listed: object) => matches({ group_id }, listed)))
        throw new Violation('complete runs', `${id} overlooked ${group_id}`, report);
    }
  }
}

/** A NAV import lists every earlier trade that was priced at another NAV for that fund and day. */
function checkCorrection(story: Story, attempt: Attempt, { day, navs }: ChoreOf<'NAV import'>) {
  const isWrong = (fund: Fund | undefined, date: unknown, nav: unknown) =>
    fund && date === dateOf(day) && (navs[fund] ?? nav) !== nav;
  for (const [customer, timeline] of story.accounts) {
    if (isListedAsStopped(attempt, customer)) continue;
    for (const [key, { trade, result }] of timeline.during(attempt)[0]!.groups) {
      const group_id = story.groupIds.get(`${customer} ${key}`);
      const isOwed =
        isWrong(trade.from, result.out_nav_date, result.out_nav) ||
        isWrong(trade.into, result.in_nav_date, result.in_nav);
      if (isOwed && !attempt.answer.affected_trades.some((listed: object) => matches({ group_id }, listed)))
        throw new Violation('complete runs', `${attempt.id} overlooked ${group_id}`, attempt.answer);
    }
  }
}

function isListedAsStopped({ answer, damage }: Attempt, customer_id: string) {
  const isListed = answer.stopped_accounts.some((listed: object) => matches({ customer_id }, listed));
  return isListed && damage?.altered === customer_id;
}

/** An import that stores nothing has found its terms in force. */
function checkTerms(story: Story, attempt: Attempt, { fund, terms }: ChoreOf<'terms import'>) {
  if (!story.market.during(attempt).some((market) => matches(terms, termsOf(market, fund))))
    throw new Violation('later terms win', `${attempt.id} succeeded, and its terms never came into force`);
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
