import { messages } from '../../../messages/define.js';

export const say = messages('sheet.income', {
  heading: ['The carry of {product_id} {at} on {date}.', '{product_id}{at} 的收益结转，结转日为 {date}。'],
  carry: ['Carry', '收益结转'],
  added: ['Shares that it gets, at 1.0000 each', '按 1.0000 结转的份额'],
  lotAfter: ['Shares that it then has', '结转后的份额'],
  carried: ['Shares carried', '结转份额'],
  cash: ['Paid in cash, since the holding has no shares', '已无份额，以现金支付'],
  stillUnpaid: ['Still unpaid', '剩余未付收益'],

  days: ['Income, day by day', '每日收益明细'],
  before: ['Left unpaid by the last carry', '上次结转后的未付收益'],
  earning: ['Shares that earn from {date}', '{date} 起的计息份额'],
  day: ['Income for 10,000 shares on {date}', '{date} 的每万份收益'],
  several: ['Income for 10,000 shares from {from} to {date}', '{from} 至 {date} 的每万份收益'],
  earned: ['Earned', '收益'],
  unpaid: ['Unpaid so far', '累计未付收益'],
  paid: ['Paid by an earlier trade', '此前交易已结付'],
});
