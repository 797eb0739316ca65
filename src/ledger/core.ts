import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { isKeyUsed, revisionsOfKey, type Account } from '../domain/account/account.js';
import { checkClock } from '../domain/account/clock.js';
import type { Context, RiskRules } from '../domain/account/context.js';
import type { AccountState } from '../domain/account/state.js';
import type { Catalog } from '../domain/catalog/catalog.js';
import { policyEvents } from '../domain/catalog/changes.js';
import type { CatalogEvent, NavEvent } from '../domain/catalog/events.js';
import type { NavHistory } from '../domain/catalog/nav-history.js';
import type { Decision } from '../domain/decision.js';
import { operationIdOf } from '../domain/ids.js';
import type { Outcome } from '../domain/kinds/kind.js';
import { decide, type AccountEvent, type Command } from '../domain/kinds/registry.js';
import { DEFAULT_POLICY, type Policy } from '../domain/policy.js';
import { riskRules as standardRiskRules } from '../domain/risk/rules.js';
import { RULES_VERSION } from '../domain/rules-version.js';
import type { EventLog } from '../stores/log/event-log.js';
import type { Caller } from './caller.js';
import { dryRun, type TryCommand } from './dry-run.js';
import { throwUnavailable } from './errors.js';
import { createPace, type Pace } from './pacing.js';
import { checkPolicy } from './policy-guard.js';
import type { Snapshots } from './snapshots/snapshots.js';
import type { Situation } from './write-path/batch.js';
import { followCatalog } from './write-path/catalog-follower.js';
import { accountModel, catalogModel, navModel } from './write-path/models.js';
import type { Runtime } from './write-path/stream-queue.js';
import { StreamWriter } from './write-path/stream-writer.js';

export interface CoreOptions extends Partial<Runtime> {
  readonly log: EventLog;
  /** The policy settings that this process sets explicitly. */
  readonly policy?: Partial<Policy>;
  readonly riskRules?: RiskRules;
  readonly accountCacheBytes?: number;
  readonly snapshots?: Snapshots | undefined;
  /** Called once a decision is durable. It must not throw. */
  readonly onStored?: (decision: Decision<AccountEvent | CatalogEvent | NavEvent>) => void;
}

/** `events` is empty if the command changed nothing. */
export interface Executed extends Outcome<AccountEvent> {
  /** For a trade whose key is used: where the decisions under that key start. */
  readonly earlierRevisions: readonly number[];
  /** As the command met them, so that an answer needs no other read. */
  readonly before: Pick<Account, 'customer' | 'status'>;
}

/**
 * Every read and write of a stream. Each sees all that was acknowledged, anywhere, before it started.
 * Callbacks are synchronous, and may run more than once. `inspect` gives a copy of what its callback returns.
 * At most 10,000 calls wait at a time, so bulk work goes through `pace`.
 */
export interface LedgerCore {
  readonly log: EventLog;
  readonly now: () => number;
  readonly policy: Partial<Policy>;
  readonly riskRules: RiskRules;
  readonly snapshots: Snapshots | undefined;
  /** A command about an order or a trade needs its `groupId`. Any other gets a group of its own. */
  execute(customerId: string, command: Command, caller: Caller, groupId?: string): Promise<Executed>;
  inspect<Value>(customerId: string, look: (account: Account, context: Context) => Value): Promise<Value>;
  /** Tries commands without storing them. */
  dryRun<Value>(
    customerId: string,
    caller: Caller,
    script: (attempt: TryCommand, account: Account, context: Context) => Value,
  ): Promise<Value>;
  catalog(): Promise<Catalog>;
  /** Stores the events that `change` gives, as one decision. */
  changeCatalog(
    caller: Caller,
    change: (catalog: Catalog, now: number) => CatalogEvent[],
  ): Promise<readonly CatalogEvent[]>;
  inspectNavs<Value>(productId: string, look: (history: NavHistory) => Value): Promise<Value>;
  changeNavs(
    productId: string,
    caller: Caller,
    change: (history: NavHistory) => NavEvent[],
  ): Promise<readonly NavEvent[]>;
  readonly pace: Pace;
  /** Says that bulk work is done with an account, so that the cache keeps it only if it is costly to fold. */
  letGo(customerId: string): void;
  waitingJobs(): number;
  /** Finishes what was accepted. The log stays open. */
  close(): Promise<void>;
}

const READER = { groupId: '', caller: { actor: '', traceId: '' } };
const NO_EVENTS: readonly never[] = [];

