import { messages } from '../../messages/define.js';

export const say = messages('tables', {
  farBehind: ['it is far behind the log.', '远远落后于日志。'],
  unreachable: ['cannot be reached ({cause})', '无法访问（{cause}）'],
  stalled: [
    'It is behind the log and does not move. Check the process that should run it.',
    '落后于日志且没有进展，请检查负责同步的进程。',
  ],
  unreadable: ['cannot be read ({cause})', '无法读取（{cause}）'],
  closing: ['The ledger is closing. Try again.', '系统正在关闭，请稍后重试。'],
  behind: ['are behind the log', '落后于日志'],
  silent: ['The database did not answer in time.', '数据库响应超时。'],
  checkAccounts: [
    'Check the MYSQL_ settings. If MySQL has lost its accounts, {>rebuildAll}.',
    '请检查 MYSQL_ 开头的设置。如 MySQL 的账号已丢失，请{>rebuildAll}。',
  ],
  causeAndAdvice: ['{cause}. {advice}', '{cause}。{advice}'],
  locked: [
    'Another process holds the lock on its tables and does not let go. Unless that is a rebuild, resume it or end it.',
    '另一个进程持有数据表的锁且一直未释放。如果不是正在重建，请恢复或结束该进程。',
  ],
  unwritable: ['Its tables cannot be written ({cause}).', '数据表无法写入（{cause}）。'],
  tooMuchDamage: [
    'More than {limit} streams cannot be read. {>verify}.',
    '超过 {limit} 个事件流无法读取，请{>verify}。',
  ],
  unprojectable: [
    'starts a decision that cannot be projected ({cause})',
    '开始的决策无法写入数据表（{cause}）',
  ],
  unknownDecision: [
    'starts a decision that this version does not know ({types})',
    '开始的决策本版本无法识别（{types}）',
  ],
  otherLog: [
    'The {name} tables were built from another log: this one does not hold their last event at position {position}. If this is the right log, {>rebuild}.',
    '{name} 数据表是由另一份日志生成的：当前日志在位置 {position} 没有它的最后一个事件。如当前日志无误，请{>rebuild}。',
  ],
  laterVersion: [
    'A later version wrote the {name} tables. Upgrade fund-ledger.',
    '{name} 数据表由更新的版本写入，请升级 fund-ledger。',
  ],
  stopped: ['The {name} projection has stopped: {cause}', '{name} 数据表已停止同步：{cause}'],
  notNow: [
    'The {name} tables {problem}. Try again shortly, or {>status}.',
    '{name} 数据表{problem}。请稍后重试，或{>status}。',
  ],
  storesSilent: ['Its database or the log did not answer in time.', '数据库或日志响应超时。'],
  threadDied: ['Its thread died: {cause}', '同步线程已退出：{cause}'],
  lostRows: ['{table} has lost rows', '{table} 丢失了数据行'],
  fewerRows: ['{table} has {found} of its {expected} rows', '{table} 应有 {expected} 行，现只有 {found} 行'],
  fewerRowsFor: [
    '{table} has {found} of the {expected} rows for {rows}',
    '{table} 中 {rows} 应有 {expected} 行，现只有 {found} 行',
  ],
  strayRowsFor: [
    '{table} has rows for {rows} that the log did not give',
    '{table} 中 {rows} 有日志里没有的行',
  ],
  subset: ['{name} of {subset}', '{name}（{subset}）'],
  rebuildAdvice: ['{>rebuild}.', '请{>rebuild}。'],
  updating: ['are being brought up to date', '正在更新'],
  whoIsAffected: ['who is affected', '涉及哪些客户'],
  misleading: [
    'The {name} tables cannot say {question}: {difference}. {>rebuild}.',
    '{name} 数据表无法确定{question}：{difference}。请{>rebuild}。',
  ],
  otherShares: [
    '{table} has {found} shares of {product_id}, and the log has {expected}',
    '{table} 中基金 {product_id} 的份额为 {found}，而日志中为 {expected}',
  ],
  outstandingShares: ['how many shares a fund has', '基金总份额'],
});
