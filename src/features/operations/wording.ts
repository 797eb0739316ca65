import { messages } from '../../messages/define.js';

export const say = messages('status', {
  notRecorded: [
    'The {operation} was done, but could not be recorded for the audit log. {cause}',
    '{operation}已完成，但未能记入审计日志。{cause}',
  ],
  repair: ['repair', '修复'],
  rebuild: ['rebuild', '重建'],
  beingRepaired: [
    '{group_id} is being repaired already. Try again shortly.',
    '交易 {group_id} 正在修复，请稍后重试。',
  ],
  checkFailedAgain: [
    'Its risk check failed again. The structured log says why.',
    '风控检查再次出错，原因见运行日志。',
  ],
  stillDiffers: ['{table} still differs. {>rebuild}.', '{table} 仍有差异，请{>rebuild}。'],
  noAnswer: ['It did not answer.', '没有响应。'],
  logSilent: ['The event log did not answer in time.', '事件日志响应超时。'],
  logDown: ['Trading has stopped. {cause}', '交易已停止。{cause}'],
  tablesDown: [
    'The tables are unreachable, and trading goes on without them: {cause}',
    '数据表无法访问，交易不受影响：{cause}',
  ],
  redisDown: ['Redis is unreachable, and trading goes on without it.', 'Redis 无法访问，交易不受影响。'],
  projectionStopped: ['The {name} projection has stopped: {cause}', '{name} 数据表已停止同步：{cause}'],
  tablesIncomplete: ['The {name} tables are incomplete: {loss}', '{name} 数据表不完整：{loss}'],
  streamStopped: [
    '{stream} is stopped: its event {revision} {problem}. {>verify}. Once the log is mended, {>rebuildAll}.',
    '事件流 {stream} 已停用：第 {revision} 号事件{problem}。请{>verify}；日志修复后，再{>rebuildAll}。',
  ],
  streamsStopped: ['{count} streams are stopped in all.', '共有 {count} 个事件流已停用。'],
  failedChecks: [
    'Failed risk checks: {count}. {>repairFailed}.',
    '有 {count} 笔交易的风控检查出错，请{>repairFailed}。',
  ],
  overdueOrders: [
    'Overdue orders: {count}. {>confirm} for their dates, or {>expire}.',
    '有 {count} 笔申请已逾期，请按其交易日{>confirm}，或{>expire}。',
  ],
  stuckTransfer: {
    cli: [
      'Transfer {group_id} has been in transit since {since}: {customer_id} may still lack {qty} shares of {product_id}. Send it again with its key, {key}, or start "fund-ledger serve", which finishes it.',
      '过户 {group_id} 自 {since} 起一直在途，客户 {customer_id} 可能尚未收到基金 {product_id} 的 {qty} 份。请用原申请单号 {key} 重新提交，或启动“fund-ledger serve”，由其自动完成。',
    ],
    console: [
      'Transfer {group_id} has been in transit since {since}: {customer_id} may still lack {qty} shares of {product_id}. The server keeps trying to finish it, under its key {key}.',
      '过户 {group_id} 自 {since} 起一直在途，客户 {customer_id} 可能尚未收到基金 {product_id} 的 {qty} 份。系统会按申请单号 {key} 持续重试。',
    ],
  },
  actionsOverdue: [
    '{count} dividends and splits are overdue in all.',
    '共有 {count} 项分红或份额折算逾期未完成。',
  ],
  webhooksWaiting: [
    'Webhooks are waiting, and none is lost: {cause}',
    'Webhook 推送暂停，消息不会丢失：{cause}',
  ],
  policyMismatch: {
    cli: [
      'This process refuses to trade, since it differs from the recorded policy in {names}. Unset that, or run "fund-ledger policy --apply".',
      '本进程的 {names} 与已登记的业务参数不一致，因此拒绝交易。请取消该设置，或运行“fund-ledger policy --apply”。',
    ],
    console: [
      'This server refuses to trade, since it differs from the recorded policy in {names}. Ask the administrator to unset that, or to record it as the policy.',
      '本服务器的 {names} 与已登记的业务参数不一致，因此拒绝交易。请联系系统管理员取消该设置，或将其登记为业务参数。',
    ],
  },
  otherVerification: [
    'A verification with other seals is under way, and does not check what you ask. Start yours once it has ended.',
    '另一项核验正在进行，其核验范围与本次请求不同。请在它结束后再发起。',
  ],
  verificationFault: [
    "The verification met a fault. The server's log has its cause, under {trace_id}.",
    '核验遇到内部错误，原因见服务器日志中的 {trace_id}。',
  ],
  actionNotRun: [
    "The {kind} of {product_id} that went ex on {date} has not been run, and its holders cannot deal. Import that day's NAV and {>confirmDate}, or withdraw it.",
    '基金 {product_id} 于 {date} 除权的{kind}尚未执行，其持有人无法交易。请导入当日净值并{>confirmDate}，或撤回该方案。',
  ],
  actionUnfinished: [
    'The {kind} of {product_id} that went ex on {date} has not reached every holding. Unless its run is under way, {>confirmDate}, which lists those that wait.',
    '基金 {product_id} 于 {date} 除权的{kind}还有持仓未处理。如不是正在执行，请{>confirmDate}，结果中会列出仍在等待的持仓。',
  ],
});
