import { messages } from '../../../messages/define.js';

export const say = messages('quote', {
  notAHash: ['must be copied whole from a quote', '须完整取自试算结果'],
  figuresChanged: [
    'The trade would no longer get the figures that were quoted, so it was not made. Check a new quote, and then send it again.',
    '成交数据已与试算不同，本次交易未办理。请核对新的试算结果后重新提交。',
  ],
  termsChanged: [
    'The order’s dates, shares or fee rates are no longer those that were quoted, so it was not placed. It would now be dated {trade_date}. Check a new quote, and then send it again.',
    '申请的日期、份额或费率已与试算不同，本次未下单。现在下单的交易日为 {trade_date}，请核对新的试算结果后重新提交。',
  ],
});
