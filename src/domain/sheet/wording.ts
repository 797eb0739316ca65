import { messages } from '../../messages/define.js';

/** What every kind's sheet uses. */
export const say = messages('sheet', {
  rounded: ['rounded half up to {places} places', '四舍五入保留 {places} 位小数'],
  cut: ['cut to 2 places', '截位保留 2 位小数'],
  cutByTheFund: ['cut to 2 places, as this fund does', '按本基金规定截位保留 2 位小数'],
  part: ['{title}, part {part} of {parts}', '{title}（第 {part}/{parts} 部分）'],
  soFar: ['{label}, so far', '{label}（累计）'],
  at: ['at {distributor_id}', '（销售商 {distributor_id}）'],
  navOf: ['NAV of {date}', '{date} 的净值'],
  sharesIn: ['Shares in', '确认份额'],
  newLot: ['They are lot {lot_id}, confirmed on {date}.', '记入批次 {lot_id}，确认日为 {date}。'],
  lockedUntil: ['It is locked until {date}.', '该批次锁定，{date} 起可赎回或转出。'],
  lotBefore: ['Shares in lot {lot_id} before', '批次 {lot_id} 的原有份额'],
  entitled: ['Shares held after all that came before {date}', '{date} 之前的权益登记份额'],
  frozenBefore: ['Shares under freeze {number}', '第 {number} 笔冻结的份额'],
  unpaidThrough: ['Unpaid income through {date}', '截至 {date} 的未付收益'],
});

/** What follows an event's name in the history above a sheet. */
export const happened = messages('sheet.event', {
  scaled: ['a split makes {qty} shares of {previous_qty}', '{previous_qty} 份折算为 {qty} 份'],
  application: [
    'application {number} of distributor {distributor_id} gets {return_code}',
    '销售商 {distributor_id} 的申请 {number}，返回码 {return_code}',
  ],
  failed: ['{code}. {reason}', '{code}。{reason}'],
  deferred: ['{group_id}, dated {date}', '{group_id}，交易日 {date}'],
  orderMoved: [
    'now dated {date}, to be confirmed on {confirm_date}',
    '交易日改为 {date}，确认日为 {confirm_date}',
  ],
  confirmationMoved: ['from {from} to {to}, since the market was closed', '因休市由 {from} 改为 {to}'],
});
