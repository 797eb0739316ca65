import { messages } from '../../../messages/define.js';

export const say = messages('customer', {
  neededToOpen: ['is required to open an account', '开户时必须填写'],
  noneToMatch: [
    'There is no customer {customer_id} to match. Open the account first.',
    '客户 {customer_id} 不存在，请先开户。',
  ],
  exists: ['Customer {customer_id} has an account already.', '客户 {customer_id} 已开户。'],
  changed: {
    cli: [
      'Customer {customer_id} has changed since that ETag was read. Read it again, and send the new ETag with its quotes.',
      '读取该 ETag 之后，客户 {customer_id} 的资料已被修改。请重新读取，并连同引号发送新的 ETag。',
    ],
    console: [
      'Customer {customer_id} has changed since this page was opened. Reload it, and make the change again.',
      '打开本页之后，客户 {customer_id} 的资料已被他人修改，请刷新后重新修改。',
    ],
  },
  levelAndExpiry: [
    '{#risk_level} and {#risk_expires_at} go together',
    '{#risk_level}与{#risk_expires_at}须同时填写',
  ],
  needsLevel: ['needs {#risk_level} and {#risk_expires_at}', '须同时填写{#risk_level}和{#risk_expires_at}'],
});
