import { messages } from '../../../messages/define.js';

export const say = messages('sql', {
  authorityNeeded: ['is required when MYSQL_TLS is verify-ca', 'MYSQL_TLS 为 verify-ca 时必须设置'],
  hostNameNeeded: [
    "must be the DNS name on the server's certificate when MYSQL_TLS is verify",
    'MYSQL_TLS 为 verify 时，须为服务器证书上的域名',
  ],
  unreadableFile: ['cannot be read ({cause})', '无法读取（{cause}）'],
  mysqlSilent: ['MySQL did not answer in time.', 'MySQL 响应超时。'],
  unknownAccount: [
    'Access denied: the account does not exist, or uses mysql_native_password',
    '拒绝访问：账号不存在，或使用了 mysql_native_password',
  ],
  migrating: {
    cli: [
      'Another "fund-ledger migrate" is running. Let it finish.',
      '另一个“fund-ledger migrate”正在运行，请等待其完成。',
    ],
  },
  olderSchema: ['it has an older schema', '表结构较旧'],
  notReady: [
    'The {database} database in MySQL is not ready ({problem}). Check the MYSQL_ settings, and {>migrate}.',
    'MySQL 的 {database} 数据库尚未就绪（{problem}）。请检查 MYSQL_ 开头的设置，并{>migrate}。',
  ],
  laterMigration: [
    'The {database} database has the migration {migration}, which this version does not know. Upgrade fund-ledger to the version whose "migrate" wrote it.',
    '{database} 数据库含有本版本不认识的迁移 {migration}。请将 fund-ledger 升级到写入该迁移的版本。',
  ],
});
