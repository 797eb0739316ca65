import { messages } from '../../messages/define.js';

export const say = messages('audit', {
  differs: ['is {recorded}, and should be {expected}', '为 {recorded}，应为 {expected}'],
  missing: ['missing', '（缺失）'],
  absent: ['absent', '（无）'],
  ofField: ['{field} {problem}', '{field} {problem}'],
  account: ['account {customer_id}', '客户 {customer_id}'],
  event: ['event {revision}', '第 {revision} 号事件'],
  group: ['group {group_id}', '交易 {group_id}'],
  readOn: [
    '{cause} To read on, add {stream} to "without", and keep this cursor to fetch its events later.',
    '{cause}如要继续读取，请将 {stream} 加入 without，并保留本页的 cursor，以便日后补取其事件。',
  ],
  unknownCursor: [
    'names an event that this log does not hold. Start again without it',
    '指向的事件不在本日志中，请去掉后从头读取',
  ],
  onlyInTables: ['is in the tables, and the log lacks it', '存在于数据表中，但日志里没有'],
  eventTypes: [
    'must be types of event, separated by commas, such as RedeemCompleted,DividendPaid',
    '须为以逗号分隔的事件类型，如 RedeemCompleted,DividendPaid',
  ],
  periodBackward: ['must not be before {#from}', '不能早于{#from}'],
  withheld: ['{field} differs. An auditor can see how.', '{field} 存在差异，详情仅审计员可见。'],
});
