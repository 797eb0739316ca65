import { messages } from '../../../messages/define.js';

export const say = messages('embeddedLog', {
  newerFormat: [
    'it has format {version}, which needs a newer fund-ledger',
    '其格式版本为 {version}，需要更新版本的 fund-ledger',
  ],
  wrongDriver: {
    cli: [
      'Node.js {node} needs better-sqlite3 {needed}, but {installed} is installed. Run "npm install better-sqlite3@{needed}", or "npm run setup" in a clone of fund-ledger',
      'Node.js {node} 需要 better-sqlite3 {needed}，而已安装的是 {installed}。请运行“npm install better-sqlite3@{needed}”，或在 fund-ledger 的源码目录中运行“npm run setup”',
    ],
  },
  locked: [
    "Another process holds the event log's lock, and does not let go. It may be frozen: resume it or end it.",
    '另一个进程持有事件日志的锁且一直未释放，可能已被挂起。请恢复或结束该进程。',
  ],
  diskFull: [
    "The event log's disk is full, or refuses writes. Free space, but never by deleting the log's files.",
    '事件日志所在的磁盘已满或拒绝写入。请释放空间，但切勿删除日志文件。',
  ],
  readOnly: [
    "The event log's files are read-only. Check their permissions, and how their disk is mounted.",
    '事件日志文件为只读，请检查文件权限和磁盘的挂载方式。',
  ],
  onlyWal: [
    'it is missing or empty, but {name}-wal beside it is not, so the log has lost events. Put {name} back, or keep this folder and restore a backup into a new one',
    '该文件缺失或为空，而同目录的 {name}-wal 不为空，说明日志丢失了事件。请放回 {name}，或保留此目录，将备份恢复到新目录',
  ],
  walDeleted: [
    '{name}-wal has been deleted, and the newest events may be lost with it. Stop every process on this folder, and put the newest copy of the log back. To go on with what {name} holds, delete {name}-shm too',
    '{name}-wal 已被删除，最新的事件可能随之丢失。请停止使用此目录的所有进程，并放回日志的最新副本。如要以 {name} 的现有内容继续，请同时删除 {name}-shm',
  ],
  olderThanWal: [
    'it is older than {name}-wal beside it, so the log has lost events. Put the newest {name} back. To go on with the older one, move {name}-wal and {name}-shm away',
    '该文件比同目录的 {name}-wal 旧，说明日志丢失了事件。请放回最新的 {name}。如要以较旧的文件继续，请移走 {name}-wal 和 {name}-shm',
  ],
  putRescueBack: [
    'What it held is saved beside it as {copy}. Stop every process on that folder, and put that copy back',
    '其内容已另存为同目录的 {copy}。请停止使用该目录的所有进程，并放回该副本',
  ],
  putNewestBack: [
    'Stop every process on its folder, and put the newest copy of the log back',
    '请停止使用该目录的所有进程，并放回日志的最新副本',
  ],
  fileLost: [
    "The event log's file {file} was {fate} while it was in use. {advice}.",
    '事件日志文件 {file} 在使用期间{fate}。{advice}。',
  ],
  deleted: ['deleted', '被删除'],
  replaced: ['replaced', '被替换'],
  cutShort: ['cut short or overwritten', '被截断或覆盖'],
});
