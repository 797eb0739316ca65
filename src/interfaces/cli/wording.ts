import { messages } from '../../messages/define.js';

export const say = messages('cli', {
  error: ['error: {message}', '错误：{message}'],
});
