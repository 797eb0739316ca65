import { messages } from '../../../messages/define.js';

export const say = messages('sheet.split', {
  heading: ['The split of {product_id} {at} on {date}.', '{product_id}{at} 的份额折算，折算日为 {date}。'],
  title: ['Split', '份额折算'],
  ratio: ['New shares for one old', '折算比例'],
  after: ['Shares after the split', '折算后份额'],
  lots: ['Lots', '各批次'],
  scaled: ['In new shares', '折算后'],
  lotsBefore: ['All these lots before', '各批次原有份额合计'],
  lotsAfter: ['All these lots in new shares', '各批次折算后合计'],
  leftOver: ['Left over, for the oldest lot', '剩余份额（计入最早的批次）'],
  lotAfter: ['Shares that lot {lot_id} is left with', '批次 {lot_id} 的最终份额'],
  claims: ['Freezes and pending orders', '冻结与待确认申请'],
  ordered: ['Shares of order {group_id}', '申请 {group_id} 的份额'],
  staysOnAll: ['It was for all the shares, and stays so', '原为全部份额，折算后仍为全部份额'],
});
