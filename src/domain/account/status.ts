import { LedgerError } from '../errors.js';
import { customerOf, type Account } from './account.js';
import { say } from './wording.js';

export function checkNotClosed(account: Account): void {
  customerOf(account);
  if (account.status === 'closed')
    throw new LedgerError('ACCOUNT_CLOSED', say.closed({ customer_id: account.customerId }));
}

export function checkMayDeal(account: Account): void {
  checkNotClosed(account);
  if (account.status === 'frozen')
    throw new LedgerError('ACCOUNT_FROZEN', say.frozen({ customer_id: account.customerId }));
}
