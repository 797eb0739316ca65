import { customerOf, type Account } from '../../account/account.js';
import { actionDue } from '../../account/actions-due.js';
import type { Context } from '../../account/context.js';
import { checkMayDeal } from '../../account/status.js';
import { earnsUntil, unpaidIncome } from '../../account/unpaid-income.js';
import { productOf } from '../../catalog/catalog.js';
import { dateOf } from '../../dates.js';
import { moneyText } from '../../decimal.js';
import { LedgerError } from '../../errors.js';
import { parse } from '../../fields.js';
import type { Kind } from '../kind.js';
import { statusChangeSchema, type StatusChange, type StatusEvent } from './events.js';

export const accountStatusKind: Kind<
  { readonly type: 'SetAccountStatus'; readonly change: StatusChange },
  StatusEvent
> = {
  commands: {
    SetAccountStatus(account, { change }, context) {
      customerOf(account);
      if (account.status === change.status) return [];
      if (change.status === 'closed') checkIsEmpty(account, context);
      return [{ type: 'AccountStatusSet', data: change }];
    },
  },
  events: {
    AccountStatusSet: {
      postings: null,
      evolve: (account, { status }, undo) => undo.assign(account, 'status', status),
      command: (change) => ({ type: 'SetAccountStatus', change: parse(statusChangeSchema, change) }),
      audit: (change) => ['account_status_set', change],
    },
  },
  result: null,
  sheet: null,
};

function checkIsEmpty(account: Account, context: Context): void {
  checkMayDeal(account);
  const [obstacle] = obstaclesToClosing(account, context);
  if (obstacle)
    throw new LedgerError('STATE_CONFLICT', `The account cannot be closed, since it ${obstacle}.`);
}

function* obstaclesToClosing(account: Account, { catalog, now }: Context): Generator<string> {
  const { portfolio, records } = account;
  for (const groupId of portfolio.pendingOrders.keys())
    yield `has the pending order ${groupId}, which must be confirmed or cancelled first`;
  for (const groupId of records.inTransit) yield `has the transfer ${groupId} in transit`;
  for (const position of portfolio.positions.values()) {
    const product = productOf(catalog, position.productId);
    if (position.holding.qty !== '0.00')
      yield `holds ${position.holding.qty} shares of ${product.id}, which must be redeemed or transferred first`;
    const unpaid = unpaidIncome(position, product, catalog);
    const remedy = unpaid.isNegative()
      ? 'a carry takes once an adjustment has added that many shares'
      : 'the next carry pays';
    if (!unpaid.isZero()) yield `has ${moneyText(unpaid)} of unpaid income in ${product.id}, which ${remedy}`;
    const until = earnsUntil(position, product, catalog);
    if (until) yield `earns income in ${product.id} through ${until}, which is not published yet`;
    const action = actionDue(account, product, position, dateOf(now));
    if (action) yield `has not had the ${action.kind} of ${product.id} that went ex on ${action.ex_date}`;
  }
}
