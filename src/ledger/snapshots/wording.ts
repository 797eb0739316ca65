import { messages } from '../../messages/define.js';

export const say = messages('snapshots', {
  pageLost: [
    'A part of a snapshot could not be read, so it is being made again from the log. Try again.',
    '快照的一部分无法读取，正在根据日志重新生成。请重试。',
  ],
});
