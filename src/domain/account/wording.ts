import { messages } from '../../messages/define.js';

export const say = messages('account', {
  closed: [
    'The account of {customer_id} is closed. Reopen it first.',
    '客户 {customer_id} 已销户，请先恢复账户。',
  ],
  frozen: [
    'The account of {customer_id} is frozen, so it cannot deal.',
    '客户 {customer_id} 的账户已冻结，不能交易。',
  ],
  clockBehind: [
    "{customer_id} last dealt at {last}, and this node's clock says {now}. Set the clock right. If it is right, the account can trade again a day before that time.",
    '客户 {customer_id} 最近一笔交易的时间为 {last}，而本节点的时钟为 {now}，请校准时钟。如时钟无误，该账户要到该笔交易时间的前一天才能恢复交易。',
  ],
  farAhead: ['{date} is more than {days} days in the future', '{date} 超出今后 {days} 天的范围'],
  tooManyLots: [
    'The holding of {product_id} would have {count} lots, and the limit is {limit}. Redeem some first.',
    '基金 {product_id} 的持仓将有 {count} 个份额批次，超过 {limit} 个的上限，请先赎回一部分。',
  ],
  waitsForOrder: [
    'It waits for {group_id}, an order dated before the ex-date.',
    '须等待除息日之前的申请 {group_id} 确认。',
  ],
  actionChanged: [
    'The action of {ex_date} is now a {kind}. {>confirm} again.',
    '{ex_date} 的权益分派已改为{kind}，请重新{>confirm}。',
  ],
  actionDue: [
    "{product_id} went ex on {date}, and the account has not had that {kind} yet. Import that day's NAV, and {>confirmDate}.",
    '基金 {product_id} 已于 {date} 除权，该账户的{kind}尚未处理。请先导入当日净值，再{>confirmDate}。',
  ],
  tooFewFree: [
    'Only {free} shares of {product_id} are free, not {wanted}. {why.}',
    '基金 {product_id} 的可用份额只有 {free} 份，不足 {wanted} 份。{why.}',
  ],
  tooFewFreeAt: [
    'Only {free} shares of {product_id} at {distributor_id} are free, not {wanted}. {why.}',
    '基金 {product_id} 在销售商 {distributor_id} 的可用份额只有 {free} 份，不足 {wanted} 份。{why.}',
  ],
  inLot: ['{product_id} in lot {lot_id}', '{product_id}（批次 {lot_id}）'],
  someFrozen: ['{qty} are frozen until they are released.', '{qty} 份已冻结，解冻后方可使用。'],
  someReserved: [
    '{qty} are reserved for pending orders, the first to be confirmed on {date}.',
    '{qty} 份为待确认申请的在途份额，最早一笔于 {date} 确认。',
  ],
  someLocked: [
    '{qty} are locked, the first of them until {date}.',
    '{qty} 份未满最短持有期，最早于 {date} 到期。',
  ],
  someTooNew: [
    '{qty} are too new, the first of them for a trade dated before {date}.',
    '{qty} 份为新确认的份额，最早可用于 {date} 的交易。',
  ],
  askForFewer: ['Ask for fewer.', '请减少份额。'],
  holdsNone: [
    'The customer holds none at {distributor_id}. Check the fund and the distributor.',
    '该客户在销售商 {distributor_id} 未持有该基金，请核对基金和销售商。',
  ],
});
