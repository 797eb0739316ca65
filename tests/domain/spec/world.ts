import type { Account } from '../../../src/domain/account/account.js';
import type { Context, RiskRules } from '../../../src/domain/account/context.js';
import { emptyAccount } from '../../../src/domain/account/state.js';
import { emptyCatalog, productOf, type Catalog } from '../../../src/domain/catalog/catalog.js';
import { evolveCatalog } from '../../../src/domain/catalog/fold.js';
import type { CatalogEvent } from '../../../src/domain/catalog/events.js';
import { fundAt } from '../../../src/domain/catalog/fund.js';
import { liveMoment } from '../../../src/domain/catalog/versions.js';
import { dateOf, isoInstant } from '../../../src/domain/dates.js';
import type { Decision } from '../../../src/domain/decision.js';
import { parse } from '../../../src/domain/fields.js';
import {
  decide,
  evolveAccount,
  type AccountDecision,
  type AccountEvent,
  type Command,
} from '../../../src/domain/kinds/registry.js';
import { partsOfOtherGroups } from '../../../src/domain/kinds/trade/group.js';
import { quoteTrade } from '../../../src/domain/kinds/trade/quote.js';
import { tradeSchema, type Dealing, type TradeInput } from '../../../src/domain/kinds/trade/requests.js';
import { groupResult } from '../../../src/domain/kinds/trade/result.js';
import { profileOf } from '../../../src/domain/risk/profile.js';
import { riskRules } from '../../../src/domain/risk/rules.js';
import { RULES_VERSION } from '../../../src/domain/rules-version.js';
import { accountStream, CATALOG_STREAM } from '../../../src/domain/streams.js';
import { UndoLog } from '../../../src/domain/undo-log.js';
import { holdingViews, lotViews } from '../../../src/domain/views/holdings.js';
import { standingsOf } from '../../../src/domain/views/standings.js';
import { BOND, CUSTOMER, MONDAY } from '../../support/example.js';

/** A command, with the group that it is about if that is a trade's. */
export interface Action {
  readonly command: Command;
  readonly groupId?: string;
}

const ACTOR = 'test';
const OPERATION = 'OPS-00000000-0000-4000-8000-000000000000';

/** One account, the catalog and a clock: all that `decide` reads. */
export class World {
  now = MONDAY;
  rulesVersion = RULES_VERSION;
  riskRules: RiskRules = riskRules;
  account = emptyAccount(CUSTOMER);
  readonly catalog = emptyCatalog();
  /** As a log would give them back. */
  readonly decisions: AccountDecision[] = [];
  #revision = 0;

  get today() {
    return dateOf(this.now);
  }

  /** Decides a command and folds its events. A refusal is thrown. */
  execute({ command, groupId = OPERATION }: Action): readonly AccountEvent[] {
    const events = decide(this.account, command, this.#context(groupId));
    if (events.length === 0) return events;
    const decision = this.#decision(accountStream(CUSTOMER), CUSTOMER, this.#revision, groupId, events);
    this.decisions.push(JSON.parse(JSON.stringify(decision)));
    this.#revision += events.length;
    evolveAccount(this.account, decision, UndoLog.NONE);
    return events;
  }

  changeCatalog(change: (catalog: Catalog, now: number) => CatalogEvent[]) {
    const events = change(this.catalog, this.now);
    if (events.length === 0) return;
    const decision = this.#decision(CATALOG_STREAM, '', this.catalog.revision + 1, OPERATION, events);
    evolveCatalog(this.catalog, decision, UndoLog.NONE);
  }

  /** The account as its first decisions leave it, folded afresh. */
  refolded(count = this.decisions.length): Account {
    const account = emptyAccount(CUSTOMER);
    for (const decision of this.decisions.slice(0, count)) evolveAccount(account, decision, UndoLog.NONE);
    return account;
  }

  quote(input: TradeInput, dealing: Dealing = 'immediate') {
    const request = { ...parse(tradeSchema, input), client_request_id: 'quote' };
    return quoteTrade(this.account, request, dealing, this.#context(OPERATION));
  }

  holdings() {
    return holdingViews(
      [...standingsOf(this.account, this.catalog, this.now).values()],
      this.catalog,
      this.now,
    );
  }

  holding(productId = BOND) {
    return this.holdings().find(({ product_id }) => product_id === productId);
  }

  lots() {
    return [
      ...lotViews(
        this.account.portfolio.positions,
        this.catalog,
        this.now,
        this.account.customer?.holder_type,
      ),
    ];
  }

  profile() {
    return profileOf(this.account);
  }

  /** The trades and orders that were accepted, oldest first, each as it stands now. */
  trades() {
    const groups = new Map<string, AccountEvent[]>();
    for (const { groupId, events } of this.decisions.flatMap((each) => [each, ...partsOfOtherGroups(each)]))
      if (groupId !== OPERATION) groups.set(groupId, [...(groups.get(groupId) ?? []), ...events]);
    return Array.from(groups, ([groupId, events]) => groupResult(groupId, events)).filter(
      ({ status }) => status !== 'blocked',
    );
  }

  /** A fund's terms that are in force now. */
  terms(productId: string) {
    return fundAt(productOf(this.catalog, productId), liveMoment(this.now), undefined).terms;
  }

  #context(groupId: string): Context {
    const { catalog, now, rulesVersion, riskRules } = this;
    return { catalog, now, groupId, actor: ACTOR, revision: this.#revision, rulesVersion, riskRules };
  }

  #decision<Event>(
    stream: string,
    subject: string,
    revision: number,
    groupId: string,
    events: Event[],
  ): Decision<Event> {
    const { rulesVersion, catalog, now } = this;
    const envelope = { actor: ACTOR, traceId: 'trace', at: isoInstant(now), rulesVersion };
    return { stream, subject, revision, groupId, ...envelope, catalogRevision: catalog.revision, events };
  }
}
