import { messages } from '../../messages/define.js';

export const fundType = messages('fundType', {
  stock: ['stock', '股票型'],
  mixed: ['mixed', '混合型'],
  bond: ['bond', '债券型'],
  index: ['index', '指数型'],
  money: ['money', '货币型'],
});

export const say = messages('schedule', {
  overlap: ['the tier from {min} overlaps the one before it', '自 {min} 起的一档与上一档重叠'],
  gap: ['there is a gap: no tier covers {from} to {to}', '各档不连续：{from} 至 {to} 没有对应的费率'],
  emptyTier: ['the tier from {min} must end above {min}', '自 {min} 起的一档，上限须大于 {min}'],
  openEnd: [
    "there is a gap: no tier covers {from} and above. Leave the last tier's end empty",
    '{from} 及以上没有对应的费率，请将最后一档的上限留空',
  ],
  aboveCap: [
    'the subscription rate {rate} is above the cap of {cap} for {type} funds',
    '申购费率 {rate} 高于{type}基金的监管上限 {cap}',
  ],
  belowFloor: [
    'the redemption rate {rate} is below the floor of {floor} for shares held under {days} days',
    '赎回费率 {rate} 低于持有不足 {days} 天的监管下限 {floor}',
  ],
});
