import { messages } from '../../../messages/define.js';

export const say = messages('transfer', {
  freezeNotInForce: [
    'Freeze {freeze_id} is not in force on this holding.',
    '冻结 {freeze_id} 不是该持仓的有效冻结。',
  ],
  beyondFreeze: [
    'Freeze {freeze_id} holds {frozen} shares, not {wanted}. Move any others in a transfer of their own.',
    '冻结 {freeze_id} 只有 {frozen} 份，不足 {wanted} 份。其余份额请另行办理过户。',
  ],
  sameCustomer: ['must be the same customer for custody', '转托管须为同一客户'],
  otherDistributor: ['must be another distributor for custody', '转托管须选择另一家销售商'],
  otherCustomer: ['must be another customer for {reason}', '{reason}须过户给另一位客户'],
  inheritance: ['inheritance', '继承'],
  gift: ['gift', '捐赠'],
  court: ['court', '司法扣划'],
  onlyForCourt: [
    'is only for court, since nothing else moves frozen shares',
    '仅适用于司法扣划，其他过户不能转出已冻结的份额',
  ],
});
