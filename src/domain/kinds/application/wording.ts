import { messages } from '../../../messages/define.js';

export const say = messages('application', {
  duplicate: ['Another application has this number.', '申请单号重复。'],
  afterFile: ['It is dated after its file.', '申请日期晚于文件日期。'],
  notYet: [
    'Its time, {applied_at}, has not come. Check the clock, or wait.',
    '申请时间 {applied_at} 尚未到来，请检查时钟或稍后再试。',
  ],
  belongsTo: ['The application belongs to {owner}.', '该申请属于 {owner}。'],
  ownGroup: ['a group of its own', '单独的一笔业务'],
  unknownTradingAccount: [
    'TAAccountID is blank, and the trading account is unknown.',
    '基金账号（TAAccountID）为空，且交易账号未登记。',
  ],
  otherCertificate: ['The account was opened with another certificate.', '证件与开户时登记的不一致。'],
  cancelTooLate: ['It was taken after the cut-off of {date}.', '撤单时间晚于 {date} 的交易截止时间。'],
  dayFixed: ['{date} is fixed, so the order stands.', '交易日 {date} 已锁定，不能撤单。'],
  noOrder: ['There is no pending order {key}.', '没有待确认的申请 {key}。'],
  noFreeze: ['No such freeze is in force.', '没有对应的有效冻结。'],
  notWhole: [
    'A freeze is released whole, and none is of {qty}.',
    '冻结须整笔解冻，没有份额为 {qty} 的冻结。',
  ],
});
