import { messages } from '../../messages/define.js';

export const say = messages('evening', {
  needsDistributors: [
    'must name a distributor for files, and none for the settlement',
    '签核文件时须指定销售商，签核交收表时不能指定',
  ],
  directHasNoFiles: ['must not name direct, which has no files', '不能包含直销，直销没有往来文件'],
  notATradingDay: ['must be a trading day that has come', '须为已到来的交易日'],
  notRun: [
    '{date} has not been run, so nothing can have gone out. First {>confirmDate}.',
    '{date} 尚未执行确认，不能签核为已发出。请先{>confirmDate}。',
  ],
  ordersWait: [
    'What went out lacks {count|pending order|pending orders} whose day is fixed. To see why, {>confirmDate}. Then send it again.',
    '有 {count} 笔申请所属交易日已锁定但尚未确认，已发出的内容不完整。请{>confirmDate}以查看原因，处理后重新发送。',
  ],
  correctionChanged: [
    'What the correction of {product_id} calls for has changed, so it stays open. Look at it again.',
    '基金 {product_id} 净值更正的待办内容已有变化，本次未结案，请重新查看。',
  ],
  correctionUnadjusted: [
    'The correction of {product_id} still has shares to adjust. Adjust them first, or say in {#note} why not.',
    '基金 {product_id} 的净值更正仍有份额未调整。请先完成调整，或在{#note}中说明不调整的原因。',
  ],
});
