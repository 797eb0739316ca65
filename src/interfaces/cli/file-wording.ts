import { messages } from '../../messages/define.js';

export const say = messages('cliFile', {
  severalProblems: [
    'The file has these problems, and nothing was stored:',
    '文件有以下问题，未写入任何内容：',
  ],
  perhapsMore: [
    'These are the first that were found. There may be more.',
    '以上是最先发现的问题，可能还有更多。',
  ],
  firstListed: ['Only the first {count} are listed.', '仅列出前 {count} 项。'],

  wouldImport: [
    'Rows of {kind}: {rows}. Would change: {changed}. Unchanged: {unchanged}.',
    '{kind} 文件共 {rows} 行，将新增或变更 {changed} 行，未变 {unchanged} 行。',
  ],
  imported: [
    'Rows of {kind}: {rows}. Changed: {changed}. Unchanged: {unchanged}.',
    '{kind} 文件共 {rows} 行，新增或变更 {changed} 行，未变 {unchanged} 行。',
  ],
  overwritten: ['Stored values that it replaces: {count}.', '覆盖已有数据 {count} 项。'],
  movedOrders: [
    'Orders whose dates or lots moved past the new closures: {count}.',
    '{count} 笔申请的交易日或确认日因新增休市日而顺延。',
  ],
  sharesAsCash: [
    'Shares as cash were sold since the trade. Their value is in the cash owed.',
    '折为资金的份额已在交易后卖出，无法扣回，其价值已计入资金差异。',
  ],
  sharesWaiting: [
    'Waiting shares are reserved or frozen, or a dividend or split is due. Import this file again once that is over.',
    '待扣回份额被占用、被冻结，或尚有分红、折算未处理。请待其结束后再次导入本文件。',
  ],
  adjustmentsLost: [
    'error: {cause} The NAVs are stored. Run the same command again for their adjustments.',
    '错误：{cause}净值已写入，请再次运行同一命令以生成调整文件。',
  ],
  noAdjustments: [
    'No shares need adjusting, so {path} was not written.',
    '没有需要调整的份额，未生成 {path}。',
  ],
  wouldSave: [
    'Adjustments that the real run would save to {path}: {count}.',
    '正式导入时将有 {count} 笔调整保存到 {path}。',
  ],
  review: {
    cli: [
      'Review the adjustments, then run: fund-ledger import adjustments {path}',
      '请复核调整文件，然后运行：fund-ledger import adjustments {path}',
    ],
  },

  submitted: [
    'Rows: {rows}. Accepted: {accepted}. Done before: {repeated}. Refused: {refused}.',
    '共 {rows} 行，受理 {accepted} 笔，此前已受理 {repeated} 笔，拒绝 {refused} 笔。',
  ],
  unfinished: [
    'Unknown: {unknown}. Not sent: {unsent}. Submit the same file again, unchanged, to finish it.',
    '结果不明 {unknown} 笔，未发送 {unsent} 笔。请原样重新提交该文件。',
  ],
  answered: [
    'Records: {records}. Accepted: {accepted}. Refused: {refused}. Answered before: {repeated}.',
    '共 {records} 条，受理 {accepted} 条，拒绝 {refused} 条，此前已处理 {repeated} 条。',
  ],
  answersIn: ['The answers are in the files of {dates}.', '处理结果见 {dates} 的确认文件。'],
  unanswered: [
    'Not answered yet: {count}. Mend the cause, and read the same files again.',
    '尚有 {count} 条未处理。请排除原因后重新读入相同文件。',
  ],

  templateSaved: [
    'The template is in {path}. Fill in a row for each record.',
    '模板已保存到 {path}，请从第 2 行起逐行填写。',
  ],
  notReady: [
    'The ledger is not ready to take and confirm orders. Import what is missing, in this order:',
    '系统尚不能受理和确认申请，请按以下顺序导入缺少的数据：',
  ],
  partlyReady: ['Some orders would fail. Import what is missing:', '部分申请将无法办理，请导入缺少的数据：'],
  howToImport: {
    cli: [
      'Start with "fund-ledger template {kind} --output {kind}.csv", fill that in, and run "fund-ledger import {kind} {kind}.csv".',
      '请先运行“fund-ledger template {kind} --output {kind}.csv”生成模板，填写后运行“fund-ledger import {kind} {kind}.csv”。',
    ],
  },
});

/** The headings of tables, and the words in their cells. */
export const word = messages('cliFileWord', {
  row: ['Row', '行号'],
  column: ['Column', '列'],
  why: ['Why', '原因'],
  fund: ['Fund', '基金代码'],
  name: ['Name', '名称'],
  rows: ['Rows', '行数'],
  of: ['Of', '对象'],
  date: ['Date', '日期'],
  old: ['Old', '原值'],
  new: ['New', '新值'],
  chinese: ['Chinese', '中文表头'],
  need: ['Needed', '是否必填'],
  takes: ['Takes', '填写要求'],
  required: ['yes', '必填'],
  conditional: ['see note', '见说明'],
  optional: ['no', '选填'],
  note: ['Note', '说明'],
  step: ['Step', '步骤'],
  state: ['State', '状态'],
  kind: ['Import', '导入'],
});

export const stepState = messages('cliStepState', {
  done: ['done', '已完成'],
  missing: ['missing', '缺少'],
  partial: ['partial', '不完整'],
  optional: ['optional', '可选'],
  unknown: ['unknown', '未知'],
});
