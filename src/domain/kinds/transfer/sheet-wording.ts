import { messages } from '../../../messages/define.js';

export const say = messages('sheet.transfer', {
  heading: [
    '{qty} shares of {product_id} go from {from} at {from_distributor} to {to} at {to_distributor}, for {reason}, on {date}.',
    '{date}，{product_id} 的 {qty} 份因{reason}由 {from}（销售商 {from_distributor}）过户至 {to}（销售商 {to_distributor}）。',
  ],
  inheritance: ['inheritance', '继承'],
  gift: ['a gift', '捐赠'],
  court: ['a court’s order', '司法扣划'],
  custody: ['custody', '转托管'],
  credit: ['The credit is {group_id}.', '转入记录为 {group_id}。'],
  debit: ['The debit is {group_id}.', '转出记录为 {group_id}。'],
  frozen: ['They were held by freeze {freeze_id}.', '这些份额原由 {freeze_id} 冻结。'],
  out: ['Shares out, oldest first, with no fee', '转出份额（先进先出，不收费用）'],
  in: ['Shares in, with their dates', '转入份额（保留原持有期）'],
  lot: ['Shares of lot {lot_id}, held since {date}', '批次 {lot_id}（{date} 起持有）的份额'],
  moved: ['Shares transferred', '过户份额'],
  cost: ['Cost', '持仓成本'],
  sharesBefore: ['Shares held before', '过户前份额'],
  costBefore: ['Their cost', '过户前成本'],
  sharesAfter: ['Shares held after', '过户后份额'],
  costAfter: ['Cost after', '过户后成本'],
  costMoved: ['Cost that goes with the shares', '随份额转移的成本'],
});
