import { groupResult } from '../../../src/domain/kinds/trade/result.js';
import { dayAt, dayOf } from '../model/calendar.js';
import { isBehind, timeFor } from '../model/clock.js';
import type { Books } from '../model/day-end.js';
import { givenOn } from '../model/entitlement.js';
import { OPENING_MARKET, OPENING_NAVS } from '../model/market.js';
import { model, type Command } from '../model/model.js';
import { openingAccount } from '../model/opening.js';
import { nameOf, restOf, type Account, type Holding, type Verdict } from '../model/state.js';
import { CUSTOMERS } from '../model/terms.js';
import { transferIdOf } from '../model/transfers.js';
import { IN_DOUBT, isDefinite, type Attempt } from '../workload/history.js';
import { marketAfter, navsAfter } from './reference-data.js';
import { Timeline, type Decided, type Span } from './timeline.js';
import { differences, matches, Violation } from './violation.js';

/** Beside trades and adjustments, no later decision of the account may bear an earlier time than these. */
const DEALINGS = ['transfer', 'reverse'];

const customerOf = ({ stream }: Decided) => stream.replace('account-', '');

/** Of a transfer. Any call that finds it in transit may store these. */
const isLaterStep = ({ events }: Decided) =>
  ['SharesTransferredIn', 'TransferArrived'].includes(events[0]!.type);

/** Runs the model beside the log. Each decision must come from a call that may have stored it, and be the model's. */
export class Story {
  readonly market = new Timeline(OPENING_MARKET);
  readonly navs = new Timeline(OPENING_NAVS);
  readonly accounts = new Map(Object.keys(CUSTOMERS).map((id) => [id, new Timeline(openingAccount(id))]));
  readonly decisions: Decided[] = [];
  /** By call: the model's verdict on each account decision that it stored. */
  readonly stored = new Map<string, Verdict[]>();
  readonly #groups = new Map<string, { customer: string; name: string; events: Decided['events'] }>();
  /** By group: the holding and ex-date of each dividend. */
  readonly #dividends = new Map<string, Holding & { day: number }>();
  readonly #unscreened = new Set<string>();

  constructor(private readonly attempts: ReadonlyMap<string, Attempt>) {}

  groupIdOf(customer: string, name: string) {
    return [...this.#groups].find(([, group]) => group.customer === customer && group.name === name)?.[0];
  }

  /** When the log held that many events. */
  booksAt(logLength: number): Books {
    const accounts = Array.from(this.accounts.values(), (timeline) => timeline.at(logLength));
    return { accounts, market: this.market.at(logLength), navs: this.navs.at(logLength) };
  }

  decisionsDuring({ from, to }: Span) {
    return this.decisions.filter(({ logLength }) => from < logLength && logLength <= to);
  }

  add(decision: Decided) {
    const { stream } = decision;
    this.decisions.push(decision);
    if (stream === 'catalog')
      this.market.add(marketAfter(this.market.latest, decision, this.attempts), decision);
    else if (stream.startsWith('nav-')) this.navs.add(navsAfter(this.navs.latest, decision), decision);
    else if (stream.startsWith('account-')) this.#addToAccount(customerOf(decision), decision);
  }

  #addToAccount(customer: string, decision: Decided) {
    const timeline = this.accounts.get(customer)!;
    const account = timeline.latest;
    const attempt = this.attempts.get(decision.callId)!;
    const earlier = this.stored.get(attempt.id) ?? [];
    const isRequested = 'customer' in attempt.job && earlier.length === 0 && !isLaterStep(decision);
    checkTime(account, attempt, decision, isRequested);
    if (attempt.job.type.startsWith('repair')) {
      timeline.add({ ...account, decidedAt: decision.time }, decision);
      return this.#checkRescreening(decision);
    }
    if (isRequested) checkMayHaveStored(attempt, decision);
    const command = isRequested ? (attempt.job as Command) : this.#consequence(attempt, decision, earlier);
    const verdict = this.#judge(customer, command, attempt, decision);
    const placesTrade =
      (verdict.next?.groups.size ?? 0) > account.groups.size || DEALINGS.includes(command.type);
    const dealtAt = placesTrade ? decision.time : (verdict.next ?? account).dealtAt;
    timeline.add(
      { ...(verdict.next ?? account), decidedAt: decision.time, dealtAt, today: dayAt(decision.time) },
      decision,
    );
    if (decision.events.some(({ type }) => type === 'RiskCheckFailed'))
      this.#unscreened.add(decision.groupId);
    if (!isLaterStep(decision)) this.stored.set(attempt.id, [...earlier, verdict]);
  }

