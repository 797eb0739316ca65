import { messages } from '../messages/define.js';

export const say = messages('process', {
  noSuchFile: ['there is no such file or folder', '文件或目录不存在'],
  isFolder: ['it is a folder', '这是一个目录'],
  denied: ['permission is denied', '没有权限'],
  exists: ['it exists already', '文件已存在'],
  cannotRead: ['Cannot read {path}: {cause}.', '无法读取 {path}：{cause}。'],
  cannotWrite: ['Cannot write {path}: {cause}.', '无法写入 {path}：{cause}。'],
  sqlName: ['must be 1 to 32 letters, digits or underscores', '须为 1 至 32 位字母、数字或下划线'],
  eventStoreUrl: [
    'must start with kurrentdb:// or esdb://, or their +discover forms',
    '须以 kurrentdb:// 或 esdb:// 开头，也可使用其 +discover 形式',
  ],
  streamPrefix: [
    'must be 1 to 64 letters, digits or any of _ . : -',
    '须为 1 至 64 位，只能含字母、数字和 _ . : -',
  ],
  prefixLooksLikeStream: [
    'must not contain "account-" or "nav-", which another ledger would take for its own streams',
    '不能含有“account-”或“nav-”，否则其他账本会误认为是自己的事件流',
  ],
  redisUrl: ['must start with redis:// or rediss://', '须以 redis:// 或 rediss:// 开头'],
  notUrl: [
    'is not a URL. Percent-encode any / ? or # in its password',
    '不是有效的 URL。密码中的 / ? # 须做百分号编码',
  ],
  registrarCode: ['must be 1 to 20 letters or digits', '须为 1 至 20 位字母或数字'],
  secretOrJwks: ['set either this or JWT_JWKS_URL', '与 JWT_JWKS_URL 只能设置其中一个'],
  webhookUrl: [
    'must be an https:// or http:// URL. Percent-encode any / ? # or % in its password, and any @ in its path',
    '须为 https:// 或 http:// 地址。密码中的 / ? # % 和路径中的 @ 须做百分号编码',
  ],
  webhookSecret: [
    'must be whsec_ and then 24 to 64 random bytes in base64, as from "openssl rand -base64 32"',
    '须为 whsec_ 加上 24 至 64 个随机字节的 base64 编码，可用“openssl rand -base64 32”生成',
  ],
});
