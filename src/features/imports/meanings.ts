import type { Meaning } from './sheet/index.js';
import { meaning } from './wording.js';

// A file may have columns that the ledger does not read. These are the ones that it must not pass over.

const NONE = /^(0*[.,]?0+|n|no|f|false|否|未冻结|未锁定|正常|不限|无限额|无限制)$/i;
const USUAL_STATE =
  /^(正常|有效|成功|确认成功|已确认|受理|已受理|待确认|待处理|未处理|开放|存续|运作中|normal|active|valid|open|ok|new|pending|accepted|confirmed)$/i;

const isNone = (cell: string): boolean => NONE.test(cell);
const digitsOf = (figure: unknown): string =>
  String(figure)
    .replace(/[.,]0{1,2}$|(?<=[.,]\d)0$/, '')
    .replace(/\D/g, '');

const DISTRIBUTOR: Meaning = {
  header:
    /销售(商|人代|人名|机构)|代销|渠道|网点|平台|托管机构|\b(distribut(or|er)|agency|channel|broker|dealer|seller|platform)/,
  says: meaning.distributor(),
  readAs: ['distributor_id'],
  isHarmless: (cell) => /^(direct|直销(中心|柜台)?)$/i.test(cell),
};

const CURRENCY: Meaning = {
  header: /币种|币别|货币(代码|单位|种类)|^货币$|\b(currency|crncy|ccy)/,
  says: meaning.currency(),
  isHarmless: (cell) => /^(cny|rmb|yuan|156|人民币元?|元|¥)$/i.test(cell),
};

const BACK_END_FEE: Meaning = {
  header: /收费(方式|类型|模式)|\b(charge|load) (type|mode)/,
  says: meaning.backEndFee(),
  isHarmless: (cell) => /^(0$|前|front)/i.test(cell),
};

const CANCELLED: Meaning = {
  header: /撤单|撤销|作废|删除|冲正|解冻|\b(cancel|void|deleted|revers|released)/,
  says: meaning.cancelled(),
  remedy: meaning.removeRows(),
  isHarmless: isNone,
};

const STATUS: Meaning = {
  header:
    /^(交易|申请|订单|委托|处理|确认|账户|客户|份额|持仓|基金|产品|记录)?状态$|是否有效|^((trade|order|account|customer|fund|product|lot|holding) )?status$|^(is )?(valid|active)$/,
  says: meaning.status(),
  isHarmless: (cell) => USUAL_STATE.test(cell) || /^(是|y|yes|true)$/i.test(cell),
};

const FROZEN: Meaning = {
  header: /冻结|质押|frozen|\b(freeze|pledge|blocked)/,
  says: meaning.frozen(),
  remedy: meaning.importFreezes(),
  isHarmless: isNone,
};

const UNAVAILABLE: Meaning = {
  header:
    /可用(份额|数量|余额)|可赎回?份额|\b(available|sellable|redeemable) (qty|quantity|shares|vol|balance)/,
  says: meaning.unavailable(),
  remedy: meaning.giveUnlockDates(),
  isHarmless: (cell, { qty }) => digitsOf(cell) === digitsOf(qty),
};

const LOCK: Meaning = {
  header:
    /锁定|解锁|锁仓|限售|最[短低少]持有(期|时|年|月|天)|^持有期限?( |$)|封闭期|到期日|\b(un)?lock|\bmin(imum)? hold(ing)? (period|days|months|years)|^holding period|\bmaturity/,
  says: meaning.lock(),
  isHarmless: isNone,
};

const DIVIDEND_METHOD: Meaning = {
  header: /分红方式|\bdividend (method|option)|\breinvest/,
  says: meaning.reinvested(),
  remedy: meaning.importMethods(),
  isHarmless: (cell) => /^(现金|cash)/i.test(cell),
};

const UNPAID_INCOME: Meaning = {
  header: /未(付|结转?|分配)收益|待结转收益|\b(unpaid|accrued|undistributed) income/,
  says: meaning.unpaidIncome(),
  remedy: meaning.addToShares(),
  isHarmless: isNone,
};

const IN_FORCE_FROM: Meaning = {
  header: /^(生效|启用|开始|起始|执行)(日|时)|^(effective|valid from|start date)/,
  says: meaning.inForceFrom(),
  readAs: ['effective_from'],
};

const HOLDER_TYPE: Meaning = {
  header: /(客户|持有人|投资者|投资人)类[型别]|\b(holder|investor|customer|client) (type|class)/,
  says: meaning.holderType(),
  isHarmless: (cell) => /^(全部|所有|all)$/i.test(cell),
};

/** When a file was made or changed says nothing about its orders. */
const NOT_OF_THE_FILE = /^(?!.*(导出|更新|修改|打印|制表|发送|出生|export|update|modif|print|birth))/.source;

const APPLIED: readonly Meaning[] = [
  {
    header: new RegExp(
      `${NOT_OF_THE_FILE}.*(日期|(申请|交易|下单|委托|受理)日|date\\b|\\b(day|dt)$|\\b(applied|placed|ordered) on$)`,
    ),
    says: meaning.appliedOn(),
    readAs: ['applied_date', 'applied_at'],
  },
  {
    header: new RegExp(`${NOT_OF_THE_FILE}.*(时间|时刻|time\\b|timestamp| at$)`),
    says: meaning.appliedAt(),
    readAs: ['applied_time', 'applied_at'],
  },
];

