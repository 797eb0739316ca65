import type { Message } from '../../messages/message.js';
import type { StoppedAccount } from '../../stores/tables/queries/items.js';
import { say } from './wording.js';

export function stoppedLines(accounts: readonly StoppedAccount[]): Message[] {
  return accounts.map(({ customer_id, message_i18n }) =>
    say.accountStopped({ customer_id, cause: message_i18n }),
  );
}
