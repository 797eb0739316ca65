import type { Wording } from './message.js';

/** What a user can do, in the terms of each place. Each is a command in English, and follows 请 in Chinese. */
export const REMEDIES = {
  forceImport: {
    cli: ['use --force', '加上 --force'],
    api: ['give force=true', '加上参数 force=true'],
    console: ['tick “Accept it anyway”', '勾选“仍然导入”'],
  },
  correctImport: {
    cli: ['use --correct', '加上 --correct'],
    api: ['give correct=true', '加上参数 correct=true'],
    console: ['tick “Correct what is recorded”', '勾选“更正已有记录”'],
  },
  tradingDays: {
    cli: ['give --trading-days', '加上 --trading-days'],
    api: ['give trading_days=true', '加上参数 trading_days=true'],
    console: ['tick “The file lists trading days”', '勾选“文件列出的是交易日”'],
  },
  ownHeader: {
    cli: ['give --column "{pair}"', '加上 --column "{pair}"'],
    api: ['give column={pair}', '加上参数 column={pair}'],
    console: ['write {pair} under “Own headers”', '在“自定义表头”中填写 {pair}'],
  },
  encoding: {
    cli: ['name its encoding (--encoding)', '用 --encoding 指定编码'],
    api: ['name its encoding (encoding=gb18030, for one)', '用参数 encoding 指定编码（如 gb18030）'],
    console: ['choose under “Saved as” how it was saved', '在“文件编码”中选择保存方式'],
  },
  confirm: {
    cli: ['run "fund-ledger confirm"', '运行“fund-ledger confirm”'],
    api: ['call POST /api/confirmations', '调用 POST /api/confirmations'],
    console: ['confirm the orders on the Evening page', '在“日终处理”页执行确认'],
  },
  confirmDate: {
    cli: ['run "fund-ledger confirm --date {date}"', '运行“fund-ledger confirm --date {date}”'],
    api: ['call POST /api/confirmations for {date}', '调用 POST /api/confirmations 确认 {date} 的申请'],
    console: ['confirm {date} on the Evening page', '在“日终处理”页对 {date} 执行确认'],
  },
  carry: {
    cli: ['run "fund-ledger carry"', '运行“fund-ledger carry”'],
    api: ['call POST /api/carries', '调用 POST /api/carries'],
    console: ['use the Income and carries page', '在“收益结转”页执行结转'],
  },
  importCalendar: {
    cli: ['load it with "fund-ledger import calendar"', '运行“fund-ledger import calendar”导入'],
    api: ['load it with POST /api/import/calendar', '调用 POST /api/import/calendar 导入'],
    console: ['import the calendar on the Imports page', '由运营人员在“数据导入”页导入交易日历'],
  },
  importFees: {
    cli: ['load it with "fund-ledger import fees"', '运行“fund-ledger import fees”导入'],
    api: ['load it with POST /api/import/fees', '调用 POST /api/import/fees 导入'],
    console: ['import the redemption fees on the Imports page', '由运营人员在“数据导入”页导入赎回费率'],
  },
  forceRatio: {
    cli: ['use --force', '加上 --force'],
    api: ['send force: true', '传入 force: true'],
    console: ['tick “Force a ratio”', '勾选“强制使用确认比例”'],
  },
  verify: {
    cli: ['run "fund-ledger verify"', '运行“fund-ledger verify”'],
    api: ['call POST /api/verification', '调用 POST /api/verification'],
    console: ['verify the ledger on the Operations page', '在“系统运维”页执行核验'],
  },
  status: {
    cli: ['see "fund-ledger status"', '运行“fund-ledger status”查看'],
    api: ['see GET /api/status', '调用 GET /api/status 查看'],
    console: ['see the Operations page', '查看“系统运维”页'],
  },
  expire: {
    cli: ['run "fund-ledger expire"', '运行“fund-ledger expire”'],
    api: ['call POST /api/expirations', '调用 POST /api/expirations'],
    console: ['expire them there', '将其标记为过期'],
  },
  rebuild: {
    cli: ['run "fund-ledger rebuild {name}"', '运行“fund-ledger rebuild {name}”'],
    console: ['rebuild {name} on the Operations page', '在“系统运维”页重建 {name}'],
  },
  rebuildAll: {
    cli: ['run "fund-ledger rebuild"', '运行“fund-ledger rebuild”'],
    console: ['rebuild all on the Operations page', '在“系统运维”页全部重建'],
  },
  discardNewer: {
    cli: ['run "fund-ledger rebuild --discard-newer"', '运行“fund-ledger rebuild --discard-newer”'],
    console: [
      'discard the newer rows and rebuild all on the Operations page',
      '在“系统运维”页丢弃较新的行并全部重建',
    ],
  },
  repairFailed: {
    cli: ['run "fund-ledger replay --failed --repair"', '运行“fund-ledger replay --failed --repair”'],
    console: ['repair those trades on the Operations page', '在“系统运维”页修复这些交易'],
  },
  migrate: {
    cli: ['run "fund-ledger migrate"', '运行“fund-ledger migrate”'],
    console: ['have the administrator migrate it', '由系统管理员执行数据库迁移'],
  },
} as const satisfies Record<string, Wording>;