const OF_ANY_ROW = [CURRENCY, CANCELLED, STATUS];

export const TRADE_MEANINGS: readonly Meaning[] = [
  ...OF_ANY_ROW,
  ...APPLIED,
  DISTRIBUTOR,
  FROZEN,
  LOCK,
  BACK_END_FEE,
  DIVIDEND_METHOD,
  {
    header: /折扣|优惠|指定费|\bdiscount|\bspecif(y|ied) (fee|rate)/,
    says: meaning.otherFee(),
    readAs: ['fee_discount'],
  },
  {
    header: /巨额|顺延|\blarge redemption/,
    says: meaning.largeRedemption(),
    readAs: ['on_large_redemption'],
  },
];

export const BALANCE_MEANINGS: readonly Meaning[] = [
  ...OF_ANY_ROW,
  DISTRIBUTOR,
  FROZEN,
  UNAVAILABLE,
  { ...LOCK, readAs: ['unlocks_on'] },
  BACK_END_FEE,
  DIVIDEND_METHOD,
  UNPAID_INCOME,
  {
    header:
      /(申请|申购|买入|购买|交易|起息|持有起始)(日|时间)|\b(purchase|buy|trade|application|acquisition) date|\bheld since/,
    says: meaning.heldSince(),
    readAs: ['confirmed_at'],
  },
];

export const ADJUSTMENT_MEANINGS: readonly Meaning[] = [
  ...OF_ANY_ROW,
  DISTRIBUTOR,
  FROZEN,
  LOCK,
  {
    header: /方向|增减|借贷|\b(direction|side|sign)\b/,
    says: meaning.direction(),
    remedy: meaning.giveSign(),
  },
];

export const FREEZE_MEANINGS: readonly Meaning[] = [
  CANCELLED,
  STATUS,
  DISTRIBUTOR,
  { header: /结束|期限|\b(until|expir)/, says: meaning.freezeEnd(), readAs: ['ends_on'] },
];

export const DIVIDEND_METHOD_MEANINGS: readonly Meaning[] = [CANCELLED, STATUS, DISTRIBUTOR];

export const CUSTOMER_MEANINGS: readonly Meaning[] = [STATUS, FROZEN];

export const PRODUCT_MEANINGS: readonly Meaning[] = [
  CURRENCY,
  { ...STATUS, readAs: ['can_subscribe', 'can_redeem'] },
  { ...LOCK, readAs: ['lock_months', 'lock_days'] },
  { ...DISTRIBUTOR, says: meaning.termsOfDistributor(), readAs: [] },
  FROZEN,
  BACK_END_FEE,
  IN_FORCE_FROM,
  {
    header: /限额|限购|申购上限|\b(purchase|subscription|daily) (limit|cap)/,
    says: meaning.limited(),
    readAs: ['daily_purchase_limit'],
    isHarmless: isNone,
  },
  {
    header: /起购|起投|最[低小](申购|购买|投资)|\bmin(imum)? (purchase|subscription|investment)/,
    says: meaning.minimum(),
    readAs: ['min_purchase_amount'],
    isHarmless: isNone,
  },
  {
    header: /暂停|\bsuspend/,
    says: meaning.suspended(),
    remedy: meaning.saySuspended(),
    isHarmless: isNone,
  },
];

export const FEE_MEANINGS: readonly Meaning[] = [
  CURRENCY,
  { ...DISTRIBUTOR, says: meaning.feeOfDistributor(), readAs: [] },
  HOLDER_TYPE,
  BACK_END_FEE,
  IN_FORCE_FROM,
];

const FLAG =
  /^([01]([.,]0+)?|[yntf]|yes|no|true|false|open|closed?|trading|是|否|休|班|开|闭|[开休闭]市|开盘|非?(交易|工作)日?|[补上]班|调休(上班)?)$/i;

export const CALENDAR_MEANINGS: readonly Meaning[] = [
  {
    header: /^(?!.*(星期|周|月|季|week|month|quarter|^id$|^no$))/,
    says: meaning.open(),
    readAs: ['is_open', 'is_closed'],
    isHarmless: (cell) => !FLAG.test(cell),
  },
  {
    header: /^(交易所|交易市场|市场|exchange|market)( ?(代码|cd|code))?$/,
    says: meaning.otherMarket(),
    remedy: meaning.keepMainland(),
    isHarmless: (cell) =>
      /^(sse|szse|bse|xshg|xshe|sh|sz|cn|a股)$|上海?(证券)?交|深圳?(证券)?交|上海|深圳|沪|深/i.test(cell),
  },
  {
    header: /结束|截止|^(end|to|until|last)( date| day)?$/,
    says: meaning.severalDays(),
    remedy: meaning.rowEach(),
    isHarmless: (cell, { date }) => cell === date,
  },
];

/** The option `distributor` says whose the rows are, so a column that names the distributor is then only a label. */
export function givenDistributor(
  meanings: readonly Meaning[],
  distributor: string | undefined,
): readonly Meaning[] {
  return distributor === undefined ? meanings : meanings.filter((each) => each !== DISTRIBUTOR);
}
