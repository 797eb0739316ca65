import { messages } from '../../messages/define.js';

/** What a row of each kind of file is. */
export const about = messages('fileKind', {
  products: ["Each row gives a fund's terms.", '每行为一只基金的基本信息和交易参数。'],
  fees: [
    "Each row is one tier of a fund's redemption fee. The tiers start at 0 days and leave no gap, and they replace the fund's whole schedule. A fund with no fee needs one row, with a rate of 0.",
    '每行为一只基金的一档赎回费率。各档须从 0 天起首尾相接，导入后整体替换该基金的费率表。不收赎回费的基金也须填一行，费率为 0。',
  ],
  subscriptionFees: [
    "Each row is one tier of a fund's subscription fee, by amount. The tiers start at 0 and leave no gap. Without them, the fund's own rate applies.",
    '每行为一只基金按金额划分的一档申购费率，各档须从 0 元起首尾相接。未导入时，按基金产品中的申购费率收取。',
  ],
  navs: ["Each row is a fund's NAV of one day.", '每行为一只基金一天的单位净值。'],
  dividends: [
    'Each row declares a dividend. Import it before its ex-date.',
    '每行为一次分红方案，请在除息日之前导入。',
  ],
  splits: [
    'Each row declares a split. Import it before its day.',
    '每行为一次份额折算方案，请在折算日之前导入。',
  ],
  income: [
    "Each row is a money fund's income since the row before. The fund needs an income_from first.",
    '每行为一只货币基金自上一行以来的每万份收益。须先在基金产品中设置收益起始日。',
  ],
  distributors: [
    'Each row is a bank or a platform that sells the funds. The distributor direct always exists.',
    '每行为一家销售机构。直销（direct）无需导入。',
  ],
  customers: [
    'Each row opens or changes an account. A customer can buy only with a risk assessment.',
    '每行开立或修改一个客户账户。客户须有风险测评才能申购或转换。',
  ],
  lots: [
    'Each row is a purchase that a customer still held when this ledger took over.',
    '每行为客户在本系统启用时仍持有的一笔份额明细。',
  ],
  holdings: [
    'Each row is what a customer held of one fund when this ledger took over.',
    '每行为客户在本系统启用时持有的一只基金的份额余额。',
  ],
  adjustments: ['Each row adds or removes shares.', '每行调增或调减一笔份额。'],
  freezes: ['Each row freezes shares of one holding.', '每行冻结一笔份额。'],
  dividendMethods: [
    'Each row chooses how one holding takes its dividends.',
    '每行设置一个客户一只基金的分红方式。',
  ],
  calendar: [
    "List the weekdays on which the exchange is closed, for a whole year. A vendor's calendar with a flag for each day is read too.",
    '请列出交易所全年的休市日，周末无需列出。也可导入逐日标明是否开市的交易日历。',
  ],
  watchlist: [
    'Each row is a name that customers are screened against.',
    '每行为一条用于筛查客户的名单记录。',
  ],
  orders: ['Each row is one order.', '每行为一笔交易申请。'],
});

/** What to know about a column, besides what it takes. */
export const note = messages('columnNote', {
  byDefault: ['By default {value}', '默认为 {value}'],
  yesByDefault: ['By default yes', '默认为“是”'],
  noByDefault: ['By default no', '默认为“否”'],
  byPolicy: ["By default as the ledger's policy says", '默认按系统设置'],
  unlessFundIsNamed: [
    'Needed unless the whole file is named as that of one fund',
    '未另行为整个文件指定基金时必填',
  ],
  atDirect: [
    'If empty, the distributor that is named for the file, or else direct',
    '留空时为另行指定的销售商，未指定则为直销',
  ],
  effectiveFrom: ['If empty, from the import on', '留空则自导入时起生效'],
  fundRisk: ['A customer rated Cn may buy R1 to Rn', '风险等级为 Cn 的客户可购买 R1 至 Rn 的基金'],
  convertsWithin: ['Funds convert only if they share it', '此项相同的基金之间才能转换'],
  family: ['The same for all the classes of one fund', '同一基金的各类份额填写相同的代码'],
  oneLock: ['Give the lock in months or in days', '锁定月数和锁定天数只填其一'],
  incomeFrom: ['Only for a money fund that accrues income daily', '仅适用于每日计提收益的货币基金'],
  tierStart: ['Included in the tier', '含本数'],
  tierEnd: ['Not included. Empty in the last tier', '不含本数，最后一档留空'],
  holderFees: ['If empty, the tier is for everybody', '留空则适用于所有持有人'],
  oneOfFees: ['Give either the rate or the flat fee', '申购费率和固定费用只填其一'],
  oneOfDividends: ['Give the cash for one share, or for ten', '每份分红和每10份分红只填其一'],
  payDate: ['By default two trading days after the ex-date', '默认为除息日后第 2 个交易日'],
  splitDate: ['The day of the first NAV in new shares', '首次公布折算后净值的日期'],
  onlyChecked: ['Only used to notice a dividend or a split', '仅用于发现分红或折算，不参与计算'],
  assesses: [
    'If yes, the ledger does not check suitability. By default no',
    '填“是”则本系统不检查其客户的适当性，默认为“否”',
  ],
  assessment: [
    'Needed to buy. The risk level and its expiry go together',
    '申购和转换所必需，风险等级和测评到期日须同时填写',
  ],
  lotId: ['Unique within the customer', '同一客户内不得重复'],
  heldFrom: ['The day from which the shares count as held', '持有期自此日起算'],
  asOf: ['The day at whose end this was the balance', '余额对应的日期（日终）'],
  unlocksOn: ["In place of the date that the fund's lock would give", '填写后不再按基金的锁定期推算'],
  adjustmentId: ['A row with an id that is stored changes nothing', '同一编号只调整一次'],
  correctedTrade: ['The trade that it corrects', '所更正的交易的编号'],
  freezeKey: ['A row with a key that is stored changes nothing', '同一编号只冻结一次'],
  overridesOrders: [
    'If yes, it may take shares that orders have reserved',
    '填“是”则可冻结待确认申请占用的份额',
  ],
  otherCalendars: ['For a calendar that lists other days than closures', '用于并非只列休市日的日历'],
  toBuyOrSell: ['For a subscription or a redemption', '申购、赎回时必填'],
  toConvert: ['For a conversion', '转换时必填'],
  sharesOut: ['For a redemption or a conversion', '赎回、转换时必填'],
  amountIn: ['For a subscription', '申购时必填'],
  discount: ['The part of the fee that is charged', '实收费用占标准费用的比例，如 0.1 为一折'],
  orderKey: ['An order with a key that is stored is not placed again', '同一单号只受理一次'],
  rest: [
    'What becomes of the rest of a redemption. By default it is deferred',
    '巨额赎回时未确认部分的处理方式，默认顺延',
  ],
  applied: ['When the distributor took it. If empty, now', '销售商受理申请的日期，留空则为提交时'],
  appliedTime: ['If empty, before the cut-off', '留空视为当日 15:00 之前'],
  appliedAt: ['The date and the time in one cell', '申请日期和申请时间合填一格'],
});
