import { isDeepStrictEqual } from 'node:util';
import { cutOff, dayOf } from '../model/calendar.js';
import { seenAt, timeFor } from '../model/clock.js';
import { runThrough, type Books } from '../model/day-end.js';
import { pendingOrders, type Account } from '../model/state.js';
import { FUND_IDS } from '../model/terms.js';
import { isDefinite, type Attempt, type ChoreOf } from '../workload/history.js';
import { isListedAsStopped } from './damage.js';
import type { Story } from './decisions.js';
import { matches, Violation } from './violation.js';

type RunJob = ChoreOf<'confirmation run' | 'dry run'>;
type Count = (what: string) => void;

export function checkRun(story: Story, attempt: Attempt, job: RunJob, count: Count) {
  if (attempt.outcome === 'ok' && job.type === 'confirmation run') checkReport(story, attempt, job.day);
  if (!isUndisturbed(story, attempt) || attempt.times.some((time) => time < cutOff(job.day))) return;
  const accounts = accountsSeenBy(story, attempt);
  if (!accounts || accounts.some(({ debited }) => debited.some(({ hasArrived }) => !hasArrived))) return;
  count('run checked against the model');
  checkAgainstModel(story, attempt, job, { ...story.booksAt(attempt.from), accounts }, count);
  if (job.shown) checkPlan(story, attempt, job.shown, count);
}

/** A run that ends reports what it stored, and has overlooked no order that was due when it started. */
function checkReport(story: Story, attempt: Attempt, day: number) {
  const { id, answer: report } = attempt;
  const events = story.decisions.flatMap(({ callId, events }) => (callId === id ? events : []));
  const counted = (pattern: RegExp) => events.filter(({ type }) => pattern.test(type)).length;
  if (report.confirmed !== counted(/Completed$/) || report.failed.length !== counted(/^OrderFailed$/))
    throw new Violation('complete runs', `${id} does not report what it stored`, report);

  for (const [customer, timeline] of story.accounts) {
    if (isListedAsStopped(attempt, customer)) continue;
    for (const order of pendingOrders(timeline.at(attempt.from))) {
      if (order.day > day || !pendingOrders(timeline.at(attempt.to)).includes(order)) continue;
      const group_id = story.groupIdOf(customer, order.name);
      if (!report.pending.some((listed: object) => matches({ group_id }, listed)))
        throw new Violation('complete runs', `${id} overlooked ${group_id}`, report);
    }
  }
}

/** No other call stored anything meanwhile, the log was whole, and no import had stopped halfway through a NAV. */
export function isUndisturbed(story: Story, attempt: Attempt) {
  const { market, navs } = story.booksAt(attempt.from);
  const isPublished = FUND_IDS.every((fund) => {
    const { day, nav } = market.latest[fund];
    const days = Object.keys(navs).flatMap((key) =>
      key.startsWith(`${fund} `) ? [Number(key.split(' ')[1])] : [],
    );
    return Math.max(...days) === day && navs[`${fund} ${day}`] === nav;
  });
  return (
    isPublished &&
    !attempt.damage &&
    story.decisionsDuring(attempt).every(({ callId }) => callId === attempt.id)
  );
}

/** As they were when the call started. Nothing if its clock jumped, and that may have ended a freeze. */
export function accountsSeenBy(story: Story, { from, times }: Attempt) {
  const views = story
    .booksAt(from)
    .accounts.map((account) => times.map((clock) => seenAt(account, timeFor(account, clock))));
  const isUnsure = views.some(
    ([first, ...rest]) =>
      !first ||
      (first.freezes.some(({ endsOn }) => endsOn) && rest.some(({ today }) => today !== first.today)),
  );
  return isUnsure ? undefined : views.map(([first]) => first!);
}

