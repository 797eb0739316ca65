import { spell } from '../model/arithmetic.js';
import { dateOf } from '../model/calendar.js';
import { isBehind, seenAt, timeFor } from '../model/clock.js';
import { followClosures } from '../model/closures.js';
import { termsOf } from '../model/market.js';
import { model } from '../model/model.js';
import { nameOf, refuse, type Verdict } from '../model/state.js';
import { FIRST_DAY, FUND_IDS, type Fund } from '../model/terms.js';
import { receiverRefusals } from '../model/transfers.js';
import { sharesAsOf } from '../model/views.js';
import { isDefinite, type AccountJob, type Attempt, type ChoreOf } from '../workload/history.js';
import { isListedAsStopped } from './damage.js';
import type { Story } from './decisions.js';
import { differences, matches, Violation } from './violation.js';

export function checkAnswer(story: Story, attempt: Attempt) {
  const { job, outcome } = attempt;
  if (!isDefinite(outcome)) return;
  if ('customer' in job) checkAccountAnswer(story, attempt, job);
  else if (outcome !== 'ok') return;
  else if (job.type === 'NAV import') checkCorrection(story, attempt, job);
  else if (job.type === 'terms import') checkTerms(story, attempt, job);
  else if (job.type === 'calendar import') checkClosure(story, attempt);
  else if (job.type === 'list groups') checkList(story, attempt);
  else if (job.type === 'dated view') checkDatedView(story, attempt, job);
}

/** An answer is that of the call's own decision, or else one that was true at some moment of the call. */
function checkAccountAnswer(story: Story, attempt: Attempt, job: AccountJob) {
  const { id, outcome, answer } = attempt;
  const stored = story.stored.get(id);
  if (['trade', 'transfer'].includes(job.type) && outcome === 'ok' && answer.replayed !== !stored)
    throw new Violation(
      'exactly once',
      `${id} says replayed: ${answer.replayed}, and the log does not`,
      answer,
    );
  const possible = stored ?? [
    ...verdictsDuring(story, attempt, job).filter(({ next }) => !next),
    ...receiverVerdicts(story, attempt, job),
  ];
  const isGiven = (verdict: Verdict) =>
    (verdict.refusals ?? ['ok']).includes(outcome) && matches(verdict.answer, answer);
  if (possible.some(isGiven)) return;
  throw new Violation('true answers', `${id} was answered what was true at no moment of the call`, {
    job,
    given: attempt.message ? `${outcome}: ${attempt.message}` : outcome,
    possible: [
      ...new Set(
        possible.flatMap((verdict) => verdict.refusals ?? differences(verdict.answer, answer).join('; ')),
      ),
    ],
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
        const isNewTrade =
          job.type === 'trade'
            ? !account.groups.has(nameOf(job.trade))
            : ['transfer', 'reverse'].includes(job.type);
        // The node reads its clock once to date the trade, and again to judge the clock.
        return isNewTrade && isBehind(account, clock) ? [...verdicts, refuse('CLOCK_BEHIND')] : verdicts;
      }),
    );
}

/** A transfer may also be refused for its receiver's sake. */
function receiverVerdicts(story: Story, attempt: Attempt, job: AccountJob): Verdict[] {
  if (job.type !== 'transfer') return [];
  const receivers = story.accounts
    .get(job.transfer.receiver)!
    .during(attempt)
    .flatMap((account) => attempt.times.map((clock) => seenAt(account, timeFor(account, clock))));
  return story.market
    .during(attempt)
    .flatMap((market) =>
      receivers.map((receiver) => refuse(...receiverRefusals(receiver, market, job.transfer))),
    );
}

/** No figure is negative, and each movement counts from its own date. */
function checkDatedView(story: Story, { id, answer, to }: Attempt, { owner, day }: ChoreOf<'dated view'>) {
  if (/(qty|cost_amount)":"-/.test(JSON.stringify(answer)))
    throw new Violation('time runs forward', `${id} shows a negative figure`, answer);
  // Before the first day, an opening lot may count from its first use.
  if (day < FIRST_DAY || !Array.isArray(answer)) return;
  const account = story.accounts.get(owner)!.at(to);
  const expected = FUND_IDS.map((fund) => ({ product_id: fund, qty: spell(sharesAsOf(account, fund, day)) }));
  if (
    !matches(
      expected.filter(({ qty }) => qty !== '0.00'),
      answer[0].items.filter(({ qty }: { qty: string }) => qty !== '0.00'),
    )
  )
    throw new Violation('true answers', `${id} is not the model's view`, {
      expected,
      given: answer[0].items,
    });
}

/** An import that closes a day moves every order and lot that was dated by it, unless the log fails it. */
function checkClosure(story: Story, attempt: Attempt) {
  if (attempt.metLogFailure) return;
  const market = story.market.at(attempt.to);
  for (const [customer, timeline] of story.accounts) {
    const [before, after] = [timeline.at(attempt.from), timeline.at(attempt.to)];
    for (const group of before.groups.values())
      if (after.groups.get(group.name) === group && followClosures(after, market, group).next)
        throw new Violation(
          'complete runs',
          `${attempt.id} did not move ${story.groupIdOf(customer, group.name)}`,
        );
  }
}

/** A NAV import lists every earlier trade that was priced at another NAV for that fund and day. */
function checkCorrection(story: Story, attempt: Attempt, { day, navs }: ChoreOf<'NAV import'>) {
  const isWrong = (fund: Fund | undefined, date: unknown, nav: unknown) =>
    fund && date === dateOf(day) && (navs[fund] ?? nav) !== nav;
  for (const [customer, timeline] of story.accounts) {
    if (isListedAsStopped(attempt, customer)) continue;
    for (const [name, { trade, result }] of timeline.during(attempt)[0]!.groups) {
      const group_id = story.groupIdOf(customer, name);
      const isOwed =
        isWrong(trade.from, result.out_nav_date, result.out_nav) ||
        isWrong(trade.into, result.in_nav_date, result.in_nav);
      if (
        isOwed &&
        result.status === 'completed' &&
        !attempt.answer.affected_trades.some((listed: object) => matches({ group_id }, listed))
      )
        throw new Violation('complete runs', `${attempt.id} overlooked ${group_id}`, attempt.answer);
    }
  }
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
    for (const name of states[0]!.groups.keys()) {
      const group_id = story.groupIdOf(customer, name);
      const possible = states.map(({ groups }) => ({ group_id, status: groups.get(name)!.result.status }));
      if (!attempt.answer.items.some((item: object) => possible.some((each) => matches(each, item))))
        throw new Violation('tables equal the log', `${attempt.id} lists none of these`, possible);
    }
  }
}
