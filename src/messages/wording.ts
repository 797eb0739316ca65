import { messages } from './define.js';

export const say = messages('text', {
  verbatim: ['{text}', '{text}'],
  clauses: ['{clauses;}', '{clauses;}'],
  about: ['{subject}: {problem}', '{subject}：{problem}'],
});
