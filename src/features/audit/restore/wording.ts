import { messages } from '../../../messages/define.js';

export const say = messages('restore', {
  damaged: ['is damaged ({flaw}). Restore from another export', '已损坏（{flaw}），请用其他导出文件恢复'],
  hugeEvent: ['has an event above 1 MiB at line {line}', '第 {line} 行的事件超过 1 MiB'],
  fileChanged: ['the file changed while it was read', '文件在读取期间被改动'],
  otherWriter: ['another process is writing to the log', '另一个进程正在写入日志'],
  stopped: [
    'The restore stopped: {cause}. Run it again with the same file.',
    '恢复已中止：{cause}。请用同一文件重新运行。',
  ],
  notEmpty: [
    'The log holds events that did not come from this file, and a restore needs an empty one. Use a new LEDGER_DATA_DIR, EventStoreDB or EVENTSTORE_STREAM_PREFIX.',
    '日志中有不属于该文件的事件，而恢复须在空日志上进行。请改用新的 LEDGER_DATA_DIR、EventStoreDB 或 EVENTSTORE_STREAM_PREFIX。',
  ],
  outOfOrder: [
    "EventStoreDB passed over an append and stored later ones, so the log is not in the file's order and stays locked. Restore again with a new EVENTSTORE_STREAM_PREFIX.",
    'EventStoreDB 跳过了一次写入，却保存了之后的写入，日志顺序与文件不符，将保持锁定。请改用新的 EVENTSTORE_STREAM_PREFIX 重新恢复。',
  ],
  otherUnfinished: [
    'The restore of another export has not finished here. Resume it with that file, or start again on an empty log.',
    '此处另一个导出文件的恢复尚未完成。请用那个文件继续恢复，或在空日志上重新开始。',
  ],
});
