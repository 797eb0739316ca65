import { messages } from '../../messages/define.js';

export const say = messages('log', {
  cannotOpen: [
    'Cannot open {file}: {cause}. Check LEDGER_DATA_DIR.',
    '无法打开 {file}：{cause}。请检查 LEDGER_DATA_DIR。',
  ],
  foreign: ['was written by another application', '由其他应用写入'],
  outOfPlace: ['is out of place in the log', '在日志中的位置不对'],
  afterGap: ['follows events that are missing', '之前有事件缺失'],
  wrongHash: ['does not match its hash', '与其哈希值不符'],
  deleted: ['has been deleted from EventStoreDB', '已从 EventStoreDB 中删除'],
  damaged: ['is damaged', '已损坏'],
  unparsed: ['has no envelope, or its data is not JSON', '缺少元数据，或数据不是 JSON'],
  noBeginning: ['ends a decision whose beginning cannot be read', '所属决策的开头无法读取'],
  unavailable: ['The event log is unavailable: {cause}', '事件日志不可用：{cause}'],
  streamDeleted: [
    'Events of {stream} have been deleted from EventStoreDB.',
    '事件流 {stream} 的事件已从 EventStoreDB 中删除。',
  ],
  lostToNode: [
    'The event log has lost events that this process wrote or read: it was put back from an older copy, emptied, or is not the right log. Put the newest log back. If they are gone for good, {>discardNewer} and restart this process.',
    '事件日志丢失了本进程写入或读取过的事件：日志可能被较旧的副本覆盖、被清空，或者不是正确的日志。请放回最新的日志。如确已无法找回，请{>discardNewer}，然后重启本进程。',
  ],
  lostToTables: [
    'The event log lacks events that the tables hold: it was put back from an older copy, emptied, or is not the right log. Check LEDGER_DATA_DIR and EVENTSTORE_URL, or put the newest log back. If they are gone for good, {>discardNewer}.',
    '事件日志缺少数据表中已有的事件：日志可能被较旧的副本覆盖、被清空，或者不是正确的日志。请检查 LEDGER_DATA_DIR 和 EVENTSTORE_URL，或放回最新的日志。如确已无法找回，请{>discardNewer}。',
  ],
  noEnvelope: ['has no envelope', '缺少元数据'],
});