  /** What a call does to a group without being asked for that by name. */
  #consequence({ id, job }: Attempt, decision: Decided, earlier: readonly Verdict[]): Command {
    const name = this.#groups.get(decision.groupId)?.name ?? '';
    const { type, data } = decision.events[0]!;
    if (isLaterStep(decision)) return this.#stepOfTransfer(decision);
    const holding = { fund: data.product_id, distributor: data.distributor_id };
    if (type === 'IncomeCarried' && job.type === 'carry run')
      return { type: 'carry', ...holding, day: job.day };
    if (['DividendPaid', 'SharesSplit'].includes(type) && job.type === 'confirmation run') {
      const action = { ...holding, day: dayOf(data.ex_date) };
      if (givenOn(this.accounts.get(customerOf(decision))!.latest, holding, action.day))
        throw new Violation('each action once', `${id} gave a holding an action again`, decision);
      this.#dividends.set(decision.groupId, action);
      return { type: 'give', ...action };
    }
    const dividend = this.#dividends.get(decision.groupId);
    if (dividend) return { type: 'redate dividend', ...dividend };
    const isMove = type === 'ConfirmationMoved' || data.reason === 'closure';
    if (isMove && ['calendar import', 'confirmation run', 'expiry run'].includes(job.type))
      return { type: 'follow closures', name };
    if (job.type === 'confirmation run') return { type: 'confirm', name };
    if (job.type === 'expiry run') return { type: 'expire', name };
    if (!('customer' in job))
      throw new Violation('no trace', `${id} (${job.type}) changed an account`, decision);
    // A late order that finds its day fixed confirms itself.
    if (job.type === 'trade' && job.trade.appliedAt && earlier.length === 1 && name === nameOf(job.trade))
      return { type: 'confirm', name };
    throw new Violation('exactly once', `${id} was stored twice`, decision);
  }

  /** The credit follows the debit and the arrival follows the credit, each once and in its own account. */
  #stepOfTransfer(decision: Decided): Command {
    const { type, data } = decision.events[0]!;
    const { from_customer_id: sender, client_request_id: key, distributor_id: distributor } = data.request;
    const id = transferIdOf(sender, { key, distributor });
    const debited = this.accounts.get(sender)!.latest.debited.find((each) => each.id === id);
    const receiver = debited && this.accounts.get(debited.transfer.receiver)!.latest;
    const [step, owner] = receiver?.received.includes(id)
      ? ['TransferArrived', sender]
      : ['SharesTransferredIn', receiver?.customer];
    if (!debited || debited.hasArrived || type !== step || customerOf(decision) !== owner)
      throw new Violation(
        'a transfer ends once',
        `${decision.callId} stored a step of ${id} out of turn`,
        decision,
      );
    return { type: type === 'TransferArrived' ? 'note arrival' : 'receive', debited };
  }

  #judge(customer: string, command: Command, attempt: Attempt, decision: Decided) {
    const account = this.accounts.get(customer)!.latest;
    const market = this.market.atRevision(decision.catalogRevision);
    // A run that has failed still finishes the orders that it had queued, on a catalog newer than its answer.
    if (!this.market.during({ from: attempt.from, to: decision.logLength }).includes(market))
      throw new Violation('lawful decisions', `${attempt.id} was decided on an outdated catalog`, decision);
    if (command.type === 'trade' && account.groups.has(nameOf(command.trade)))
      throw new Violation('exactly once', `${attempt.id} stored ${command.trade.key} again`, decision);

    const verdict = model(account, market, command, decision.time);
    const isBlock = decision.events[0]?.type === 'TradeBlocked';
    const name = command.type === 'trade' ? nameOf(command.trade) : 'name' in command ? command.name : '';
    const recorded = isBlock ? 'SUITABILITY_BLOCKED' : this.#record(customer, name, decision);
    const expected = verdict.next
      ? storedBy(verdict, restOf(name), decision)
      : (verdict.refusals?.join() ?? 'nothing');
    if (matches(expected, recorded)) return verdict;
    const problem = `${attempt.id} stored what the model would not`;
    throw new Violation('lawful decisions', problem, {
      command,
      differences: differences(expected, recorded),
    });
  }

  /** What the decision leaves of its own group, and of the order that it defers. */
  #record(customer: string, name: string, { groupId, events }: Decided) {
    const { type, data } = events[0]!;
    if (!name || type === 'SharesReleased') return { own: data.freeze ?? data, event: data };
    const append = (id: string, as: string, more: Decided['events']) => {
      const all = [...(this.#groups.get(id)?.events ?? []), ...more];
      this.#groups.set(id, { customer, name: as, events: all });
      return JSON.parse(JSON.stringify(groupResult(id, all as never)));
    };
    const deferral = events.find((event) => event.type === 'RedemptionDeferred');
    return {
      own: append(groupId, name, events),
      event: data,
      rest: deferral && append(deferral.data.deferred_to, restOf(name), [deferral]),
    };
  }

  #checkRescreening(decision: Decided) {
    const isScreening = decision.events.every(({ type }) => /^Risk(AlertRaised|CheckPassed)$/.test(type));
    if (!isScreening || !this.#unscreened.delete(decision.groupId))
      throw new Violation('exactly once', `${decision.callId} settled no failed risk check`, decision);
  }
}

