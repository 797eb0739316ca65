import { groupResult } from '../../../src/domain/kinds/trade/result.js';
import { cutOff, dayOf, units } from '../model/arithmetic.js';
import { isBehind, timeFor } from '../model/clock.js';
import { model, type Command, type Verdict } from '../model/model.js';
import { OPENING_MARKET, openingAccount, termsOf, type Account, type Market } from '../model/state.js';
import { CUSTOMERS, type Fund } from '../model/terms.js';
import { IN_DOUBT, isDefinite, type Attempt } from '../workload/history.js';
import { Timeline, type Decided } from './timeline.js';
import { matches, Violation } from './violation.js';

/** Runs the model beside the log. Each decision must come from a call that may have stored it, and be the model's. */
export class Story {
  readonly market = new Timeline(OPENING_MARKET);
  readonly accounts = new Map(Object.keys(CUSTOMERS).map((id) => [id, new Timeline(openingAccount(id))]));
  /** By call: the model's verdict on each account decision that it stored. */
  readonly stored = new Map<string, Verdict[]>();
  /** By `"<customer> <key>"`. */
  readonly groupIds = new Map<string, string>();
  readonly #eventsByGroup = new Map<string, Decided['events']>();
  readonly #unscreened = new Set<string>();

  constructor(private readonly attempts: ReadonlyMap<string, Attempt>) {}

  add(decision: Decided) {
    if (decision.stream === 'catalog') this.market.add(this.#marketAfter(decision), decision);
    const account = this.accounts.get(decision.stream.replace('account-', ''));
    if (!account) return;
    const attempt = this.attempts.get(decision.callId)!;
    checkTime(account.latest, attempt, decision);
    if (attempt.job.type.startsWith('repair')) {
      account.add({ ...account.latest, decidedAt: decision.time }, decision);
      return this.#checkRescreening(decision);
    }
    const earlier = this.stored.get(attempt.id) ?? [];
    if ('customer' in attempt.job) checkMayHaveStored(attempt, decision, earlier);
    const verdict = this.#judge(account.latest, attempt, decision);
    const dealtAt = verdict.next && attempt.job.type === 'trade' ? decision.time : account.latest.dealtAt;
    account.add({ ...(verdict.next ?? account.latest), decidedAt: decision.time, dealtAt }, decision);
    if (verdict.next && attempt.job.type === 'trade')
      this.groupIds.set(`${attempt.job.customer} ${attempt.job.trade.key}`, decision.groupId);
    if (decision.events.at(-1)?.type === 'RiskCheckFailed') this.#unscreened.add(decision.groupId);
    this.stored.set(attempt.id, [...earlier, verdict]);
  }

  #judge(account: Account, attempt: Attempt, decision: Decided) {
    const market = this.market.atRevision(decision.catalogRevision);
    // A run that has failed still finishes the orders that it had queued, on a catalog newer than its answer.
    if (!this.market.during({ from: attempt.from, to: decision.logLength }).includes(market))
      throw new Violation('lawful decisions', `${attempt.id} was decided on an outdated catalog`, decision);
    const command = commandOf(attempt, decision);
    const verdict = model(account, market, command, decision.time);
    if (command.type === 'trade' && account.groups.has(command.trade.key))
      throw new Violation('exactly once', `${attempt.id} stored ${command.trade.key} again`, decision);
    const recorded = this.#recorded(decision);
    const isBlock = decision.events[0]?.type === 'TradeBlocked';
    if (
      isBlock ? verdict.refusal === 'SUITABILITY_BLOCKED' : verdict.next && matches(verdict.answer, recorded)
    )
      return verdict;
    const expected = verdict.refusal ?? verdict.answer;
    const problem = `${attempt.id} stored what the model would not`;
    throw new Violation('lawful decisions', problem, { command, expected, recorded });
  }