/** It is refused when the model's run is, fixes the same days on the same figures, and leaves the same orders. */
function checkAgainstModel(story: Story, attempt: Attempt, job: RunJob, books: Books, count: Count) {
  const { id, outcome, answer } = attempt;
  const { refusals, fixed, accounts } = runThrough(books, job);
  const stored = story.decisionsDuring(attempt);
  const fail = (problem: string, evidence: object) =>
    new Violation('runs follow the rules', `${id} ${problem}`, evidence);

  if (refusals.length > 0) {
    if (outcome === 'ok' || stored.length > 0) throw fail('went on', { job, refusals });
    if (refusals.includes(outcome)) count(`ratio refused: ${outcome}`);
    return;
  }
  const recorded = stored.flatMap(({ events }) =>
    events.flatMap(({ data }) => (data.funds ?? []).map((each: object) => ({ date: data.date, ...each }))),
  );
  const isAmong = (days: readonly object[]) => (day: object) =>
    days.some((each) => isDeepStrictEqual(each, day));
  if (!recorded.every(isAmong(fixed)))
    throw fail('fixed a day otherwise than the model', {
      job,
      expected: fixed.filter((day) => !isAmong(recorded)(day)),
      recorded: recorded.filter((day) => !isAmong(fixed)(day)),
    });
  if (outcome !== 'ok') {
    if (isDefinite(outcome) && outcome !== 'PROJECTION_BEHIND' && !job.shown)
      throw fail('was refused', { job, outcome });
    return;
  }
  if (
    !fixed.every(isAmong(answer.days.map(({ ratio_source, ...day }: any) => day))) ||
    (job.type === 'confirmation run' && recorded.length < fixed.length)
  )
    throw fail('left out a day, or its figures', { job, fixed, listed: answer.days, recorded });
  if (fixed.some(({ date }) => dayOf(date) < job.day)) count('run over several days');

  // An account that could not be read or written stays as it was, and the report says so.
  if (attempt.metLogFailure) return;
  const completed = (some: readonly Account[]) =>
    some.flatMap(({ groups }) => [...groups.values()].filter(({ result }) => result.status === 'completed'))
      .length;
  if (answer.confirmed !== completed(accounts) - completed(books.accounts))
    throw fail('confirms other orders than the model', { job, answer, expected: resultsIn({ accounts }) });
  const given = (some: readonly Account[]) => some.flatMap((account) => account.given).length;
  const reached = answer.actions.reduce((total: number, { holdings }: any) => total + holdings, 0);
  if (reached !== given(accounts) - given(books.accounts))
    throw fail('gives actions to other holdings than the model', {
      job,
      answer,
      expected: accounts.map((each) => each.given),
    });
  const [expected, left] = [resultsIn({ accounts }), resultsIn(story.booksAt(attempt.to))];
  if (job.type === 'confirmation run' && !isDeepStrictEqual(expected, left))
    throw fail('left other results than the model', {
      job,
      expected: expected.filter((result) => !isAmong(left)(result)),
      left: left.filter((result) => !isAmong(expected)(result)),
    });
}

function resultsIn({ accounts }: Pick<Books, 'accounts'>) {
  return accounts.flatMap(({ groups }) => Array.from(groups.values(), ({ result }) => result));
}

/** A run that is given a plan does what the dry run showed. It is refused only if something has changed since. */
function checkPlan(story: Story, attempt: Attempt, shown: Attempt, count: Count) {
  const { id, outcome, answer } = attempt;
  if (attempt.metLogFailure || shown.metLogFailure || !isUndisturbed(story, shown)) return;
  const summary = ({ confirmed, funds, days, actions }: any) => ({ confirmed, funds, days, actions });
  if (outcome === 'ok' && !isDeepStrictEqual(summary(answer), summary(shown.answer)))
    throw new Violation('runs follow the rules', `${id} did not do what ${shown.id} showed`, [
      answer,
      shown.answer,
    ]);
  if (
    outcome === 'STATE_CONFLICT' &&
    story.decisionsDuring({ from: shown.from, to: attempt.to }).length === 0
  )
    throw new Violation(
      'runs follow the rules',
      `${id} refused the plan of ${shown.id}, though nothing had changed`,
    );
  count(`run with a plan: ${outcome}`);
}
