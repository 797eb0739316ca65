import { messages } from '../../messages/define.js';

export const say = messages('submission', {
  timeWithoutDate: [
    'is missing (also called 申请日期), though the row has a time',
    '本行有申请时间，却没有申请日期',
  ],
  twoDates: [
    'has two application dates, {first} and {second}. Keep one',
    '有 {first} 和 {second} 两个申请日期，请只保留一个',
  ],
  twoTimes: [
    'has two application times, {first} and {second}. Keep one',
    '有 {first} 和 {second} 两个申请时间，请只保留一个',
  ],
  ownKeys: [
    'Give each row its own key, or none. If the file was submitted before, also remove the rows that were accepted',
    '请为每行填写不同的申请单号，或留空。如该文件曾提交过，还须删除已受理的行',
  ],
  placeholder: ['is a placeholder. {remedy}', '只是占位符。{remedy}'],
  datedButImmediate: {
    cli: [
      'says when its orders were applied for (row {row}), but an immediate trade is dated today. Submit it with --order',
      '第 {row} 行注明了申请时间，而即时成交只能按今天处理。请加上 --order 提交',
    ],
  },
  mustBeEmpty: ['must be empty when trade_type is {type}', '交易类型为{type}时须留空'],
  neededFor: ['is required when trade_type is {type}', '交易类型为{type}时必填'],
  convert: ['convert', '转换'],
  subscribe: ['subscribe', '申购'],
  redeem: ['redeem', '赎回'],
  undated: [
    'Rows with no application date, which count as applied for now: {rows}.',
    '以下各行没有申请日期，视为此刻申请：{rows}。',
  ],
  conversionsLapse: [
    'Rows of conversions that ask to be deferred, though on a day of large redemptions their rest lapses: {rows}.',
    '以下各行的转换申请选择了顺延，但巨额赎回时转换的未确认部分不顺延，一律取消：{rows}。',
  ],
  fault: ['The ledger failed unexpectedly. Its log has the cause.', '系统发生意外错误，原因见运行日志。'],
});