  #recorded({ groupId, events }: Decided) {
    const { type, data } = events[0]!;
    if (type.startsWith('Shares')) return data.freeze ?? data;
    const all = [...(this.#eventsByGroup.get(groupId) ?? []), ...events];
    this.#eventsByGroup.set(groupId, all);
    return groupResult(groupId, all as never);
  }

  #checkRescreening(decision: Decided) {
    const isScreening = decision.events.every(({ type }) => /^Risk(AlertRaised|CheckPassed)$/.test(type));
    if (!isScreening || !this.#unscreened.delete(decision.groupId))
      throw new Violation('exactly once', `${decision.callId} settled no failed risk check`, decision);
  }

  #marketAfter(decision: Decided): Market {
    const latest = { ...this.market.latest.latest };
    const fixed = { ...this.market.latest.fixed };
    const { job } = this.attempts.get(decision.callId)!;
    // What is already in the log was not made later than this, whatever its clock said.
    const changes = this.market.latest.changes.map((change) => ({
      ...change,
      from: Math.min(change.from, decision.time),
    }));
    for (const { type, data } of decision.events) {
      if (type === 'ProductTermsSet' && job.type === 'terms import')
        changes.push({ fund: job.fund, terms: job.terms, from: decision.time });
      for (const { product_id, nav_date, nav } of data.navs ?? [])
        latest[product_id as Fund] = { day: dayOf(nav_date), nav: units(nav) };
      for (const { product_id: fund, nav, ratio } of data.funds ?? []) {
        const day = dayOf(data.date);
        const asked = job.type === 'confirmation run' && job.day === day && job.ratios[fund as Fund];
        const isPublished = [...this.attempts.values()].some((other) =>
          matches({ day, navs: { [fund]: nav } }, other.job),
        );
        if (fixed[`${fund} ${day}`] || !isPublished || ratio !== (asked || '1.0000'))
          throw new Violation('lawful decisions', `${fund} was fixed twice, or on other terms`, decision);
        const terms = termsOf({ changes }, fund, cutOff(day));
        fixed[`${fund} ${day}`] = { nav: units(nav), ratio: units(ratio), terms };
      }
    }
    return { latest, changes, fixed };
  }
}

/** A call that ended without a definite answer may be decided later, at a reading of the clock that is not among its own. */
function checkTime(account: Account, { id, job, outcome, times }: Attempt, decision: Decided) {
  const { time } = decision;
  const { decidedAt, dealtAt } = account;
  const isClocked = isDefinite(outcome) && 'customer' in job;
  const clocks = isClocked ? times : [time, -Infinity];
  if (!clocks.some((clock) => timeFor(account, clock) === time))
    throw new Violation('time runs forward', `${id} bears the wrong time`, { time, decidedAt, dealtAt });
  if (isClocked && job.type === 'trade' && times.every((clock) => isBehind(account, clock)))
    throw new Violation('time runs forward', `${id} traded on a clock that is over a day behind`, decision);
}

function checkMayHaveStored(attempt: Attempt, decision: Decided, earlier: readonly Verdict[]) {
  const { id, outcome, to } = attempt;
  if (earlier.length > 0) throw new Violation('exactly once', `${id} was stored twice`, decision);
  if (IN_DOUBT.includes(outcome)) return;
  if (outcome !== (decision.events[0]?.type === 'TradeBlocked' ? 'SUITABILITY_BLOCKED' : 'ok'))
    throw new Violation('no trace', `${id} was answered ${outcome}, and is in the log`, decision);
  if (decision.logLength > to) throw new Violation('true answers', `${id} was answered before it was stored`);
}

function commandOf({ id, job }: Attempt, { events }: Decided): Command {
  if ('customer' in job) return job;
  const key = events.find(({ data }) => data.order)?.data.order.request.client_request_id;
  if (job.type === 'confirmation run') return { type: 'confirm', key };
  if (job.type === 'expiry run') return { type: 'expire', key };
  throw new Violation('no trace', `${id} (${job.type}) changed an account`, events);
}
