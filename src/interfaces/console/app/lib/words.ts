import type { DividendMethod, HolderType, ProductTerms } from '../../../../domain/catalog/events.js';
import type { ErrorCode } from '../../../../domain/errors.js';
import type { AccountStatus } from '../../../../domain/kinds/account-status/events.js';
import type { RuleId } from '../../../../domain/kinds/alert/events.js';
import type { AccountEvent } from '../../../../domain/kinds/registry.js';
import type { TransferResult } from '../../../../domain/kinds/transfer/result.js';
import type { DiffFeeMode } from '../../../../domain/policy.js';
import type { EveningStep } from '../../../../features/evening/schemas.js';
import type { Vocabulary } from './language.js';

export const TRADE_TYPES = {
  convert: ['Convert', '转换'],
  subscribe: ['Subscribe', '申购'],
  redeem: ['Redeem', '赎回'],
} satisfies Vocabulary;

export const GROUP_STATUSES: Vocabulary = {
  completed: ['Completed', '已完成'],
  pending: ['Pending', '待确认'],
  reversed: ['Reversed', '已冲正'],
  blocked: ['Blocked', '已拦截'],
  cancelled: ['Cancelled', '已撤单'],
  failed: ['Failed', '确认失败'],
  expired: ['Expired', '已过期'],
};

/** The movements that are not trades. */
export const MOVEMENTS: Vocabulary = {
  dividend: ['Dividend', '分红'],
  split: ['Split', '份额折算'],
  income: ['Income carried', '收益结转'],
  transfer_out: ['Transfer out', '过户转出'],
  transfer_in: ['Transfer in', '过户转入'],
  reversal: ['Reversal', '冲正'],
  adjustment: ['Adjustment', '份额调整'],
};

export const TRANSFER_STATUSES: Vocabulary = { in_transit: ['In transit', '在途'] };

export const TRANSFER_REASONS: Vocabulary<TransferResult['reason']> = {
  inheritance: ['Inheritance', '继承'],
  gift: ['Gift', '捐赠'],
  court: ['Court order', '司法扣划'],
  custody: ['Change of distributor', '转托管'],
};

export const ACTION_STATUSES: Vocabulary = {
  declared: ['Declared', '已公告'],
  recorded: ['Under way', '处理中'],
  finished: ['Finished', '已完成'],
};

export const DIVIDEND_METHODS: Vocabulary<DividendMethod> = {
  cash: ['Cash', '现金分红'],
  reinvest: ['Reinvest', '红利再投资'],
};

export const ACCOUNT_STATUSES: Vocabulary<AccountStatus> = {
  active: ['Active', '正常'],
  frozen: ['Frozen', '已冻结'],
  closed: ['Closed', '已销户'],
};

export const ALERT_STATUSES: Vocabulary = {
  open: ['Open', '待处理'],
  confirmed: ['Confirmed', '已确认'],
  dismissed: ['Dismissed', '已排除'],
};

export const PRODUCT_TYPES: Vocabulary = {
  stock: ['Stock', '股票型'],
  mixed: ['Mixed', '混合型'],
  bond: ['Bond', '债券型'],
  index: ['Index', '指数型'],
  money: ['Money market', '货币型'],
};

export const TOP_UPS: Vocabulary<DiffFeeMode> = {
  amount_diff: ['By amounts', '按金额差'],
  rate_diff: ['By rates', '按费率差'],
  fee_diff: ['By fees', '按费用差'],
};

export const ROUNDINGS: Vocabulary<ProductTerms['share_rounding']> = {
  half_up: ['Rounded half up', '四舍五入'],
  down: ['Cut to 0.01', '截位'],
};

export const HOLDER_TYPES: Vocabulary<HolderType> = {
  individual: ['Individual', '个人'],
  institution: ['Institution', '机构'],
};

export const ON_LARGE_REDEMPTION: Vocabulary = {
  defer: ['Defer the rest to the next day', '剩余部分顺延至下一交易日'],
  cancel: ['Cancel the rest', '剩余部分取消'],
};

