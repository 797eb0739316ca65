import type { RiskRules } from '../domain/account/context.js';
import type { Command } from '../domain/account/decide.js';
import type { AccountEvent } from '../domain/account/events.js';
import { settledTradeOf } from '../domain/account/group.js';
import type { EventLog } from '../log/event-log.js';
import type { Caller } from './caller.js';
import type { LedgerCore } from './core.js';
import { ownerOf } from './groups.js';
import { readGroup } from './history.js';
import { accountModel, catalogModel } from './write-path/models.js';
import { StreamCursor } from './write-path/stream-cursor.js';

/** If a group's risk check failed, runs it again and stores the result. Gives what it stored. */
export async function rescreen(
  core: LedgerCore,
  groupId: string,
  caller: Caller,
): Promise<readonly AccountEvent[]> {
  const customerId = ownerOf(groupId);
  const tradeRevision = await core.inspect(customerId, (account) => account.unscreened.get(groupId));
  if (tradeRevision === undefined) return [];
  const command = await rescreenCommand(core.log, groupId, tradeRevision, core.riskRules);
  return (await core.execute(customerId, command, caller, groupId)).events;
}

/** Runs the rules on the account and the catalog as the trade at that revision met them. */
async function rescreenCommand(
  log: EventLog,
  groupId: string,
  tradeRevision: number,
  riskRules: RiskRules,
): Promise<Command> {
  const customerId = ownerOf(groupId);
  const [decision] = await readGroup(log, customerId, groupId, [tradeRevision]);
  const trade = decision && settledTradeOf(decision);
  if (!trade) throw new Error(`Group ${groupId} has no trade at revision ${tradeRevision}.`);
  const account = new StreamCursor(accountModel, customerId);
  const catalog = new StreamCursor(catalogModel, '');
  await account.catchUp(log, tradeRevision);
  await catalog.catchUp(log, decision.catalogRevision + 1);
  return { type: 'Rescreen', trade, hits: riskRules(account.state, catalog.state, trade) };
}
