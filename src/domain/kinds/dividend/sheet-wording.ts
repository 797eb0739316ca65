import { messages } from '../../../messages/define.js';

export const say = messages('sheet.dividend', {
  heading: [
    'The dividend of {product_id} {at} that went ex on {date}.',
    '{product_id}{at} 的分红，除息日为 {date}。',
  ],
  title: ['Dividend', '红利'],
  perShare: ['Dividend for one share', '每份分红'],
  frozenPart: ['Their part, which is always reinvested', '其红利（一律再投资）'],
  byChoice: ['Reinvested, by the holding’s method', '再投资金额（红利再投资）'],
  onlyFrozen: ['Reinvested, since the holding takes cash', '再投资金额（现金分红）'],
  tooLittle: ['Reinvested, since it buys less than 0.01 share', '再投资金额（不足 0.01 份）'],
  cash: ['Paid in cash', '现金红利'],
  paidOn: ['It is paid on {date}.', '发放日为 {date}。'],
  reinvestment: ['Reinvestment', '红利再投资'],
  joinFreeze: ['Of them, shares that join freeze {number}', '其中计入第 {number} 笔冻结的份额'],
  frozenAfter: ['Shares that it then holds', '该笔冻结的新份额'],
});
