import { messages } from '../../../messages/define.js';

export const say = messages('export', {
  cannotOpen: ['cannot be opened ({cause})', '无法打开（{cause}）'],
  notAFile: ['is not a regular file', '不是普通文件'],
  newerFormat: ['needs a newer fund-ledger', '需要更新版本的 fund-ledger'],
  notAnExport: { cli: ['is not what "fund-ledger export" writes', '不是“fund-ledger export”导出的文件'] },
  notAnEvent: ['is not an exported event', '不是导出的事件'],
  cutShort: ['is missing: the file was cut short at line {line}', '缺失：文件在第 {line} 行被截断'],
  wrongCount: ['counts {counted} events, not {found}', '记载 {counted} 个事件，实际为 {found} 个'],
  wrongDigest: ['has the digest of other events than these', '的摘要与文件中的事件不符'],
  longLine: ['has a line above 2 MiB', '有一行超过 2 MiB'],
  newerExport: [
    'holds events that this log lacks: it is of another ledger, or newer than this log. Choose another name',
    '含有本日志没有的事件：它属于另一个账本，或比本日志更新。请换一个文件名',
  ],
  changedMeanwhile: [
    'changed while this export was being written. Export again',
    '在导出期间被改动，请重新导出',
  ],
  cannotWrite: ['cannot be written ({cause})', '无法写入（{cause}）'],
  notOurs: [
    'exists, and is not a whole export of this ledger. Choose another name',
    '已存在，且不是本账本的完整导出文件，请换一个文件名',
  ],
  ofFile: ['{path} {problem}', '{path} {problem}'],
});
