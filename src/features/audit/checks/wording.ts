import { messages } from '../../../messages/define.js';

export const say = messages('check', {
  notDecidedSo: ['cannot have been decided so. {cause}', '不可能按规则得出。{cause}'],
  notApplicable: ['cannot be applied. {cause}', '无法入账。{cause}'],
  nothingToReverse: ['The group has no completed trade to reverse.', '该业务没有可冲正的已完成交易。'],
  nothingToScreen: ['The group has no failed risk check to run again.', '该业务没有需要重新执行的风控检查。'],
  freezesGain: ['Its freezes gain more shares than it bought.', '冻结份额的增加超过了再投资所得的份额。'],
  incomeTakesTooMuch: [
    'An income of {income} takes more than the {net} that the shares give.',
    '扣回的收益 {income} 超过了赎回所得 {net}。',
  ],
  wrongRevision: [
    'is {found} where {due} is due: events are missing or out of order',
    '为 {found}，应为 {due}：有事件缺失或顺序错乱',
  ],
  altered: [
    'does not match: this event was altered, or the one before it was replaced',
    '不符：该事件被改动过，或其前一个事件被替换',
  ],
  unbalanced: [
    'is {recorded}, but the figures around it add up to {total}',
    '为 {recorded}，而相关数据合计为 {total}',
  ],
  doNotAddUp: ['do not add up. {cause}', '勾稽不平。{cause}'],
  overdrawn: ['Lot {lot_id} is overdrawn.', '批次 {lot_id} 的份额被透支。'],
  differsWithin: ['differs within one decision', '在同一决策内不一致'],
  unknown: ['is unknown. {cause}', '无法识别。{cause}'],
  voidDecision: [
    'Group {group_id} has a void decision at event {revision} of {stream}: {stored} of its {count} events were stored, so it has not taken effect.',
    '交易 {group_id} 在事件流 {stream} 的第 {revision} 号事件处有一个作废决策：{count} 个事件只写入了 {stored} 个，因此未生效。',
  ],
  notUndone: [
    'The trade and its reversal leave {left} of {field}.',
    '交易与其冲正相抵后，{field} 仍余 {left}。',
  ],
  streamDeleted: [
    'has been deleted from EventStoreDB, in whole or in part',
    '已从 EventStoreDB 中全部或部分删除',
  ],
  intrusion: [
    'Another application has written to {stream} from event {revision} on. Those events were passed over, and the stream takes no commands. To free it: {remedy}.',
    '其他应用自第 {revision} 号事件起写入了事件流 {stream}。这些事件已被忽略，该事件流不再受理业务。解决办法：{remedy}。',
  ],
  foreignStream: [
    "{stream} is another application's stream, and was passed over.",
    '{stream} 是其他应用的事件流，已忽略。',
  ],
  tablesNotCompared: [
    'The tables could not be compared with the log. {cause}',
    '无法将数据表与日志比对。{cause}',
  ],
  notComparable: ['cannot be compared: {cause}', '无法比对：{cause}'],
  wrongCell: [
    'is {actual} in the row {row}, and should be {expected}',
    '在 {row} 行为 {actual}，应为 {expected}',
  ],
  wrongSums: ['has other sums for {row} than the log gives', '中 {row} 的汇总数与日志不符'],
  lacksRow: ['lacks the row {row}', '缺少 {row} 行'],
  extraRow: ['has an extra row {row}', '多出 {row} 行'],
  notAFigure: ['{figure} is not a figure with {places} places.', '{figure} 不是 {places} 位小数的数值。'],
  doesNotBuy: [
    '{amount} does not buy {qty} shares at {nav}.',
    '按净值 {nav}，{amount} 元与 {qty} 份不相符。',
  ],
  staleBookmark: ['is not what the events make it', '与事件不符'],
  staleSnapshot: ['is not in the snapshot what the events make it', '在快照中的值与事件不符'],
});
