import { messages } from '../../../messages/define.js';

export const say = messages('seal', {
  broken: ['does not hold: {where}', '不成立：{where}'],
  noSuspect: [
    'No stream that is still here differs from the seal: one was removed whole, or the order changed.',
    '现存的事件流均与封存摘要一致，说明有事件流被整体删除，或事件顺序发生了变化。',
  ],
  manySuspects: [
    'Too many streams differ from the seal for it to say which.',
    '与封存摘要不一致的事件流过多，无法逐一确定。',
  ],
  differs: ['differs from what was sealed', '与封存时不一致'],
  probablyDiffers: ['probably differs from what was sealed', '很可能与封存时不一致'],
  shortfall: [
    'the history has {held} of {sealed} sealed events, and ',
    '封存的 {sealed} 个事件现只有 {held} 个，',
  ],
  firstDifference: [
    '{shortfall}the first difference is among events {from} to {to} of the log{after}',
    '{shortfall}第一处差异在日志的第 {from} 至 {to} 个事件之间{after}',
  ],
  after: [', after {at}', '，时间晚于 {at}'],
  damagedLog: [
    'A damaged log is not sealed. In {damage}. {>verify}.',
    '日志已损坏，不能封存。损坏位置：{damage}。请{>verify}。',
  ],
  digest: ['must be 64 hexadecimal digits', '须为 64 位十六进制数'],
  brokenSomewhere: {
    cli: [
      'does not hold. "fund-ledger verify --seal" says where the history parts from it',
      '不成立。可用“fund-ledger verify --seal”查出历史从何处开始不一致',
    ],
  },
});
