import { messages } from '../../../messages/define.js';

export const say = messages('closing', {
  refused: ['The account cannot be closed, since it {obstacle}.', '该账户{obstacle}，不能销户。'],
  pendingOrder: [
    'has the pending order {group_id}, which must be confirmed or cancelled first',
    '有待确认的申请 {group_id}（须先确认或撤单）',
  ],
  inTransit: ['has the transfer {group_id} in transit', '有在途的过户 {group_id}'],
  holdsShares: [
    'holds {qty} shares of {product_id}, which must be redeemed or transferred first',
    '仍持有基金 {product_id} {qty} 份（须先赎回或过户）',
  ],
  takenAfterAdjustment: [
    'a carry takes once an adjustment has added that many shares',
    '先以份额调整补足相应份额，再由收益结转扣回',
  ],
  paidByCarry: ['the next carry pays', '下次收益结转时支付'],
  unpaidIncome: [
    'has {amount} of unpaid income in {product_id}, which {remedy}',
    '在基金 {product_id} 有未付收益 {amount} 元（{remedy}）',
  ],
  earnsIncome: [
    'earns income in {product_id} through {date}, which is not published yet',
    '在基金 {product_id} 的收益计提至 {date}，而该日收益尚未公布',
  ],
  actionDue: [
    'has not had the {kind} of {product_id} that went ex on {date}',
    '尚未处理基金 {product_id} 于 {date} 除权的{kind}',
  ],
});
