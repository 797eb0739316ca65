import { messages } from './define.js';

export const say = messages('text', {
  verbatim: ['{text}', '{text}'],
  sentences: ['{sentences.}', '{sentences.}'],
  clauses: ['{clauses;}', '{clauses;}'],
  about: ['{subject}: {problem}', '{subject}：{problem}'],
});
