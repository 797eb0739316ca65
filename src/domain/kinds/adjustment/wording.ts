import { messages } from '../../../messages/define.js';

export const say = messages('adjustment', {
  idUsed: [
    'Adjustment {adjustment_id} was made with other figures. Give this one a new id.',
    '份额调整 {adjustment_id} 已按另一组数据入账，请换一个调整编号。',
  ],
  rewritesBooks: [
    "is before {date}, the fund's last fixed dealing day, so it would rewrite closed books. Date it later, with {#confirmed_at} for the shares' age, or {>forceImport}",
    '早于该基金最近锁定的交易日 {date}，会改动已结账的数据。请改用之后的日期，并以{#confirmed_at}注明持有起始日；或者{>forceImport}',
  ],
  lotTaken: [
    '{lot_id} is taken. A credit is a new lot: give it a new id, or none',
    '{lot_id} 已被占用。调增的份额是新批次，请换一个批次号或留空',
  ],
  onlyForCredit: ['is only for shares that come in. Leave it empty', '仅适用于调增份额，请留空'],
  beforeLot: ['is before {date}, the date of lot {lot_id}', '早于批次 {lot_id} 的日期 {date}'],
  noSuchLot: ['{lot_id} is not an open lot of {product_id}', '{lot_id} 不是基金 {product_id} 尚有余额的批次'],
  aboveCost: ["is more than the holding's cost of {cost}", '超过了持仓成本 {cost} 元'],
});
