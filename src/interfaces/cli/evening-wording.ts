import { messages } from '../../messages/define.js';

export const say = messages('eveningReport', {
  heading: ['The evening of {date}:', '{date} 的日终处理：'],
  done: ['The evening of {date} is done.', '{date} 的日终处理已完成。'],
  uncovered: ['The calendar does not cover that date.', '交易日历未覆盖该日。'],
  closed: ['The market is closed on that date.', '该日休市。'],
  corrected: {
    cli: [
      'A NAV of {product_id} was corrected. For what is owed, run: fund-ledger correction {product_id}',
      '基金 {product_id} 有净值更正。如需查看待办事项，请运行：fund-ledger correction {product_id}',
    ],
  },
  inTransit: ['Transfer {group_id} has been in transit since {at}.', '过户 {group_id} 自 {at} 起一直在途。'],
  previousUnsigned: [
    'The settlement or the files of {date} are not signed off.',
    '{date} 的交收表或确认文件尚未签核。',
  ],

  notSignedOff: ['Not signed off: {items}.', '未签核：{items}。'],
  distributor: ['{distributor_id} ({orders|order|orders})', '{distributor_id}（{orders} 笔申请）'],
  noNav: ['No NAV: {items}.', '缺少净值：{items}。'],
  noIncome: ['No income: {items}.', '缺少每万份收益：{items}。'],
  goesEx: ['Goes ex: {items}.', '除权：{items}。'],
  action: ['{kind} of {product_id} on {date} ({status})', '{product_id} 于 {date} 的{kind}（{status}）'],
  orders: ['Orders: {items}.', '申请：{items}。'],
  earlier: ['Pending from before: {items}.', '此前未确认的申请：{items}。'],
  ordersOfDay: ['{orders} of {date}', '{date} 的 {orders} 笔'],
  fundsToFix: ['Funds to fix: {count}.', '待锁定的基金：{count} 只。'],
  ratios: ['Fixed ratios: {items}.', '已锁定的确认比例：{items}。'],
  overdue: ['Overdue: {count}.', '逾期：{count} 笔。'],
  due: ['Due: {items}.', '待结转：{items}。'],
  carry: ['{product_id} through {date}', '{product_id} 至 {date}'],
  settled: ['Value date {date}: signed off by {actor}.', '交收日 {date}：已由 {actor} 签核。'],
  unsettled: ['Value date {date}: not signed off.', '交收日 {date}：未签核。'],

  correctionClosed: ['The correction is closed.', '净值更正已结案。'],
  noCorrection: ['{product_id} has no open correction.', '基金 {product_id} 没有未结案的净值更正。'],
  howToClose: {
    cli: [
      'The ledger cannot see cash being paid. Once all is settled, run: fund-ledger correction {product_id} --close {plan}',
      '账本无法得知资金是否已收付。全部结清后，请运行：fund-ledger correction {product_id} --close {plan}',
    ],
  },
});
