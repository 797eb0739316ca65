import { messages } from '../../messages/define.js';

export const say = messages('books', {
  longStatement: [
    'A statement has at most {limit} items. Ask for a shorter period.',
    '对账单最多列出 {limit} 条明细，请缩短查询期间。',
  ],
});