export function createCore(options: CoreOptions): LedgerCore {
  const { log, policy = {}, riskRules = standardRiskRules, now = () => Date.now() } = options;
  const { sleep = setTimeout, random = Math.random, onStored = () => undefined } = options;
  const { snapshots } = options;
  const { catalog, copyOfAggregate, saveBeforeStopping } = followCatalog(log, snapshots, () =>
    catalogs.forget(''),
  );
  const dependencies = { log, catalog, snapshots, now, sleep, random, onStored };
  const cacheBytes = options.accountCacheBytes ?? accountModel.cacheBytes;
  const accounts = new StreamWriter({ ...accountModel, cacheBytes }, dependencies);
  const catalogs: StreamWriter<Catalog, CatalogEvent> = new StreamWriter(
    catalogModel,
    dependencies,
    copyOfAggregate,
  );
  const navs = new StreamWriter(navModel, dependencies);
  const currentCatalog = (): Promise<Catalog> => catalog().catch(throwUnavailable);
  let policyIsRecorded = false;

  function contextOf(
    { catalog, now, revision }: Omit<Situation, 'at'>,
    groupId: string,
    { actor }: Caller,
  ): Context {
    return { catalog, now, revision, groupId, actor, rulesVersion: RULES_VERSION, riskRules };
  }

  /** What this node, and not the ledger's rules, has against a command. */
  function checkFitToDeal(account: Account, { type }: Pick<Command, 'type'>, current: Catalog): void {
    const mayTrade = type === 'Trade' || type === 'AnswerApplication';
    if (mayTrade || type === 'ConfirmOrder') checkPolicy(policy, current);
    if (mayTrade) checkClock(account, now());
  }

  function changeCatalog(
    caller: Caller,
    change: Parameters<LedgerCore['changeCatalog']>[1],
  ): Promise<CatalogEvent[]> {
    return catalogs.submit('', {
      groupId: newGroupId(),
      caller,
      run: (state, { now }) => storing(change(state, now)),
    });
  }

  /**
   * The first command that writes records the policy. No trade is first: it needs a customer and a product.
   * `tryOut` throws the command's refusal, so that one which is refused stores nothing.
   */
  async function recordFirstPolicy(caller: Caller, tryOut: (catalog: Catalog) => unknown): Promise<void> {
    if (policyIsRecorded) return;
    const current = await currentCatalog();
    policyIsRecorded = current.policies.length > 0;
    if (!policyIsRecorded) {
      await tryOut(current);
      await changeCatalog(caller, (state, at) =>
        state.policies.length > 0 ? [] : policyEvents(state, { ...DEFAULT_POLICY, ...policy }, at),
      );
    }
  }

  const read = <Value>(
    customerId: string,
    look: (account: AccountState, context: Context) => Value,
  ): Promise<Value> =>
    accounts.submit(customerId, {
      ...READER,
      run: (account, situation) => ({
        events: NO_EVENTS,
        value: look(account, contextOf(situation, '', READER.caller)),
      }),
    });

  return {
    log,
    now,
    policy,
    riskRules,
    snapshots,
    async execute(customerId, command, caller, groupId = newGroupId()) {
      if (command.type === 'PutCustomer') {
        await recordFirstPolicy(caller, () =>
          read(customerId, (account, context) => decide(account, command, context)),
        );
      }
      return accounts.submit(customerId, {
        groupId,
        caller,
        run(account, situation) {
          const isRepeat = command.type === 'Trade' && isKeyUsed(account, groupId);
          if (!isRepeat) checkFitToDeal(account, command, situation.catalog);
          const events = decide(account, command, contextOf(situation, groupId, caller));
          const earlierRevisions = isRepeat ? revisionsOfKey(account, groupId) : [];
          return {
            events,
            value: {
              subject: customerId,
              groupId,
              actor: caller.actor,
              at: situation.at,
              events,
              earlierRevisions,
              before: { customer: account.customer, status: account.status },
            },
          };
        },
      });
    },
    inspect: (customerId, look) =>
      read(customerId, (account, context) => structuredClone(look(account, context))),
    dryRun: (customerId, caller, script) =>
      read(customerId, (account, actual) => {
        const context = {
          ...actual,
          groupId: newGroupId(),
          actor: caller.actor,
        };
        const guard = (command: Command, groupId: string): void => {
          if (command.type === 'Trade' && !isKeyUsed(account, groupId)) checkClock(account, now());
        };
        return dryRun(account, context, caller.traceId, guard, (attempt) =>
          script(attempt, account, context),
        );
      }),
    catalog: currentCatalog,
    async changeCatalog(caller, change) {
      await recordFirstPolicy(caller, (current) => change(current, now()));
      return changeCatalog(caller, change);
    },
    inspectNavs: (productId, look) =>
      navs.submit(productId, { ...READER, run: (history) => ({ events: NO_EVENTS, value: look(history) }) }),
    changeNavs: (productId, caller, change) =>
      navs.submit(productId, { groupId: newGroupId(), caller, run: (history) => storing(change(history)) }),
    pace: createPace(accounts),
    letGo: (customerId) => accounts.letGo(customerId),
    waitingJobs: () => accounts.waitingJobs,
    async close() {
      await Promise.all([accounts.close(), catalogs.close(), navs.close()]);
      saveBeforeStopping();
    },
  };
}

function storing<Event>(events: Event[]): { events: Event[]; value: Event[] } {
  return { events, value: events };
}

function newGroupId(): string {
  return operationIdOf(randomUUID());
}
