import { messages } from '../../../messages/define.js';

export const say = messages('rebuild', {
  additionUnfit: [
    'Your own index or trigger {name} does not fit the rebuilt tables ({cause}). Drop it, and rebuild again.',
    '自建的索引或触发器 {name} 与重建后的数据表不匹配（{cause}）。请删除后重新重建。',
  ],
  rowsIn: ['{rows} in {table}', '{table} 有 {rows} 行'],
  newerRows: {
    cli: [
      'Nothing was rebuilt, because the tables hold rows that the log lacks, and may be their last record: {tables}. {groups} Check LEDGER_DATA_DIR and EVENTSTORE_URL, or put the newest log back. If the events are gone for good, "fund-ledger rebuild --discard-newer" saves the rows to a file and goes on.',
      '未执行重建：数据表中有日志里没有的行，可能是仅存的记录（{tables}）。{groups}请检查 LEDGER_DATA_DIR 和 EVENTSTORE_URL，或放回最新的日志。如事件确已无法找回，可运行“fund-ledger rebuild --discard-newer”，将这些行另存为文件后继续重建。',
    ],
    api: [
      'Nothing was rebuilt, because the tables hold rows that the log lacks, and may be their last record: {tables}. {groups} Check LEDGER_DATA_DIR and EVENTSTORE_URL, or put the newest log back. If the events are gone for good, discard_newer: true saves the rows to a file and goes on.',
      '未执行重建：数据表中有日志里没有的行，可能是仅存的记录（{tables}）。{groups}请检查 LEDGER_DATA_DIR 和 EVENTSTORE_URL，或放回最新的日志。如事件确已无法找回，可传入 discard_newer: true，将这些行另存为文件后继续重建。',
    ],
    console: [
      'Nothing was rebuilt, because the tables hold rows that the log lacks, and may be their last record: {tables}. {groups} Ask the administrator to put the newest log back. If the events are gone for good, “Discard newer rows and rebuild all” saves the rows to a file and goes on.',
      '未执行重建：数据表中有日志里没有的行，可能是仅存的记录（{tables}）。{groups}请联系系统管理员放回最新的日志。如事件确已无法找回，可点击“丢弃较新的行并全部重建”，将这些行另存为文件后继续重建。',
    ],
  },
  ofGroups: ['They belong to the groups {groups}.', '涉及交易 {groups}。'],
  ofGroupsSuchAs: ['They belong to groups such as {groups}.', '涉及 {groups} 等交易。'],
  cannotSave: [
    'Nothing was rebuilt, because the rows that the log lacks cannot be saved ({cause}). Check LEDGER_DATA_DIR, and its free space.',
    '未执行重建：日志里没有的行无法另存（{cause}）。请检查 LEDGER_DATA_DIR 及其剩余空间。',
  ],
  tablesHeld: [
    'An open transaction has held the live tables for {minutes} minutes. Let it end (SHOW PROCESSLIST names it), and rebuild again.',
    '一个未结束的事务已占用数据表 {minutes} 分钟。请等其结束（可用 SHOW PROCESSLIST 查看）后重新重建。',
  ],
  unknownName: [
    'must be one of {names}, or be left out to rebuild all',
    '须为以下之一：{names}；不填则全部重建',
  ],
  fedByAnotherLog: [
    'The {name} tables were left as they are, because a running process is filling them from another log. Check LEDGER_DATA_DIR and EVENTSTORE_URL, or stop that process.',
    '未改动 {name} 数据表：有进程正用另一份日志向其写入。请检查 LEDGER_DATA_DIR 和 EVENTSTORE_URL，或停止该进程。',
  ],
  checkAdministrator: [
    'Check MYSQL_ADMIN_USER, its rights and MYSQL_ADMIN_PASSWORD',
    '请检查 MYSQL_ADMIN_USER、其权限以及 MYSQL_ADMIN_PASSWORD',
  ],
  checkRoom: [
    'Check that the stores are up, with room for a second copy of the tables',
    '请确认各存储运行正常，且有空间再存放一份数据表',
  ],
  stopped: [
    'The rebuild stopped ({cause}), and no table is half built. {advice}, and run it again.',
    '重建已中止（{cause}），没有留下建了一半的表。{advice}，然后重试。',
  ],
  running: {
    cli: [
      'Another "fund-ledger rebuild" is running. Let it finish.',
      '另一个“fund-ledger rebuild”正在运行，请等待其完成。',
    ],
    console: ['Another rebuild is running. Let it finish.', '已有重建正在进行，请等待其完成。'],
  },
});
