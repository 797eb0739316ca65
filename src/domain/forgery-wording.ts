import { messages } from '../messages/define.js';

/** What cannot be so of events that the ledger wrote. An audit gives these as its reasons. */
export const say = messages('forgery', {
  neverHeld: [
    'An event names {holding}, which {customer_id} has never held.',
    '事件涉及的持仓 {holding} 是客户 {customer_id} 从未持有过的。',
  ],
  noFreeze: [
    'An event names {freeze_id}, which {customer_id} does not have.',
    '事件涉及的冻结 {freeze_id} 不在客户 {customer_id} 名下。',
  ],
  noRevision: [
    'It names catalog revision {revision}, which the catalog never had.',
    '其引用的基础资料版本 {revision} 从未存在。',
  ],
  otherAccount: ['Its order is for another account.', '其申请属于另一个账户。'],
  noCarry: [
    'The catalog has no such carry of {product_id} through {date}.',
    '基础资料中没有基金 {product_id} 截至 {date} 的收益结转。',
  ],
  badOpening: ['No decision opens with {type}.', '决策不能以 {type} 开头。'],
  unknownDealing: ['Its dealing is unknown.', '其成交方式无法识别。'],
  strayLot: ['Its lot is credited by no subscription or conversion.', '其记入的批次不来自任何申购或转换。'],
  wrongPlace: [
    'It is not in the group and the stream that its request names.',
    '其所在的业务和事件流与申请不符。',
  ],
  lotsShort: ['The lots hold {qty} shares fewer than their holding says.', '各批次合计比持仓少 {qty} 份。'],
});
