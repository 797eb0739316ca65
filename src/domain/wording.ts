import { messages } from '../messages/define.js';

export const say = messages('ledger', {
  customerNotFound: [
    'There is no customer {customer_id}. Open the account first.',
    '客户 {customer_id} 不存在，请先开户。',
  ],
  groupNotFound: ['There is no group {group_id}. Check the id.', '交易 {group_id} 不存在，请核对交易编号。'],
  keyReused: [
    'The key {key} belongs to a different request. Give this one a new key.',
    '申请单号 {key} 已用于另一笔申请，请换一个单号。',
  ],
  badCursor: {
    cli: ['must be the "next" of an earlier page of this list', '须为本列表上一页返回的 next'],
    console: ['is not a page of this list. Open the list again', '不属于本列表，请重新打开列表'],
  },
  inNoStream: ['is in no stream of the ledger', '不属于本系统的任何事件流'],
  unknownSchema: ['has the unknown schema version {version}', '的格式版本 {version} 无法识别'],
  unknownRules: ['follows the unknown rules version {version}', '的规则版本 {version} 无法识别'],
  strayLots: ['lists lots of no event', '列出的批次不属于任何事件'],
  unknownType: ['has the unknown type {type}', '的类型 {type} 无法识别'],
  unreadable: [
    'Event {revision} of {stream} {problem}. Upgrade fund-ledger if a newer version wrote it, or else {>verify}.',
    '事件流 {stream} 的第 {revision} 号事件{problem}。如系新版本写入，请升级 fund-ledger；否则请{>verify}。',
  ],
});

/** What is wrong with a field. Each follows the field's name. */
export const field = messages('field', {
  required: ['is required', '不能为空'],
  requiredWith: ['is required with {other}', '设置了 {other} 时必须同时设置'],
  unknown: ['is not a known field', '不是有效的字段'],
  invalid: ['is not valid', '填写有误'],
  empty: ['must not be empty', '不能为空'],
  text: ['must be text', '须为文本'],
  number: ['must be a number', '须为数字'],
  wholeNumber: ['must be a whole number', '须为整数'],
  boolean: ['must be true or false', '须为 true 或 false'],
  list: ['must be a list', '须为列表'],
  object: ['must be an object', '须为对象'],
  oneOf: ['must be one of {choices}', '须为以下之一：{choices}'],
  format: ['must be a valid {format}', '须为有效的 {format} 格式'],
  atLeast: ['must be at least {limit}', '不得小于 {limit}'],
  atMost: ['must be at most {limit}', '不得大于 {limit}'],
  above: ['must be above {limit}', '须大于 {limit}'],
  below: ['must be below {limit}', '须小于 {limit}'],
  tooShort: ['must have at least {limit|character|characters}', '不得少于 {limit} 个字符'],
  tooLong: ['must have at most {limit|character|characters}', '不得超过 {limit} 个字符'],
  tooFew: ['must have at least {limit|item|items}', '至少须有 {limit} 项'],
  tooMany: ['must have at most {limit|item|items}', '不得超过 {limit} 项'],
  decimal: [
    'must be a plain decimal {range}, with at most {places} places',
    '须为{range}的数字，最多 {places} 位小数',
  ],
  positiveBelow: ['above 0 and below {limit}', '大于 0、小于 {limit} '],
  positiveUpTo: ['above 0 and at most {limit}', '大于 0、不超过 {limit} '],
  zeroToBelow: ['from 0 to below {limit}', '不小于 0、小于 {limit} '],
  zeroTo: ['from 0 to {limit}', '介于 0 和 {limit} 之间'],
  within: ['within ±{limit}', '绝对值小于 {limit} '],
  nonZeroWithin: ['other than 0, within ±{limit}', '不为 0、绝对值小于 {limit} '],
  id: ['must be 1 to {limit} of A-Z a-z 0-9 . _ -', '须为 1 至 {limit} 位，只能含字母、数字和 . _ -'],
  date: ['must be a real date written as YYYY-MM-DD', '须为有效日期，格式为 YYYY-MM-DD'],
  future: ['must not be in the future', '不能晚于当前时间'],
  years: ['must be in the years 1900 to 2999', '年份须在 1900 至 2999 之间'],
  instant: [
    'must be a date, or a date and a time such as 2026-03-02T14:30:00+08:00',
    '须为日期或日期加时间，如 2026-03-02T14:30:00+08:00',
  ],
});

/** The ledger's own words, for use in other messages. */
export const term = messages('term', {
  dividend: ['dividend', '分红'],
  split: ['split', '份额折算'],
  carry: ['carry', '收益结转'],
  pending: ['pending', '待确认'],
  completed: ['completed', '已完成'],
  blocked: ['blocked', '已拦截'],
  cancelled: ['cancelled', '已撤单'],
  failed: ['failed', '确认失败'],
  expired: ['expired', '已过期'],
  reversed: ['reversed', '已冲正'],
  in_transit: ['in transit', '过户在途'],
  confirmed: ['confirmed', '已确认'],
  dismissed: ['dismissed', '已排除'],
});

/** Why an order failed, by its code, where the log has the reason only in English. */
export const recorded = messages('recorded', {
  INSUFFICIENT_SHARES: ['{message}', '确认时可用份额不足。（原始记录：{message}）'],
  BELOW_MIN_QTY: ['{message}', '确认时份额或金额低于下限。（原始记录：{message}）'],
  TOO_MANY_LOTS: ['{message}', '涉及的份额批次超过上限。（原始记录：{message}）'],
  PRODUCT_NOT_REDEEMABLE: ['{message}', '该基金在交易日暂停赎回。（原始记录：{message}）'],
  PRODUCT_NOT_SUBSCRIBABLE: ['{message}', '该基金在交易日暂停申购。（原始记录：{message}）'],
  CROSS_ENTITY_NOT_SUPPORTED: ['{message}', '两只基金的管理人或注册登记机构不同。（原始记录：{message}）'],
  VALIDATION_FAILED: ['{message}', '确认结果超出允许的范围。（原始记录：{message}）'],
});