function storedBy({ answer, event, next }: Verdict, restName: string, { groupId, events }: Decided) {
  if (event) return { event };
  const isDeferral = answer.deferred_qty && events[0]?.type !== 'ConfirmationMoved';
  const rest = {
    ...next!.groups.get(restName)?.result,
    requested_qty: answer.deferred_qty,
    deferred_from: groupId,
  };
  return { own: answer, rest: isDeferral ? rest : undefined };
}

/** Only the decision that a call asked for, and was answered about, is sure to be made at a reading of its own. */
function checkTime(account: Account, attempt: Attempt, decision: Decided, isRequested: boolean) {
  const { id, job, outcome, times } = attempt;
  const { time } = decision;
  const { decidedAt, dealtAt } = account;
  const isClocked = isDefinite(outcome) && isRequested;
  const clocks = isClocked ? times : [time, -Infinity];
  if (!clocks.some((clock) => timeFor(account, clock) === time))
    throw new Violation('time runs forward', `${id} bears the wrong time`, { time, decidedAt, dealtAt });
  if (isClocked && job.type === 'trade' && times.every((clock) => isBehind(account, clock)))
    throw new Violation('time runs forward', `${id} traded on a clock that is over a day behind`, decision);
}

function checkMayHaveStored({ id, outcome, to }: Attempt, decision: Decided) {
  if (IN_DOUBT.includes(outcome)) return;
  if (outcome !== (decision.events[0]?.type === 'TradeBlocked' ? 'SUITABILITY_BLOCKED' : 'ok'))
    throw new Violation('no trace', `${id} was answered ${outcome}, and is in the log`, decision);
  if (decision.logLength > to) throw new Violation('true answers', `${id} was answered before it was stored`);
}
