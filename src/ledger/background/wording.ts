import { messages } from '../../messages/define.js';

export const say = messages('background', {
  closing: [
    'The ledger closed before this work was finished. Start it again.',
    '账本已关闭，此项任务尚未完成。请重新发起。',
  ],
});
