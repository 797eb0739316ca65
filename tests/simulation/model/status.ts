import { holdingsOf, isOwed } from './entitlement.js';
import { unpaidIncome } from './income.js';
import type { Market } from './market.js';
import { sharesIn } from './shares.js';
import { pendingOrders, refuse, thoseThatApply, type Account, type Status, type Verdict } from './state.js';
import { MONEY_FUND } from './terms.js';

/** Why the account may not deal. */
export const statusRefusals = ({ status }: Account) =>
  thoseThatApply({ ACCOUNT_FROZEN: status === 'frozen', ACCOUNT_CLOSED: status === 'closed' });

export function setStatus(account: Account, market: Market, status: Status): Verdict {
  const answer = { status };
  if (status === account.status) return { answer };
  if (status === 'closed' && account.status === 'frozen') return refuse('ACCOUNT_FROZEN');
  const isInUse =
    account.debited.some(({ hasArrived }) => !hasArrived) ||
    market.actions.some((action) =>
      holdingsOf(action.fund).some((holding) => isOwed(account, holding, action)),
    ) ||
    sharesIn(account.lots) > 0n ||
    pendingOrders(account).length > 0 ||
    holdingsOf(MONEY_FUND).some((holding) => unpaidIncome(account, market, holding) !== 0n);
  return status === 'closed' && isInUse ? refuse('STATE_CONFLICT') : { answer, next: { ...account, status } };
}
