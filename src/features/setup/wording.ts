import { messages } from '../../messages/define.js';

export const say = messages('setup', {
  noCalendar: [
    'The trading calendar does not cover {date}, so every order is refused.',
    '交易日历未覆盖 {date}，所有申请都会被拒绝。',
  ],
  calendarEnds: [
    'The trading calendar does not cover {date}. Orders that need that day will be refused.',
    '交易日历未覆盖 {date}，届时涉及该日的申请将被拒绝。',
  ],
  calendar: ['It covers the days to come.', '已覆盖近期的交易日。'],

  noFunds: ['There is no fund yet, so every order is refused.', '还没有基金，所有申请都会被拒绝。'],
  allClosed: [
    'Every fund is closed to subscriptions and redemptions, so every order is refused.',
    '所有基金都已暂停申购和赎回，所有申请都会被拒绝。',
  ],
  funds: ['The ledger has {count|fund|funds}.', '已有 {count} 只基金。'],

  feesNeeded: [
    'Each fund needs its redemption fees, even if they are 0.',
    '每只基金都须有赎回费率，不收费的也须导入 0 费率。',
  ],
  noFees: [
    'There are no redemption fees for {funds}, so no redemption or conversion out of them can be confirmed.',
    '以下基金没有赎回费率，其赎回和转出无法确认：{funds}。',
  ],
  fees: ['Every fund that can be redeemed has its fees.', '可赎回的基金均已有赎回费率。'],

  navsNeeded: ['Each fund needs its NAVs.', '每只基金都须有净值。'],
  noNavs: [
    'There is no NAV for {funds}, so nothing can be quoted or confirmed in them.',
    '以下基金还没有净值，无法试算和确认：{funds}。',
  ],
  navs: [
    'Every open fund has a NAV. Import each new one in the evening.',
    '开放的基金均已有净值，此后请在每个交易日晚间导入。',
  ],
  fund: ['{name} ({product_id})', '{name}（{product_id}）'],
  someFunds: ['{funds}', '{funds}'],
  moreFunds: ['{funds} and {count} more', '{funds}，另有 {count} 只'],

  onlyDirect: [
    'Customers can deal only directly. Orders and files from a bank or a platform are refused until it is imported.',
    '目前只有直销。银行等销售商导入之前，其申请和文件都会被拒绝。',
  ],
  distributors: [
    'Besides direct, the ledger has {count|distributor|distributors}.',
    '除直销外，已有 {count} 家销售商。',
  ],

  noCustomers: ['There is no customer yet, so every order is refused.', '还没有客户，所有申请都会被拒绝。'],
  customers: ['The ledger has customers.', '已有客户。'],

  noAssessments: [
    'No customer has a risk assessment that is in force and is {level} or higher, which the safest open fund needs. Every purchase is refused.',
    '没有客户持有未到期且不低于 {level} 的风险测评（购买风险最低的开放基金所需），所有申购和转换都会被拒绝。',
  ],
  assessmentsNeeded: [
    'To buy, a customer needs a risk level and the day on which it expires.',
    '客户须有风险等级和测评到期日，才能申购或转换。',
  ],
  assessedElsewhere: [
    'No customer has a risk assessment that allows a purchase, so they can buy only through a distributor that assesses them itself.',
    '没有客户持有可供申购的风险测评，目前只能通过自行评估适当性的销售商购买。',
  ],
  nothingToBuy: [
    'No fund is open to purchases, so none is needed.',
    '没有开放申购的基金，暂不需要风险测评。',
  ],
  assessments: [
    'Some customers have a risk assessment that lets them buy.',
    '已有客户的风险测评满足申购要求。',
  ],

  noShares: [
    'Nobody holds shares yet, so nothing can be redeemed. If customers have shares in another system, import them before the first day is confirmed.',
    '还没有持仓，暂无份额可赎回。如客户在原系统中有份额，请在首次日终确认之前导入。',
  ],
  shares: ['Customers have had shares.', '已有持仓记录。'],

  unknown: [
    'This is not known, since the tables are behind or cannot be read.',
    '数据表尚未同步或无法读取，暂无法判断。',
  ],
});
