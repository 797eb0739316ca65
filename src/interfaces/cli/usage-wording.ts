import { messages } from '../../messages/define.js';

/** Commander's complaints. The English is its own, and `usageError` knows each by it. */
export const say = messages('usage', {
  missingOption: ["error: required option '{option}' not specified", '错误：缺少必填的选项“{option}”'],
  missingValue: ["error: option '{option}' argument missing", '错误：选项“{option}”缺少取值'],
  missingArgument: ["error: missing required argument '{name}'", '错误：缺少必填的参数“{name}”'],
  unknownOption: ["error: unknown option '{option}'", '错误：没有选项“{option}”'],
  unknownCommand: ["error: unknown command '{name}'", '错误：没有命令“{name}”'],
  conflict: [
    "error: option '{option}' cannot be used with option '{other}'",
    '错误：选项“{option}”不能与“{other}”同时使用',
  ],
  badValue: [
    "error: option '{option}' argument '{value}' is invalid. {why}",
    '错误：选项“{option}”的取值“{value}”无效。{why}',
  ],
  badArgument: [
    "error: command-argument value '{value}' is invalid for argument '{name}'. {why}",
    '错误：参数“{name}”的取值“{value}”无效。{why}',
  ],
  tooManyArguments: [
    "error: too many arguments for '{name}'. Expected {expected} arguments but got {given}.",
    '错误：“{name}”需要 {expected} 个参数，却收到 {given} 个。',
  ],
  secondArgument: [
    "error: too many arguments for '{name}'. Expected 1 argument but got {given}.",
    '错误：“{name}”需要 1 个参数，却收到 {given} 个。',
  ],
  choices: ['Allowed choices are {choices}.', '可选值为 {choices}。'],
  suggestions: ['(Did you mean one of {names}?)', '（是否想输入以下之一：{names}？）'],
  suggestion: ['(Did you mean {name}?)', '（是否想输入 {name}？）'],
});
