import type { Message } from '../../../messages/message.js';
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
import { term } from '../../wording.js';
import type { Kind } from '../kind.js';
import { statusChangeSchema, type StatusChange, type StatusEvent } from './events.js';
import { say } from './wording.js';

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
  if (obstacle) throw new LedgerError('STATE_CONFLICT', say.refused({ obstacle }));
}

function* obstaclesToClosing(account: Account, { catalog, now }: Context): Generator<Message> {
  const { portfolio, records } = account;
  for (const groupId of portfolio.pendingOrders.keys()) yield say.pendingOrder({ group_id: groupId });
  for (const groupId of records.inTransit) yield say.inTransit({ group_id: groupId });
  for (const position of portfolio.positions.values()) {
    const product = productOf(catalog, position.productId);
    if (position.holding.qty !== '0.00')
      yield say.holdsShares({ qty: position.holding.qty, product_id: product.id });
    const unpaid = unpaidIncome(position, product, catalog);
    const remedy = unpaid.isNegative() ? say.takenAfterAdjustment() : say.paidByCarry();
    if (!unpaid.isZero())
      yield say.unpaidIncome({ amount: moneyText(unpaid), product_id: product.id, remedy });
    const until = earnsUntil(position, product, catalog);
    if (until) yield say.earnsIncome({ product_id: product.id, date: until });
    const action = actionDue(account, product, position, dateOf(now));
    if (action)
      yield say.actionDue({ kind: term[action.kind](), product_id: product.id, date: action.ex_date });
  }
}
