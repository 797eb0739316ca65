import { messages } from '../../messages/define.js';

export const say = messages('tools', {
  notFound: ['There is no tool {name}. List the tools first.', '工具 {name} 不存在，请先获取工具列表。'],
  otherAgent: ['{name} is for the {type} agent alone.', '{name} 仅供 {type} 智能体使用。'],
});
