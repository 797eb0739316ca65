import { messages } from '../../messages/define.js';

export const say = messages('auth', {
  thisRequest: ['This', '此操作'],
  needsRole: ['{what} needs a token with the role {roles}.', '{what}需要{roles}角色的令牌。'],
  either: ['{first} or {second}', '{first}或{second}'],
  otherAccount: [
    'This token is for the account {customer_id} only.',
    '该令牌只能用于客户 {customer_id} 的账户。',
  ],
  immediateDealing: ['Immediate dealing', '即时成交'],
  onlyDirect: [
    'This token deals only at {distributor_id}. To deal at a distributor, ask that distributor.',
    '该令牌只能在直销（{distributor_id}）交易。如需通过销售商交易，请向该销售商申请。',
  ],
  rateLimited: ['Too many requests. Retry in {seconds} s.', '请求过于频繁，请在 {seconds} 秒后重试。'],
  noActor: ['The credentials name no actor. Sign in again.', '凭证中没有操作人信息，请重新登录。'],
  secretNeeded: [
    'is required with EVENTSTORE_URL, so that all nodes share it. Or set JWT_JWKS_URL',
    '设置了 EVENTSTORE_URL 时必须同时设置，以便所有节点共用；也可改为设置 JWT_JWKS_URL',
  ],
  secretDamaged: ['{file} is damaged. Delete it to get a new one', '{file} 已损坏，删除后会重新生成'],
  lifetime: ['must be a time such as 90s, 15m, 8h or 30d', '须为时长，如 90s、15m、8h 或 30d'],
  customerAndRole: ['the role customer and a customer id go together', 'customer 角色与客户号须同时指定'],
  askProvider: ['is set, so ask that provider for a token', '已设置，请向该身份提供方申请令牌'],
  keysUnreachable: [
    "The identity provider's keys could not be fetched, and nothing was stored. Retry shortly.",
    '无法获取身份提供方的公钥，请求未入账，请稍后重试。',
  ],
  expired: ['The token has expired. Get a new one.', '令牌已过期，请重新获取。'],
  invalid: ['The token is not valid for this ledger. Get a new one.', '令牌对本系统无效，请重新获取。'],
  invalidClaim: [
    'The token is not valid for this ledger (its "{claim}" claim). Get a new one.',
    '令牌对本系统无效（“{claim}”声明不符），请重新获取。',
  ],
  noToken: {
    cli: [
      'Send a token in the header "Authorization: Bearer <token>".',
      '请在请求头“Authorization: Bearer <token>”中提供令牌。',
    ],
    console: ['Sign in first.', '请先登录。'],
  },
  signIn: ['Sign in first.', '请先登录。'],
  crossOrigin: [
    'A page of another origin must send a Content-Type such as application/json or text/csv.',
    '跨域页面发起的请求须带有 application/json 或 text/csv 等 Content-Type。',
  ],
  closing: ['Closing or reopening an account', '销户或恢复账户'],
});

/** The console's users know a role by its title, and others by what a token calls it. */
export const role = messages('role', {
  trader: { cli: ['trader', '“trader”'], console: ['Trader', '“交易员”'] },
  ops: { cli: ['ops', '“ops”'], console: ['Operations', '“运营”'] },
  risk_officer: { cli: ['risk_officer', '“risk_officer”'], console: ['Risk officer', '“风控专员”'] },
  auditor: { cli: ['auditor', '“auditor”'], console: ['Auditor', '“审计员”'] },
  customer: { cli: ['customer', '“customer”'], console: ['Customer', '“客户”'] },
});
