import { messages } from '../../../messages/define.js';

export const say = messages('migration', {
  passwordNeeded: ['is required to migrate MySQL', '迁移 MySQL 时必须设置'],
  mustDiffer: ['must differ from {other}', '不能与 {other} 相同'],
  rightsElsewhere: [
    "The MySQL account {user} has rights outside this ledger's databases ({grant}). Revoke them, or set MYSQL_{role}_USER to another name.",
    'MySQL 账号 {user} 在本系统的数据库之外还有权限（{grant}）。请收回这些权限，或将 MYSQL_{role}_USER 改为其他名称。',
  ],
  weakPassword: [
    'is refused by MySQL ({cause}). Choose a new one that its policy allows',
    '被 MySQL 拒绝（{cause}），请换一个符合其密码策略的密码',
  ],
  failed: [
    'Migrating MySQL at {host}:{port} failed ({cause}). {advice}',
    '迁移 {host}:{port} 上的 MySQL 失败（{cause}）。{advice}',
  ],
  checkAdministrator: [
    'Check MYSQL_ADMIN_USER, its rights and MYSQL_ADMIN_PASSWORD.',
    '请检查 MYSQL_ADMIN_USER、其权限以及 MYSQL_ADMIN_PASSWORD。',
  ],
  checkCertificate: [
    'Check that MYSQL_TLS_CA signed a certificate for MYSQL_HOST. The one that MySQL generates names no host, and needs MYSQL_TLS=verify-ca.',
    '请确认 MYSQL_TLS_CA 为 MYSQL_HOST 签发了证书。MySQL 自动生成的证书不含主机名，须设置 MYSQL_TLS=verify-ca。',
  ],
  rebuildFirst: {
    cli: [
      'Run "fund-ledger rebuild" to get the table back, and try again.',
      '请运行“fund-ledger rebuild”恢复该表，然后重试。',
    ],
  },
  checkServer: {
    cli: [
      'Check the MYSQL_ settings and the server. It is safe to run "fund-ledger migrate" again.',
      '请检查 MYSQL_ 开头的设置和服务器。重新运行“fund-ledger migrate”是安全的。',
    ],
  },
});