/** In the order in which they are done. */
export const STEPS: Vocabulary<EveningStep> = {
  files_in: ['Files in', '接收申请文件'],
  navs: ['NAVs and income', '净值与收益'],
  actions: ['Dividends and splits', '分红与折算'],
  run: ['Preview and run', '预览并确认'],
  carry: ['Carry', '收益结转'],
  settlement: ['Settlement out', '发送交收表'],
  files_out: ['Files out', '发送确认文件'],
};

/** Why an order was moved to a later day. */
export const MOVES: Vocabulary = {
  closure: ['The market was closed', '临时休市'],
  large_redemption: ['Large redemptions', '巨额赎回'],
};

export const ROLES: Vocabulary = {
  trader: ['Trader', '交易员'],
  customer: ['Customer', '客户'],
  auditor: ['Auditor', '审计员'],
  risk_officer: ['Risk officer', '风控专员'],
  ops: ['Operations', '运营'],
};

export const RULES: Vocabulary<RuleId> = {
  'RISK-001': ['Large trade', '单笔大额'],
  'RISK-002': ['Daily total', '单日累计'],
  'RISK-003': ['Frequent trading', '频繁交易'],
  'RISK-004': ['Probing the threshold', '试探阈值'],
  'RISK-005': ['Small, then large', '先小后大'],
  'RISK-006': ['Concentration', '持仓集中'],
  'R-02': ['Unsuitable fund', '适当性不匹配'],
  AML: ['Watch-list name', '反洗钱名单'],
};

export const EVENTS: Vocabulary & Partial<Vocabulary<AccountEvent['type']>> = {
  ConvertRequested: ['Conversion requested', '申请转换'],
  SubscribeRequested: ['Subscription requested', '申请申购'],
  RedeemRequested: ['Redemption requested', '申请赎回'],
  LotsListed: ['Lots of the next step', '下一步所涉批次'],
  LotsDebited: ['Shares taken out', '扣减份额'],
  LotCredited: ['Shares credited', '记入份额'],
  ConvertCompleted: ['Conversion completed', '转换完成'],
  SubscribeCompleted: ['Subscription completed', '申购完成'],
  RedeemCompleted: ['Redemption completed', '赎回完成'],
  RedemptionDeferred: ['Rest deferred', '剩余部分顺延'],
  OrderMoved: ['Order moved', '申请顺延'],
  ConfirmationMoved: ['Confirmation day moved', '确认日顺延'],
  TradeBlocked: ['Trade blocked', '交易被拦截'],
  OrderCancelled: ['Order cancelled', '已撤单'],
  OrderFailed: ['Order failed', '确认失败'],
  OrderExpired: ['Order expired', '申请过期'],
  OrderScaled: ['Order scaled by a split', '申请份额随折算调整'],
  TradeReversed: ['Trade reversed', '交易已冲正'],
  DividendPaid: ['Dividend paid', '分红发放'],
  SharesSplit: ['Shares split', '份额折算'],
  IncomeCarried: ['Income carried', '收益结转'],
  SharesTransferredOut: ['Shares sent', '份额转出'],
  SharesTransferredIn: ['Shares received', '份额转入'],
  TransferArrived: ['Shares arrived', '份额已到账'],
  RiskAlertRaised: ['Alert raised', '触发预警'],
  RiskAlertHandled: ['Alert handled', '预警已处理'],
  RiskCheckFailed: ['Risk check failed', '风控检查出错'],
  RiskCheckPassed: ['Risk check passed', '风控检查通过'],
};

