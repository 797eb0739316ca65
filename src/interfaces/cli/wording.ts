import { messages } from '../../messages/define.js';

export const say = messages('cli', {
  warning: ['warning: {message}', '警告：{message}'],
  error: ['error: {message}', '错误：{message}'],
  statusAndReason: {
    cli: ['error: give --status and --reason together', '错误：--status 和 --reason 须同时指定'],
  },
  sharesOrAmount: { cli: ['error: give either --qty or --amount', '错误：--qty 和 --amount 须指定其中一个'] },
  groupOrFailed: {
    cli: ['error: give either a group id or --failed', '错误：交易编号和 --failed 须指定其中一个'],
  },
  ratioFormat: ['Write it as PROD-110022=0.8.', '请写成 PROD-110022=0.8 的形式。'],
  ratioRepeated: ['{product_id} has a ratio already.', '{product_id} 的确认比例重复指定。'],
  actionWaits: [
    "The {kind} of {product_id} on {date} waits for that day's NAV, or for an earlier dividend or split.",
    '基金 {product_id} 在 {date} 的{kind}须等待当日净值，或等待更早的分红或份额折算。',
  ],
  stillWaiting: [
    'Still waiting for the {kind} of {product_id} on {date}',
    '仍在等待基金 {product_id} 在 {date} 的{kind}',
  ],
  largeDayInFull: {
    cli: [
      'A day of large redemptions is paid in full, unless you confirm that date with --ratio.',
      '巨额赎回日默认全额确认。如需部分确认，请在确认该日时指定 --ratio。',
    ],
  },
  dryRunPlan: {
    cli: [
      'This was a dry run: nothing was stored. To do just what it shows, replace --dry-run with --plan {plan}',
      '本次为预演，未写入任何数据。如要完全按预演结果执行，请将 --dry-run 换成 --plan {plan}',
    ],
  },
  passedOver: ['Passed over in {product_id}', '基金 {product_id} 中未结转'],
  leftOut: ['{heading}: {count|holding|holdings}. {cut}', '{heading}：{count} 个持仓。{cut}'],
  firstListed: ['These are the first {count}.', '以下为前 {count} 个。'],
  confirmable: {
    cli: [
      'Left pending: {count}, which "fund-ledger confirm" can confirm now.',
      '另有 {count} 笔保持待确认，现在即可用“fund-ledger confirm”确认。',
    ],
  },
  skipped: ['Skipped {group_id}: {cause}', '已跳过 {group_id}：{cause}'],
  exportDamaged: [
    'The log is damaged, so this file is evidence and no backup. {>verify}.',
    '日志已损坏，该文件只能作为证据，不能作为备份。请{>verify}。',
  ],
  fileKept: ['{file} is left as it was.', '{file} 未作改动。'],
  freezeRerun: {
    cli: [
      'Run it again only with --key {key}, or it will freeze twice.',
      '重新运行时务必加上 --key {key}，否则会重复冻结。',
    ],
  },
  tokenNeeded: {
    cli: [
      'Set LEDGER_TOKEN to a token, such as "fund-ledger token" prints.',
      '请将 LEDGER_TOKEN 设为令牌，可用“fund-ledger token”生成。',
    ],
  },
  policyUnrecorded: [
    'Nothing is recorded yet. The first command that writes records these values.',
    '业务参数尚未登记，第一条写入命令会登记这些值。',
  ],
  policyMismatch: {
    cli: [
      'This process sets {settings}, so it refuses to trade. Unset that, or run "fund-ledger policy --apply".',
      '本进程设置了 {settings}，因此拒绝交易。请取消该设置，或运行“fund-ledger policy --apply”。',
    ],
  },
  rowsSaved: [
    'These rows were not in the log, and are saved in {file}:',
    '以下各行不在日志中，已另存为 {file}：',
  ],
  tablesWillFill: {
    cli: [
      'The tables fill by themselves, or now with "fund-ledger status --wait".',
      '数据表会自动同步，也可运行“fund-ledger status --wait”立即同步。',
    ],
  },
  keepSeal: {
    cli: [
      'Keep what "fund-ledger seal --json" prints, and give it to "fund-ledger verify --seal" later.',
      '请保存“fund-ledger seal --json”的输出，日后交给“fund-ledger verify --seal”核验。',
    ],
  },
  port: ['It must be a whole number from 0 to 65535.', '须为 0 至 65535 的整数。'],
  host: ['Name an address, such as 127.0.0.1 or 0.0.0.0.', '请指定地址，如 127.0.0.1 或 0.0.0.0。'],
  foreignStream: [
    'Another application has written to {stream}. Its events are passed over.',
    '其他应用写入了事件流 {stream}，其事件已被忽略。',
  ],
  allWell: ['Nothing needs attention.', '一切正常。'],
  inTransit: [
    'The shares have left, and are not known to have arrived. Run the same command again to finish it.',
    '份额已转出，尚未确认到账。请重新运行同一命令以完成过户。',
  ],
  notASeal: {
    cli: [
      '{path} is not what "fund-ledger seal --json" prints',
      '{path} 不是“fund-ledger seal --json”的输出',
    ],
  },
  dealsByOrders: {
    cli: [
      '{product_id} deals by orders. Add --order to deal at the next NAV, or --immediate to deal at the latest one, which is already known.',
      '基金 {product_id} 按未知价法交易。请加上 --order 按下一净值成交，或加上 --immediate 按已公布的最新净值成交。',
    ],
  },
  demoSignsTokens: {
    cli: [
      'is set, but the demo signs its own token. Unset it, or leave out --demo',
      '已设置，但演示模式会自行签发令牌。请取消该设置，或去掉 --demo',
    ],
  },
  forcedFull: [
    'The rest would be below the minimum holding, so all {qty} shares go.',
    '剩余份额将低于最低持有份额，因此 {qty} 份全部转出。',
  ],
  forcedRedemption: [
    'The other {qty} shares are below the minimum holding, and are redeemed for {amount}.',
    '其余 {qty} 份低于最低持有份额，强制赎回，得款 {amount} 元。',
  ],
  partlyConfirmed: [
    'Large redemptions that day: {qty} of the {requested} shares are confirmed, at a ratio of {ratio}.',
    '当日发生巨额赎回：申请 {requested} 份，按比例 {ratio} 确认 {qty} 份。',
  ],
  deferred: [
    'The other {qty} are deferred, as the order {group_id}.',
    '其余 {qty} 份延期赎回，申请编号为 {group_id}。',
  ],
  lapsed: [
    'The request for the other {qty} has lapsed, and the customer keeps them.',
    '其余 {qty} 份的申请已取消，份额仍归客户。',
  ],
  restIsCancelled: [
    'Whatever a day of large redemptions leaves of this order is cancelled.',
    '如遇巨额赎回，未确认的部分将取消。',
  ],
  staleNav: ['A NAV is stale.', '所用净值已过期。'],
  estimate: [
    "This is an estimate: an order is priced at its trade date's NAVs.",
    '以上为估算，交易申请按其交易日的净值确认。',
  ],
  feeDrop: [
    'Waiting until {date} would save {saving} in redemption fees.',
    '持有至 {date} 可少付赎回费 {saving} 元。',
  ],
  safeToRerun: ['It is safe to run it again.', '可以安全地重新运行。'],
  resultLost: [
    'error: The command ran, but its result could not be printed: {cause}. {advice}',
    '错误：命令已执行，但结果无法输出：{cause}。{advice}',
  ],
  pendingLeftOut: {
    cli: [
      'These figures leave out {count|pending order|pending orders}. See "fund-ledger groups --status pending".',
      '以上数据不含 {count} 笔待确认的申请，可用“fund-ledger groups --status pending”查看。',
    ],
  },
  notClosed: ['warning: A store did not close: {cause}', '警告：有存储未能正常关闭：{cause}'],
  noLedger: [
    'There is no ledger in {folder}. Set LEDGER_DATA_DIR to its folder, or start one with import, restore or serve.',
    '{folder} 中没有账本。请将 LEDGER_DATA_DIR 设为账本所在目录，或用 import、restore 或 serve 命令新建。',
  ],
  accountStopped: [
    'The account of {customer_id} is stopped. {cause}',
    '客户 {customer_id} 的账户已停用。{cause}',
  ],
  immediateQuote: [
    'warning: This is the quote for an immediate trade. {cause}',
    '警告：这是即时成交的试算。{cause}',
  ],
  tradeRerun: {
    cli: [
      'Run it again only with --key {key}, or it will trade twice.',
      '重新运行时务必加上 --key {key}，否则会重复交易。',
    ],
  },
  outcomeUnknown: {
    cli: [
      'The outcome is not known yet. Run the same command with --key {key}',
      '结果尚不确定。请重新运行同一命令，并加上 --key {key}',
    ],
  },
  repeated: [
    'This key was used before. Nothing was done twice, and this is its result.',
    '该申请单号此前已使用，未重复办理，以下是原结果。',
  ],
  seeHelp: { cli: ['See "fund-ledger {name} --help".', '用法见“fund-ledger {name} --help”。'] },
  note: ['Note: {note}', '提示：{note}'],
  toMend: ['  To mend: {mend}', '  修复办法：{mend}'],
});
