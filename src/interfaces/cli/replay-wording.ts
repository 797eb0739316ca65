import { messages } from '../../messages/define.js';

export const say = messages('replay', {
  group: ['Group {group_id}', '交易 {group_id}'],
  history: ['What happened', '事件经过'],
  decided: [
    '{at} by {actor} (trace {trace_id}, catalog revision {revision})',
    '{at}，操作人 {actor}（追踪号 {trace_id}，基础资料版本 {revision}）',
  ],
  labelled: ['{label}: {figures}', '{label}：{figures}'],
  rounded: ['{sum}, {rounding}', '{sum}，{rounding}'],
  tooDamaged: [
    'The events of {group_id} are too damaged to set out.',
    '{group_id} 的事件已损坏，无法列出明细。',
  ],
  corrected: [
    'The NAV of {product_id} for {nav_date} was corrected from {priced_nav} to {corrected_nav} at {corrected_at} by {corrected_by}. The trade keeps its terms.',
    '{product_id} 在 {nav_date} 的净值已于 {corrected_at} 由 {corrected_by} 从 {priced_nav} 更正为 {corrected_nav}，本交易仍按原净值记录。',
  ],
  repaired: [
    'Repair: rows written: {rows}. Risk check: {check}.',
    '修复：写入 {rows} 行。风控检查：{check}。',
  ],
  not_needed: ['not needed', '无需重做'],
  screened: ['screened', '已重新执行'],
  failed_again: ['failed again', '再次出错'],
  unscreened: {
    cli: ['Its risk check failed. Run it again with --repair.', '风控检查出错，请加上 --repair 重新执行。'],
  },
  ok: [
    'OK: deciding it again gives these same events, and the tables agree.',
    '核验通过：复算得到的事件与记录相同，数据表也一致。',
  ],
  notOk: ['NOT OK. Differences: {count}.', '核验未通过，共 {count} 处差异。'],
  repairs: ['{repaired} repaired, {failed} left.', '已修复 {repaired} 笔，剩余 {failed} 笔。'],
  noneFailed: ['No risk check is waiting to be run again.', '没有需要重新执行的风控检查。'],
  runAgain: { cli: ['Run them again with --repair.', '请加上 --repair 重新执行。'] },
});
