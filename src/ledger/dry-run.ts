import type { Context } from '../domain/account/context.js';
import type { AccountState } from '../domain/account/state.js';
import type { CatalogView } from '../domain/catalog/catalog.js';
import { isoInstant } from '../domain/dates.js';
import { decide, evolveAccount, type AccountEvent, type Command } from '../domain/kinds/registry.js';
import { accountStream } from '../domain/streams.js';
import { UndoLog } from '../domain/undo-log.js';

/**
 * Decides and applies a command as if it were stored. It throws the refusal that the command would get.
 * `assumed` takes the place of the catalog.
 */
export type TryCommand = (
  command: Command,
  groupId?: string,
  assumed?: CatalogView,
) => readonly AccountEvent[];

/** Lets `script` try commands on an account, one upon another, and then puts the account back. */
export function dryRun<Value>(
  account: AccountState,
  context: Context,
  traceId: string,
  guard: (command: Command, groupId: string) => void,
  script: (attempt: TryCommand) => Value,
): Value {
  const undo = new UndoLog();
  const subject = account.customerId;
  const header = {
    stream: accountStream(subject),
    subject,
    actor: context.actor,
    traceId,
    at: isoInstant(context.now),
    catalogRevision: context.catalog.revision,
    rulesVersion: context.rulesVersion,
  };
  let { revision } = context;
  try {
    return script((command, groupId = context.groupId, catalog = context.catalog) => {
      guard(command, groupId);
      const events = decide(account, command, { ...context, catalog, groupId, revision });
      if (events.length === 0) return events;
      evolveAccount(account, { ...header, groupId, revision, events }, undo);
      revision += events.length;
      return events;
    });
  } finally {
    undo.rollBack();
  }
}
