import type { Account } from '../../../domain/account/account.js';
import type { RiskRules, TradeToScreen } from '../../../domain/account/context.js';
import { emptyAccount, type AccountState } from '../../../domain/account/state.js';
import type { CatalogView } from '../../../domain/catalog/catalog.js';
import type { CatalogTimeline } from '../../../domain/catalog/timeline.js';
import { groupIdOf } from '../../../domain/ids.js';
import type { Evidence } from '../../../domain/kinds/kind.js';
import {
  ACCOUNT_EVENTS,
  askingEvent,
  commandBehind,
  decide,
  evolveAccount,
  type AccountDecision,
  type AccountEvent,
} from '../../../domain/kinds/registry.js';
import { settledBy } from '../../../domain/kinds/reversal/decide.js';
import type { SettledTrade } from '../../../domain/kinds/reversal/events.js';
import { settledTradeOf } from '../../../domain/kinds/trade/group.js';
import type { TradeRequest } from '../../../domain/kinds/trade/requests.js';
import { isListing } from '../../../domain/listed-lots.js';
import { RULES_VERSION } from '../../../domain/rules-version.js';
import { UndoLog } from '../../../domain/undo-log.js';
import { Failure, reasonOf } from '../../../messages/failure.js';
import type { Message } from '../../../messages/message.js';
import type { StoredEvent } from '../../../stores/log/event-log.js';
import type { Findings } from '../findings.js';
import { differences } from './differences.js';
import { accountBehindRepair, rulesBehind, screenAsEitherVersion, type HitsBehind } from './earlier-rules.js';
import { say } from './wording.js';

/** Folds one account from its recorded events, and decides again where it is asked to. */
export class AccountAudit {
  readonly #account: AccountState;
  /** For each trade whose risk check failed: what the rules find on the state that it met. */
  readonly #rescreenings = new Map<string, { trade: TradeToScreen; hitsByVersion: HitsBehind[] }>();
  readonly #settled = new Map<string, SettledTrade>();
  /** Rules only move on. A decision that names an older version than one before it is held to the newer. */
  #rulesVersion = 1;

  constructor(
    customerId: string,
    private readonly timeline: CatalogTimeline,
    private readonly findings: Findings,
    /** The groups whose trade a later decision may reverse. Only those are kept. */
    private readonly reversed: ReadonlySet<string>,
  ) {
    this.#account = emptyAccount(customerId);
  }

  get account(): Account {
    return this.#account;
  }

  /** Says that the log had reached that version before the next decision. */
  holdToRules(version: number): void {
    this.#rulesVersion = Math.max(this.#rulesVersion, version);
  }

  /** Gives the events that the rules produce, or nothing if they refuse. Call it before `apply`. */
  redecide(decision: AccountDecision, stored: readonly StoredEvent[]): AccountEvent[] | undefined {
    this.holdToRules(decision.rulesVersion);
    try {
      const events = this.#decide(decision, this.timeline.at(decision.catalogRevision));
      this.#compare(decision, stored, events);
      return events;
    } catch (error) {
      this.#report(decision, say.notDecidedSo({ cause: reasonOf(error) }));
      return undefined;
    }
  }

  /** The account follows what was recorded, right or wrong, as it did when the next decision was made. */
  apply(decision: AccountDecision): void {
    this.holdToRules(decision.rulesVersion);
    try {
      const settled =
        this.reversed.has(decision.groupId) && settledTradeOf(decision) && settledBy(this.#account, decision);
      if (settled) this.#settled.set(decision.groupId, settled);
      evolveAccount(this.#account, decision, UndoLog.NONE);
    } catch (error) {
      this.#report(decision, say.notApplicable({ cause: reasonOf(error) }));
    }
  }

  #decide(decision: AccountDecision, catalog: CatalogView): AccountEvent[] {
    const { groupId, actor, revision, events } = decision;
    const command = commandBehind(askingEvent(events), {
      failedCheck: () => this.#failedCheck(decision),
      settledTrade: () => {
        const settled = this.#settled.get(groupId);
        if (!settled) throw new Failure(say.nothingToReverse());
        return settled;
      },
    });
    if (command.type === 'Trade') this.#checkParties(decision, command.request);
    const last = events.at(-1);
    const failure = last?.type === 'RiskCheckFailed' ? last.data.error : undefined;
    if (failure !== undefined) this.#prepareRescreening(decision, catalog);
    const rules = failure === undefined ? rulesBehind(events) : failingWith(failure);
    const now = Date.parse(decision.at);
    const rulesVersion = this.#rulesVersion;
    const account =
      command.type === 'Rescreen' ? accountBehindRepair(this.account, events, rulesVersion) : this.account;
    return decide(account, command, {
      catalog,
      now,
      groupId,
      actor,
      revision,
      rulesVersion,
      riskRules: rules,
    });
  }

  #failedCheck({ groupId, events }: AccountDecision): ReturnType<Evidence['failedCheck']> {
    const failed = this.#rescreenings.get(groupId);
    const hitsBehind = failed?.hitsByVersion[this.#rulesVersion - 1];
    if (!failed || !hitsBehind) throw new Failure(say.nothingToScreen());
    return { trade: failed.trade, hits: hitsBehind(events) };
  }

  #checkParties(decision: AccountDecision, request: TradeRequest): void {
    const check = (field: string, recorded: string, expected: string): void => {
      if (recorded !== expected) this.findings.report('decision', decision, { field, recorded, expected });
    };
    check('request.customer_id', request.customer_id, decision.subject);
    check('metadata.$correlationId', decision.groupId, groupIdOf(request));
  }

  #prepareRescreening(decision: AccountDecision, catalog: CatalogView): void {
    const trade = settledTradeOf(decision);
    if (!trade) return;
    try {
      // The check may be run again under any later version, and the account will have moved on by then.
      const hitsByVersion = Array.from({ length: RULES_VERSION }, (_, index) =>
        screenAsEitherVersion(this.account, catalog, trade, index + 1),
      );
      this.#rescreenings.set(decision.groupId, { trade, hitsByVersion });
    } catch {
      // The rules still fail on this trade, so no rescreening of it can be true.
    }
  }

  #compare(decision: AccountDecision, all: readonly StoredEvent[], events: readonly AccountEvent[]): void {
    const stored = all.filter((event) => !isListing(event));
    const sameTypes =
      events.length === stored.length && events.every(({ type }, i) => type === stored[i]?.type);
    if (!sameTypes) {
      const [recorded, expected] = [stored, events].map(
        (list) => list.map(({ type }) => type).join() || 'none',
      );
      this.findings.report('decision', decision, { field: 'events', recorded, expected });
    }
    events.forEach(({ type, data }, index) => {
      const text = JSON.stringify(data);
      if (type !== stored[index]?.type) return;
      const recorded = decision.events[index]?.data;
      // Where lots were listed apart, the stored text is not all that was recorded.
      if (text === (stored.length === all.length ? stored[index].data : JSON.stringify(recorded))) return;
      const place = { ...decision, revision: stored[index].revision };
      for (const problem of differences(recorded, JSON.parse(text), type)) {
        if (!ACCOUNT_EVENTS[type].prose?.some((field) => field === problem.field.split('.')[1]))
          this.findings.report('decision', place, problem);
      }
    });
  }

  #report(decision: AccountDecision, message: Message): void {
    this.findings.report('decision', decision, { field: decision.events[0]?.type ?? 'events', message });
  }
}

/** That the rules failed is a fact of the day, which no later run can work out again. */
function failingWith(message: string): RiskRules {
  return () => {
    throw new Error(message);
  };
}
