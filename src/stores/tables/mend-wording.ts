import { messages } from '../../messages/define.js';

/** What puts a discrepancy right. Outside the console it is a command, or begins with one. */
export const mend = messages('mend', {
  repair: {
    cli: ['fund-ledger replay {group_id} --repair', 'fund-ledger replay {group_id} --repair'],
    console: ['Repair {group_id} on the Operations page', '在“系统运维”页修复交易 {group_id}'],
  },
  rebuild: {
    cli: ['fund-ledger rebuild {name}', 'fund-ledger rebuild {name}'],
    console: ['Rebuild {name} on the Operations page', '在“系统运维”页重建 {name}'],
  },
  statusThenRebuild: {
    cli: [
      'fund-ledger status, and then fund-ledger rebuild if it names no store that is down',
      '先运行 fund-ledger status；如各存储均正常，再运行 fund-ledger rebuild',
    ],
    console: [
      'Rebuild all on the Operations page, unless it shows a store as down',
      '如“系统运维”页显示各存储均正常，请全部重建',
    ],
  },
  logFirst: ['nothing yet: settle what is wrong in the log first', '暂不处理，请先解决日志中的问题'],
  history: {
    cli: ['fund-ledger restore BACKUP (into an empty log)', 'fund-ledger restore 备份文件（恢复到空日志）'],
    console: ['Have the administrator restore a backup', '请系统管理员从备份恢复'],
  },
  figures: {
    cli: [
      'fund-ledger restore BACKUP (into an empty log) if the log was altered, or else fund-ledger import adjustments FILE',
      '如日志被改动过，运行 fund-ledger restore 备份文件（恢复到空日志）；否则运行 fund-ledger import adjustments 文件',
    ],
    console: [
      'Have the administrator restore a backup if the log was altered, or else import adjustments',
      '如日志被改动过，请系统管理员从备份恢复；否则请导入份额调整',
    ],
  },
  undelete: {
    cli: [
      'undo the deletion in EventStoreDB, or else fund-ledger restore BACKUP (into an empty log)',
      '在 EventStoreDB 中撤销删除，或运行 fund-ledger restore 备份文件（恢复到空日志）',
    ],
    console: [
      'Have the administrator undo the deletion, or restore a backup',
      '请系统管理员撤销删除，或从备份恢复',
    ],
  },
  move: {
    cli: [
      'fund-ledger export FILE, and then move that export to an EVENTSTORE_STREAM_PREFIX of its own',
      '运行 fund-ledger export 文件，再将其恢复到独立的 EVENTSTORE_STREAM_PREFIX 下',
    ],
    console: [
      'have the administrator move the ledger to streams of its own',
      '请系统管理员将账本迁至独立的事件流',
    ],
  },
  exportAgain: {
    cli: ['fund-ledger export FILE (take the export again)', 'fund-ledger export 文件（重新导出）'],
  },
  newestLog: {
    cli: [
      'put the newest log back, or else fund-ledger rebuild --discard-newer',
      '放回最新的日志，否则运行 fund-ledger rebuild --discard-newer',
    ],
    console: [
      'Have the administrator put the newest log back, or else {>discardNewer}',
      '请系统管理员放回最新的日志，否则{>discardNewer}',
    ],
  },
  bookmarks: ["delete the data folder's bookmarks.db", '删除数据目录中的 bookmarks.db'],
  snapshots: [
    'stop every process on this data folder, and delete its snapshots.db with the -wal and -shm beside it',
    '停止使用该数据目录的所有进程，删除其中的 snapshots.db 及同名的 -wal、-shm 文件',
  ],
  logOfGroup: [
    'put back the log that holds it, and do not rebuild the tables until then',
    '放回含有该交易的日志，在此之前不要重建数据表',
  ],
});
