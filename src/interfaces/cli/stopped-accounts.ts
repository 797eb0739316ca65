import type { StoppedAccount } from '../../stores/tables/queries/items.js';

export function stoppedLines(accounts: readonly StoppedAccount[]): string[] {
  return accounts.map(({ customer_id, message }) => `The account of ${customer_id} is stopped. ${message}`);
}
