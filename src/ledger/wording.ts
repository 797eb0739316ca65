import { messages } from '../messages/define.js';

export const say = messages('request', {
  clockSkew: [
    "This node's clock is at least {minutes} minutes {direction} the time of the log's newest events. Check the clock of every node: trade dates and the cut-off come from them.",
    '本节点的时钟比日志中最新事件的时间至少{direction} {minutes} 分钟。交易日和截止时间都取自时钟，请检查每个节点的时钟。',
  ],
  behind: ['behind', '慢'],
  ahead: ['ahead of', '快'],
  foreignEvent: [
    'Event {revision} of {stream} {problem}. Give the ledger streams of its own, with EVENTSTORE_STREAM_PREFIX.',
    '事件流 {stream} 的第 {revision} 号事件{problem}。请设置 EVENTSTORE_STREAM_PREFIX，让本系统使用独立的事件流。',
  ],
  busy: [
    'The ledger has more requests than it can serve now. Retry shortly, with the same key.',
    '系统繁忙，请稍后用同一申请单号重试。',
  ],
  undoDeletion: [
    '{cause} Undo the deletion, or restore the log from a backup.',
    '{cause}请撤销删除，或从备份恢复日志。',
  ],
  logUnreachable: [
    'The event log is unreachable or its disk is full. It is safe to send the same request again, with the same key.',
    '事件日志无法访问，或磁盘已满。可以用同一申请单号重新提交，不会重复办理。',
  ],
  notPending: [
    'Only a pending order can be cancelled, and this one is {status}.',
    '只有待确认的申请可以撤单，该笔的状态为“{status}”。',
  ],
  notCompleted: [
    'Only a completed trade can be reversed, and this one is {status}.',
    '只有已完成的交易可以冲正，该笔的状态为“{status}”。',
  ],
  noTrade: [
    'Only a completed trade can be reversed, and this group is no trade.',
    '只有已完成的交易可以冲正，该笔业务不是交易。',
  ],
  eventGone: ['is no longer in the log', '已不在日志中'],
  policyDiffers: [
    '{name} is {here} here and {recorded} in the ledger',
    '{name} 在本进程为 {here}，而已登记的值为 {recorded}',
  ],
  policyMismatch: {
    cli: [
      '{differences;}. Unset it, or record it with "fund-ledger policy --apply".',
      '{differences;}。请取消该设置，或运行“fund-ledger policy --apply”登记新值。',
    ],
    console: [
      '{differences;}. Ask the administrator to unset it on this server, or to record it as the policy.',
      '{differences;}。请联系系统管理员取消本服务器的该项设置，或将其登记为业务参数。',
    ],
  },
  tooLarge: [
    'Its events would take more than 1 MiB. Split it into smaller requests.',
    '该请求产生的事件超过 1 MiB，请分成几笔办理。',
  ],
  restoreUnfinished: {
    cli: [
      'A restore has not finished. Wait for it, or run "fund-ledger restore" again with the same file.',
      '数据恢复尚未完成。请等待，或用同一文件重新运行“fund-ledger restore”。',
    ],
    console: [
      'A restore has not finished. Wait for it, or ask the administrator to start it again with the same file.',
      '数据恢复尚未完成。请等待，或联系系统管理员用同一文件重新恢复。',
    ],
  },
  conflict: [
    'Other requests keep changing this account. Retry after 100, 200 and 400 ms.',
    '该账户正被其他请求频繁修改，请间隔 100、200、400 毫秒重试。',
  ],
  outcomeUnknown: [
    'The log has not said whether this was stored. Send it again with the same key. Without a key, look first whether it took effect.',
    '尚不能确定该请求是否已入账。请用同一申请单号重新提交；没有单号的，请先查询是否已生效。',
  ],
  shuttingDown: ['this node is shutting down', '本节点正在关闭'],
});
