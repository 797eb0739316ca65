import { LedgerError } from '../errors.js';
import { customerOf, type Account } from './account.js';

export function checkNotClosed(account: Account): void {
  customerOf(account);
  if (account.status === 'closed')
    throw new LedgerError(
      'ACCOUNT_CLOSED',
      `The account of ${account.customerId} is closed. Reopen it first.`,
    );
}

export function checkMayDeal(account: Account): void {
  checkNotClosed(account);
  if (account.status === 'frozen')
    throw new LedgerError(
      'ACCOUNT_FROZEN',
      `The account of ${account.customerId} is frozen, so it cannot deal.`,
    );
}
