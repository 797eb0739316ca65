import type { CatalogEvent } from '../domain/catalog/events.js';
import { CatalogTimeline } from '../domain/catalog/timeline.js';
import type { AccountEvent, Command } from '../domain/kinds/registry.js';
import { settledTradeOf } from '../domain/kinds/trade/group.js';
import { RULES_VERSION } from '../domain/rules-version.js';
import type { Caller } from './caller.js';
import type { LedgerCore } from './core.js';
import { ownerOf } from './groups.js';
import { readGroup } from './history.js';
import { Aggregate } from './write-path/aggregate.js';
import { accountModel, catalogModel, type StreamModel } from './write-path/models.js';

const timelineModel: StreamModel<CatalogTimeline, CatalogEvent> = {
  ...catalogModel,
  initialState: () => new CatalogTimeline(),
  evolve: (timeline, decision) => timeline.add(decision),
  timeOf: (_timeline, clock) => clock,
  bytesOf: () => 1,
};

/**
 * Runs failed risk checks again, one at a time. It reads the catalog once, and an account once if its groups
 * come together and in the order of their trades.
 */
export class Rescreener {
  readonly #catalog = new Aggregate(timelineModel, '');
  #account = new Aggregate(accountModel, '');

  constructor(private readonly core: LedgerCore) {}

  inTradeOrder(customerId: string, groupIds: readonly string[]): Promise<string[]> {
    return this.core.inspect(customerId, ({ surveillance: { unscreened } }) =>
      groupIds.toSorted((a, b) => (unscreened.get(a) ?? 0) - (unscreened.get(b) ?? 0)),
    );
  }

  /** If a group's risk check failed, runs it again and stores the result. Gives what it stored. */
  async rescreen(groupId: string, caller: Caller): Promise<readonly AccountEvent[]> {
    const customerId = ownerOf(groupId);
    const tradeRevision = await this.core.inspect(customerId, (account) =>
      account.surveillance.unscreened.get(groupId),
    );
    if (tradeRevision === undefined) return [];
    const command = await this.#command(customerId, groupId, tradeRevision);
    return (await this.core.execute(customerId, command, caller, groupId)).events;
  }

  /** Runs the rules on the account and the catalog as the trade at that revision met them. */
  async #command(customerId: string, groupId: string, tradeRevision: number): Promise<Command> {
    const { log, riskRules } = this.core;
    const [decision] = await readGroup(log, customerId, groupId, [tradeRevision]);
    const trade = decision && settledTradeOf(decision);
    if (!trade) throw new Error(`Group ${groupId} has no trade at revision ${tradeRevision}.`);
    if (this.#account.subject !== customerId || this.#account.head.revision >= tradeRevision)
      this.#account = new Aggregate(accountModel, customerId);
    await this.#account.catchUp(log, tradeRevision);
    if (this.#catalog.head.revision < decision.catalogRevision) await this.#catalog.catchUp(log);
    const catalog = this.#catalog.state.at(decision.catalogRevision);
    return { type: 'Rescreen', trade, hits: riskRules(this.#account.state, catalog, trade, RULES_VERSION) };
  }
}