/** A heading for each refusal. The ledger's own message gives the particulars. */
export const ERRORS: Vocabulary<ErrorCode | 'NO_ANSWER' | 'FILE_CHANGED'> = {
  FILE_CHANGED: [
    'The file has changed or moved since it was chosen. Choose it again.',
    '文件在选择后已被修改或移动，请重新选择。',
  ],
  NO_ANSWER: ['The ledger did not answer. Check the connection.', '账本没有响应，请检查网络连接。'],
  SAME_PRODUCT: ['Choose two different funds', '转出和转入不能是同一只基金'],
  PRODUCT_NOT_REDEEMABLE: ['The fund is closed to redemptions', '该基金暂停赎回'],
  PRODUCT_NOT_SUBSCRIBABLE: ['The fund is closed to subscriptions', '该基金暂停申购'],
  CROSS_ENTITY_NOT_SUPPORTED: ['These funds cannot be converted', '基金公司或登记机构不同，不能转换'],
  INSUFFICIENT_SHARES: ['Not enough free shares', '可用份额不足'],
  BELOW_MIN_QTY: ['Below the minimum', '低于最低交易限额'],
  PURCHASE_LIMIT_EXCEEDED: ['Over the daily purchase limit', '超过单日申购限额'],
  TOO_MANY_LOTS: ['Too many lots for one trade', '涉及批次过多，请分笔办理'],
  IMMEDIATE_NOT_ALLOWED: ['Immediate trades are turned off', '即时成交已关闭，请改为下单'],
  AUTH_REQUIRED: ['Sign in first', '请先登录'],
  AUTH_INVALID_TOKEN: ['That token is not valid here', '令牌无效'],
  AUTH_TOKEN_EXPIRED: ['The token has expired', '令牌已过期，请重新登录'],
  AUTH_AGENT_TYPE_REQUIRED: ['An agent type is needed', '缺少智能体类型'],
  AUTH_FORBIDDEN: ['Your role may not do this', '当前角色没有此权限'],
  SUITABILITY_BLOCKED: ['The fund does not suit this customer', '客户风险测评与该基金不匹配'],
  CUSTOMER_NOT_FOUND: ['No such customer', '客户不存在'],
  PRODUCT_NOT_FOUND: ['No such fund', '基金不存在'],
  DISTRIBUTOR_NOT_FOUND: ['No such distributor', '销售商不存在'],
  GROUP_NOT_FOUND: ['No such trade', '交易不存在'],
  ALERT_NOT_FOUND: ['No such alert', '预警不存在'],
  FREEZE_NOT_FOUND: ['No such freeze', '冻结记录不存在'],
  NOT_FOUND: ['Not found', '未找到'],
  LOT_CONFLICT: ['The account is busy. Try again', '账户正忙，请重试'],
  ACCOUNT_FROZEN: ['The account is frozen', '账户已冻结'],
  ACCOUNT_CLOSED: ['The account is closed', '账户已注销'],
  DAY_CLOSED: ['The dealing day is closed', '该交易日已截止'],
  QUOTE_CHANGED: ['The quote has changed', '试算结果已变化'],
  STATE_CONFLICT: ['That cannot be done now', '当前状态不允许此操作'],
  PRECONDITION_FAILED: [
    'Someone else has changed this customer. Nothing was saved',
    '客户资料已被他人修改，本次未保存',
  ],
  TOO_LARGE: ['Too large', '内容过大'],
  VALIDATION_FAILED: ['Check what was entered', '输入内容有误'],
  IDEMPOTENCY_KEY_REUSED: ['The key belongs to another request', '请求编号已用于其他交易'],
  RATE_LIMITED: ['Too many requests. Wait a moment', '请求过于频繁，请稍候'],
  FEE_RULE_MISSING: ['The fund has no fee schedule', '该基金缺少费率表'],
  STREAM_UNREADABLE: ['The account cannot be read', '无法读取该账户的事件'],
  INTERNAL_ERROR: ['Something went wrong', '系统出错'],
  NAV_NOT_READY: ['The NAV is not in yet', '净值尚未导入'],
  CALENDAR_NOT_COVERED: ['The calendar does not reach that day', '交易日历未覆盖该日期'],
  CLOCK_BEHIND: [
    'The server’s clock is behind this account’s last trade',
    '服务器时钟落后于该账户的上一笔交易',
  ],
  POLICY_MISMATCH: ['The server differs from the recorded policy', '服务器设置与账本策略不一致'],
  BUSY: ['The ledger is busy. Try again', '账本正忙，请重试'],
  PROJECTION_BEHIND: ['The tables are catching up. Try again', '数据表正在同步，请稍后重试'],
  IDEMPOTENCY_UNAVAILABLE: ['The ledger is unavailable', '账本暂不可用'],
  LEDGER_UNAVAILABLE: ['The ledger is unavailable', '账本暂不可用'],
  OUTCOME_UNKNOWN: ['The outcome is not known yet', '结果尚不明确'],
};
