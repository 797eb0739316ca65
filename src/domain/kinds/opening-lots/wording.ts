import { messages } from '../../../messages/define.js';

export const say = messages('openingLots', {
  repeated: ['is among repeated ids', '所在的一组批次中有重复的批次号'],
  idOfAdjustment: ['has the id of a lot that an adjustment created', '与份额调整生成的批次同号'],
  addsToOpening: [
    'would add to opening shares of {product_id} that a {kind} file brought',
    '会与{kind}文件已导入的基金 {product_id} 期初份额重复',
  ],
  lots: ['lots', '期初批次'],
  holdings: ['holdings', '期初持仓'],
  idOfTrade: ['has the id of a lot that a trade created', '与交易生成的批次同号'],
  loaded: [
    'is already loaded as {qty} shares of {product_id} at {distributor_id}, dated {date}, at a cost of {cost}',
    '已导入，内容为：基金 {product_id}，销售商 {distributor_id}，{qty} 份，确认日 {date}，成本 {cost} 元',
  ],
  conflict: [
    'Lot {lot_id} {problem}. To change a balance, import an adjustment.',
    '批次 {lot_id} {problem}。如需变更余额，请导入份额调整。',
  ],
});
