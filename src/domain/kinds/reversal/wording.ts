import { messages } from '../../../messages/define.js';

export const say = messages('reversal', {
  deferred: [
    'it is one part of a deferred redemption, and {group_id} is another',
    '它与 {group_id} 同属一笔延期赎回',
  ],
  adjusted: ['adjustment {adjustment_id} names it', '已有份额调整 {adjustment_id} 针对该交易'],
  accruesIncome: ['{product_id} accrues income', '基金 {product_id} 每日计提收益'],
  wentEx: ['{product_id} has gone ex since, on {date}', '基金 {product_id} 此后已于 {date} 除权'],
  earlierOrder: [
    'an order of an earlier day is still to be confirmed out of the same holding',
    '同一持仓还有更早交易日的申请尚未确认',
  ],
  used: ['some of the shares that it bought have been used', '买入的份额已有部分被使用'],
  claimed: ['some of the shares that it bought are reserved or frozen', '买入的份额有部分在途或已冻结'],
  refused: [
    'The trade cannot be reversed, since {why}. Put it right with adjustments.',
    '该交易不能冲正：{why}。请通过份额调整更正。',
  ],
});
