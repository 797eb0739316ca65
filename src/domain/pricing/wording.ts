import { messages } from '../../messages/define.js';

export const say = messages('pricing', {
  figureTooLarge: [
    'would leave a figure of {figure}; the limit is 10^15',
    '将使余额达到 {figure}，超过 10^15 的上限',
  ],
  noFee: [
    '{product_id} has no redemption fee for shares held {days} days. {>importFees}.',
    '基金 {product_id} 没有持有 {days} 天适用的赎回费率，请{>importFees}。',
  ],
  belowFlatFee: [
    '{amount} does not exceed the flat fee of {fee}. Trade more.',
    '{amount} 元未超过固定费用 {fee} 元，请增加金额。',
  ],
});
