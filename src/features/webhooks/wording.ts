import { messages } from '../../messages/define.js';

export const say = messages('webhooks', {
  timedOut: ['did not answer within {seconds} s', '在 {seconds} 秒内没有响应'],
  unreachable: ['could not be reached ({code})', '无法连接（{code}）'],
  noAnswer: ['gave no answer', '没有响应'],
  notDelivered: [
    '{receiver} {problem}. Check the receiver, WEBHOOK_URL and WEBHOOK_SECRET.',
    '{receiver} {problem}。请检查接收方、WEBHOOK_URL 和 WEBHOOK_SECRET。',
  ],
  redirected: ['answered {status}, and no redirect is followed', '返回了 {status}，而系统不跟随重定向'],
  answered: ['answered {status}', '返回了 {status}'],
  skipStream: [
    '{cause} To go on without that stream, add it to WEBHOOK_WITHOUT.',
    '{cause}如要跳过该事件流继续推送，请将其加入 WEBHOOK_WITHOUT。',
  ],
  unreadable: [
    'The table webhook_delivery cannot be read ({cause}).',
    '无法读取推送进度表 webhook_delivery（{cause}）。',
  ],
  silent: ['it did not answer in time', '响应超时'],
});
