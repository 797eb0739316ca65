import { messages } from '../../../messages/define.js';

export const say = messages('trade', {
  noImmediate: [
    'This ledger takes no immediate trades. Place an order instead.',
    '本系统不受理即时成交，请改为提交交易申请。',
  ],
  onlyForOrder: [
    'is only for an order. An immediate trade is dated today',
    '仅适用于交易申请，即时成交的日期总是今天',
  ],
  orderByShares: [
    'an order redeems by {#qty}, since its NAV is not known yet',
    '交易申请的净值尚未确定，只能按{#qty}赎回',
  ],
  dayFixed: [
    '{product_id} is fixed through {fixed_through}, so an order for {date} is too late.',
    '基金 {product_id} 已锁定至 {fixed_through}，不再受理 {date} 的申请。',
  ],
  actionRun: [
    '{product_id} has run its {kind} of {run_date}, so an order for {date} is too late.',
    '基金 {product_id} 已执行 {run_date} 的{kind}，不再受理 {date} 的申请。',
  ],
  dayClosed: [
    'Dealing for {date} has closed. Only an operator can still submit an order that was taken in time.',
    '{date} 的交易已截止。截止前受理的申请，只能由运营人员补录。',
  ],
  noNavDated: [
    '{product_id} has no NAV dated {date}. Import it, then try again.',
    '基金 {product_id} 尚无 {date} 的净值，请导入后重试。',
  ],
  noNavBy: [
    '{product_id} has no NAV on or before {date}. Import it, then try again.',
    '基金 {product_id} 在 {date} 及之前没有净值，请导入后重试。',
  ],
  sameProduct: [
    'A conversion needs two different products. Change {#to_product_id}.',
    '转入基金不能与转出基金相同，请更换{#to_product_id}。',
  ],
  notRedeemable: [
    '{product_id} is closed to redemptions. Try again when it reopens.',
    '基金 {product_id} 已暂停赎回，请在恢复赎回后再办理。',
  ],
  notSubscribable: [
    '{product_id} is closed to subscriptions. Choose another fund.',
    '基金 {product_id} 已暂停申购，请选择其他基金。',
  ],
  otherCompany: [
    '{from_product_id} and {to_product_id} differ in fund company or registrar. Redeem one and subscribe to the other.',
    '基金 {from_product_id} 与 {to_product_id} 的基金管理人或注册登记机构不同，不能转换。请先赎回，再申购。',
  ],
  waitsForEarlier: [
    'It waits for {group_id}, an earlier order out of the same fund.',
    '须等待同一基金更早的申请 {group_id} 确认。',
  ],
  cutOffPassed: [
    'The cut-off of {date} has passed, so the order stands.',
    '已过 {date} 的交易截止时间，不能撤单。',
  ],
  navKnown: ['A NAV for {date} is already known, so the order stands.', '{date} 的净值已公布，不能撤单。'],
  notOverdue: [
    'The order is not overdue: it is to be confirmed on {date}.',
    '该申请尚未逾期，确认日为 {date}。',
  ],
  belowMinimumPurchase: [
    '{product_id} takes subscriptions of at least {minimum}. Subscribe more.',
    '基金 {product_id} 的最低申购金额为 {minimum} 元，请增加金额。',
  ],
  overDailyLimit: [
    '{product_id} takes {limit} a day from one customer. {remaining} of that is left for {date}, not {amount}.',
    '基金 {product_id} 的单日申购限额为每位客户 {limit} 元，{date} 的剩余额度为 {remaining} 元，不足 {amount} 元。',
  ],
  sharesOrAmount: ['give either {#qty} or {#amount}', '{#qty}与{#amount}须填写其中一项'],
  unknownType: [
    'must be an object whose {#trade_type} is convert, subscribe or redeem',
    '{#trade_type}须为 convert、subscribe 或 redeem',
  ],
  buysTooLittle: [
    '{amount} buys less than 0.01 share of {product_id}. Trade more.',
    '{amount} 元不足以买入基金 {product_id} 0.01 份，请增加交易数量。',
  ],
  tooSmall: [
    'The trade comes to less than 0.01 share. Trade more.',
    '成交份额不足 0.01 份，请增加交易数量。',
  ],
  belowMinimumSale: [
    '{product_id} redeems at least {minimum} shares at a time. Ask for that many, or for all your free shares.',
    '基金 {product_id} 单笔最低赎回 {minimum} 份。请增加份额，或赎回全部可用份额。',
  ],
  tooManyLots: [
    'The trade spans {count} lots, and the limit is {limit}. Split it, or place an order.',
    '该交易涉及 {count} 个份额批次，超过 {limit} 个的上限。请分笔办理，或改为提交交易申请。',
  ],
});
